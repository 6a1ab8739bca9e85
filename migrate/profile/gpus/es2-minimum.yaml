# The least that OpenGL ES 2.0 and SC 2.0 promise (SC 2.0.1, tables 6.17 and 6.19).
version: 1
profile: es2-minimum
texture_size: 64
texture_units: 8
vertex_texture_units: 0
attributes: 8
varying_vectors: 8
vertex_uniform_vectors: 128
fragment_uniform_vectors: 16
fragment_precision_bits: 10  # mediump; highp is optional
conditional_lookups: false
# Neither promises this one, but no pipeline can draw without it.
extensions:
  - GL_OES_rgb8_rgba8
