shader_libshader_a_SOURCES += shader/eval/assembly.c shader/eval/builtin.c shader/eval/code.c \
	shader/eval/code.h shader/eval/compiler.h shader/eval/eval.h shader/eval/expression.c \
	shader/eval/interval.c shader/eval/interval.h shader/eval/run.c shader/eval/sample.c \
	shader/eval/statement.c shader/eval/trace.c shader/eval/trace.h
