migrate_libmigrate_a_SOURCES += migrate/translate/c_header.c migrate/translate/c_header.h \
	migrate/translate/unset.c migrate/translate/unset.h \
	migrate/translate/link.c migrate/translate/link.h migrate/translate/convention.c migrate/translate/convention.h \
	migrate/translate/renaming.c migrate/translate/renaming.h migrate/translate/subject.c \
	migrate/translate/subject.h migrate/translate/subject_glsl.c migrate/translate/translate.c \
	migrate/translate/translate.h
