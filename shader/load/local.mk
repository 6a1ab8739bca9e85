shader_libshader_a_SOURCES += shader/load/c_chains.c shader/load/c_chains.h \
	shader/load/c_strings.c shader/load/c_strings.h \
	shader/load/language.c shader/load/load.c shader/load/load.h shader/load/stages.c \
	shader/load/stages.h
