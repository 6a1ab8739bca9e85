shader_libshader_a_SOURCES += shader/source/files.c shader/source/files.h \
	shader/source/scanner.c shader/source/scanner.h shader/source/text.c shader/source/text.h
