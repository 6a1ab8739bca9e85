migrate_libmigrate_a_SOURCES += migrate/emit/code.c migrate/emit/code.h migrate/emit/emit.c \
	migrate/emit/emit.h migrate/emit/emitter.h migrate/emit/fixed.c migrate/emit/geometry.c \
	migrate/emit/desktop_geometry.c \
	migrate/emit/needs.c migrate/emit/pass.c migrate/emit/programs.c migrate/emit/project.c migrate/emit/textures.c

emit_templates_files = migrate/emit/templates/Makefile.txt migrate/emit/templates/README-sc.txt \
	migrate/emit/templates/README.txt migrate/emit/templates/arrays.c \
	migrate/emit/templates/assemble.c migrate/emit/templates/attach_desktop.c \
	migrate/emit/templates/attach_es.c migrate/emit/templates/attribute.c \
	migrate/emit/templates/compare.c migrate/emit/templates/compare.h \
	migrate/emit/templates/compile.c migrate/emit/templates/context.c \
	migrate/emit/templates/context.h migrate/emit/templates/errors.c migrate/emit/templates/glsc2.h \
	migrate/emit/templates/glsc2ext.h \
	migrate/emit/templates/load.c migrate/emit/templates/selftest.txt migrate/emit/templates/swap.c \
	migrate/emit/templates/attach_depth_texture.c migrate/emit/templates/attach_more.c \
	migrate/emit/templates/complete.c migrate/emit/templates/depths.c \
	migrate/emit/templates/extension.c migrate/emit/templates/texels.h
EXTRA_DIST += $(emit_templates_files)
CLEANFILES += migrate/emit/emit_templates.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/emit/emit_templates.generated.c
migrate/emit/emit_templates.generated.c: $(emit_templates_files) core/array/rule.c core/array/rule.h \
	core/array/rule_pictures.c
	$(EMBED) emit_templates $^

migrate_libmigrate_a_SOURCES += migrate/emit/ship/sha256.c migrate/emit/ship/sha256.h \
	migrate/emit/ship/shipment.c migrate/emit/ship/shipment.h migrate/emit/ship/switches.c \
	migrate/emit/ship/switches.h
ship_templates = migrate/emit/templates/README-shaders.txt migrate/emit/templates/rules.txt \
	migrate/emit/templates/context.c migrate/emit/templates/context.h \
	migrate/emit/templates/glsc2.h migrate/emit/templates/glsc2ext.h
EXTRA_DIST += $(ship_templates)
CLEANFILES += migrate/emit/ship_files.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/emit/ship_files.generated.c
migrate/emit/ship_files.generated.c: $(ship_templates) $(runtime_files)
	$(EMBED) ship_files $^
