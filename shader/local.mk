noinst_LIBRARIES += shader/libshader.a
nodist_shader_libshader_a_SOURCES =
shader_libshader_a_SOURCES = shader/uses.c shader/uses.h

include shader/tree/local.mk
include shader/arb/local.mk
include shader/glsl/local.mk
include shader/eval/local.mk
include shader/brook/local.mk
include shader/source/local.mk
include shader/load/local.mk
