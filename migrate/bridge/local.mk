migrate_libmigrate_a_SOURCES += migrate/bridge/bridge.h migrate/bridge/entries.c \
	migrate/bridge/entries.h migrate/bridge/files.h migrate/bridge/keys.c migrate/bridge/parts.h \
	migrate/bridge/probe.c migrate/bridge/probe_locator.c \
	migrate/bridge/probe_values.c migrate/bridge/probe_vertices.c \
	migrate/bridge/project.c migrate/bridge/source_tables.c migrate/bridge/sources.c \
	migrate/bridge/tables.c migrate/bridge/wiring.c
migrate_libmigrate_a_SOURCES += runtime/legacy/corners.c runtime/legacy/describe.c \
	runtime/legacy/key.c runtime/gl/texture_stack.c

bridge_templates = migrate/bridge/calls.txt migrate/bridge/templates/Makefile.txt \
	migrate/bridge/templates/README.txt migrate/bridge/templates/bridge_limits.txt \
	migrate/bridge/templates/bridge_memory.c migrate/bridge/templates/desktop.h \
	migrate/bridge/templates/egl.c migrate/bridge/templates/exports.c \
	migrate/bridge/templates/gl.txt migrate/bridge/templates/glx.c \
	migrate/bridge/templates/glx_extras.c \
	migrate/bridge/templates/inner.c migrate/bridge/templates/run.txt \
	migrate/bridge/templates/windows.c migrate/bridge/templates/misra.txt \
	migrate/bridge/templates/bridge_planes.txt
EXTRA_DIST += $(bridge_templates)
CLEANFILES += migrate/bridge/bridge_files.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/bridge/bridge_files.generated.c
migrate/bridge/bridge_files.generated.c: $(bridge_templates) $(legacy_runtime_files)
	$(EMBED) bridge_files --below $(top_srcdir) $^
