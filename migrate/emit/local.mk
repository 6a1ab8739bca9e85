migrate_libmigrate_a_SOURCES += migrate/emit/code.c migrate/emit/code.h migrate/emit/commands.c \
	migrate/emit/desktop_geometry.c migrate/emit/emit.c migrate/emit/emit.h migrate/emit/emitter.h \
	migrate/emit/fixed.c migrate/emit/geometry.c migrate/emit/interface.c migrate/emit/loops.c \
	migrate/emit/manifest.c migrate/emit/parameters.c migrate/emit/pass.c migrate/emit/programs.c \
	migrate/emit/project.c migrate/emit/schedule.c migrate/emit/schedule.h migrate/emit/tables.c \
	migrate/emit/textures.c migrate/emit/transfers.c migrate/emit/loops.h migrate/shared/loop_note.h

emit_templates_files = migrate/emit/templates/Makefile.txt migrate/emit/templates/README.txt \
	migrate/emit/templates/README-checking.txt migrate/emit/templates/case.txt \
	migrate/emit/templates/compare.c migrate/emit/templates/compare.h \
	migrate/emit/templates/header.txt \
	migrate/emit/templates/perform.txt migrate/emit/templates/selftest.txt \
	migrate/emit/templates/update.txt migrate/emit/templates/watch.txt
EXTRA_DIST += $(emit_templates_files)
CLEANFILES += migrate/emit/emit_templates.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/emit/emit_templates.generated.c
migrate/emit/emit_templates.generated.c: $(emit_templates_files) core/array/rule.c core/array/rule.h \
	core/array/rule_pictures.c
	$(EMBED) emit_templates $^

migrate_libmigrate_a_SOURCES += migrate/emit/ship/sha256.c migrate/emit/ship/sha256.h \
	migrate/emit/ship/shipment.c migrate/emit/ship/shipment.h migrate/emit/ship/switches.c \
	migrate/emit/ship/switches.h migrate/emit/ship/formulas.c migrate/emit/ship/formulas.h
ship_templates = migrate/emit/templates/README-shaders.txt migrate/emit/templates/rules.txt \
	migrate/emit/templates/context.c migrate/emit/templates/context.h \
	migrate/emit/templates/glsc2.h migrate/emit/templates/glsc2ext.h migrate/emit/templates/misra.txt
EXTRA_DIST += $(ship_templates)
CLEANFILES += migrate/emit/ship_files.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/emit/ship_files.generated.c
migrate/emit/ship_files.generated.c: $(ship_templates) $(runtime_files)
	$(EMBED) ship_files $^
