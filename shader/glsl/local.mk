shader_libshader_a_SOURCES += shader/glsl/appendix_a.c shader/glsl/appendix_a.h \
	shader/glsl/condition.c shader/glsl/glsl.c shader/glsl/glsl.h shader/glsl/lexer.c \
	shader/glsl/lexer.h shader/glsl/macro.c shader/glsl/parse_call.c \
	shader/glsl/parse_declaration.c shader/glsl/parse_expr.c shader/glsl/parse_function.c \
	shader/glsl/parse_primary.c shader/glsl/parse_statement.c shader/glsl/parse_type.c \
	shader/glsl/parser.c shader/glsl/parser.h shader/glsl/precision.c shader/glsl/precision.h \
	shader/glsl/preprocess.c shader/glsl/preprocessor.h shader/glsl/program.c \
	shader/glsl/include.c shader/glsl/outline.c shader/glsl/stringify.c
