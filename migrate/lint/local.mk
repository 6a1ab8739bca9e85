migrate_libmigrate_a_SOURCES += migrate/lint/advice.c migrate/lint/advice.h \
	migrate/lint/advice_tables.c migrate/lint/lint.c migrate/lint/lint.h migrate/lint/lint_arb.c \
	migrate/lint/lint_c.c migrate/lint/lint_glsl.c migrate/lint/registry.c migrate/lint/registry.h \
	migrate/lint/report.c migrate/lint/source.c \
	migrate/lint/source.h

# glstep has its own copy of the registry, so that it needs no development package to run.
nodist_pkgdata_DATA = gl.xml
CLEANFILES += gl.xml
gl.xml: $(GL_XML)
	$(AM_V_GEN)cat $(GL_XML) >$@.part && mv $@.part $@
migrate/lint/registry.$(OBJEXT): gl.xml
migrate_libmigrate_a_SOURCES += migrate/lint/gate.c migrate/lint/gate.h migrate/lint/lint_call.c \
	migrate/lint/lint_precision.c migrate/lint/uniforms.c
migrate_libmigrate_a_SOURCES += migrate/lint/lint_brook.c
