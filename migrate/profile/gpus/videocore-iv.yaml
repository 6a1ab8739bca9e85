# Broadcom VideoCore IV, as in the Raspberry Pi up to the 3.
# docs/profiles.md gives the sources.
version: 1
profile: videocore-iv
texture_size: 2048
texture_units: 8  # no source
vertex_texture_units: 8  # no source
attributes: 8
varying_vectors: 8
vertex_uniform_vectors: 136  # no source
fragment_uniform_vectors: 136  # no source
fragment_precision_bits: 23  # no source
conditional_lookups: true  # no source
# With Broadcom's driver.
extensions:
  - GL_OES_rgb8_rgba8
  - GL_OES_texture_npot
  - GL_OES_depth24
