shader_libshader_a_SOURCES += shader/source/scanner.c shader/source/scanner.h
