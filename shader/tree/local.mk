shader_libshader_a_SOURCES += shader/tree/build.c shader/tree/build.h shader/tree/builtin.c \
	shader/tree/builtin.h shader/tree/builtin_variable.c shader/tree/clone.c shader/tree/extension.c shader/tree/finish.c \
	shader/tree/fold.c shader/tree/fold.h shader/tree/fold_builtin.c shader/tree/import.h \
	shader/tree/keyword.h shader/tree/name.c shader/tree/places.c shader/tree/places.h \
	shader/tree/print.c shader/tree/print.h shader/tree/print_expr.c shader/tree/printer.h \
	shader/tree/prune.c shader/tree/query.c shader/tree/query.h shader/tree/scope.c \
	shader/tree/scope.h shader/tree/statement.c shader/tree/tree.c shader/tree/tree.h \
	shader/tree/type.c shader/tree/type.h shader/tree/validate.c shader/tree/walk.c \
	shader/tree/walk.h
