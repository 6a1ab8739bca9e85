# Imagination PowerVR SGX530, as in the BeagleBone.
# docs/profiles.md gives the sources.
version: 1
profile: sgx530
texture_size: 2048
texture_units: 8
vertex_texture_units: 8  # no source
attributes: 8
varying_vectors: 8
vertex_uniform_vectors: 128
fragment_uniform_vectors: 64
fragment_precision_bits: 23  # no source
conditional_lookups: false  # no source
# With Imagination's driver.
extensions:
  - GL_OES_rgb8_rgba8
  - GL_OES_standard_derivatives
  - GL_OES_texture_float
  - GL_OES_depth_texture
  - GL_OES_element_index_uint
  - GL_OES_depth24
  - GL_OES_packed_depth_stencil
