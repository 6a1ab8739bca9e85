# A GPU's limits, for glstep's --profile.
version: 1
profile: "llvmpipe (LLVM 15.0.6, 256 bits)"
texture_size: 16384
texture_units: 32
vertex_texture_units: 32
attributes: 16
varying_vectors: 32
vertex_uniform_vectors: 4096
fragment_uniform_vectors: 4096
fragment_precision_bits: 23

# No driver reports these two. Set them if the GPU's manual allows.
general_loops: false
conditional_lookups: false
