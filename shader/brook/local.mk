shader_libshader_a_SOURCES += shader/brook/calls.c shader/brook/evaluate.c shader/brook/evaluate.h \
	shader/brook/evaluate_library.c shader/brook/kernel.h shader/brook/library.c shader/brook/lower.c \
	shader/brook/lower.h shader/brook/lower_expr.c shader/brook/lower_function.c \
	shader/brook/lowering.h shader/brook/matrices.c shader/brook/nodes.c shader/brook/parse_expr.c \
	shader/brook/parse_file.c shader/brook/parse_primary.c shader/brook/parse_statement.c \
	shader/brook/parse_type.c shader/brook/parser.c shader/brook/parser.h shader/brook/types.c

brook_shaders_files = shader/brook/shaders/brook.glsl shader/brook/shaders/stream.vert
EXTRA_DIST += $(brook_shaders_files)
CLEANFILES += shader/brook/brook_shaders.generated.c
nodist_shader_libshader_a_SOURCES += shader/brook/brook_shaders.generated.c
shader/brook/brook_shaders.generated.c: $(brook_shaders_files)
	$(EMBED) brook_shaders $^
