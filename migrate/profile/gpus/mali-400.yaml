# ARM Mali-400: 16-bit fragment floats, and no textures in the vertex shader.
# docs/profiles.md gives the sources.
version: 1
profile: mali-400
texture_size: 4096  # no source
texture_units: 8  # no source
vertex_texture_units: 0
attributes: 16
varying_vectors: 12  # no source
vertex_uniform_vectors: 256  # no source
fragment_uniform_vectors: 256  # no source
fragment_precision_bits: 10
conditional_lookups: true  # no source
# With ARM's driver.
extensions:
  - GL_OES_rgb8_rgba8
  - GL_OES_standard_derivatives
  - GL_EXT_shader_texture_lod
  - GL_OES_texture_npot
  - GL_OES_depth_texture
  - GL_OES_depth24
  - GL_OES_packed_depth_stencil
  - GL_EXT_blend_minmax
