migrate_libmigrate_a_SOURCES += migrate/brook/host.c migrate/brook/host.h migrate/brook/host_c.c \
	migrate/brook/host_scan.h migrate/brook/host_shared.c migrate/brook/host_streams.c migrate/brook/host_text.c \
	migrate/brook/probe.c migrate/brook/probe.h migrate/brook/project.c migrate/brook/project.h migrate/brook/tables.c \
	migrate/brook/call.c migrate/brook/call.h migrate/brook/expand.c migrate/brook/expand.h

brook_files = runtime/brook/elements.c runtime/brook/kernel.c runtime/brook/kernel.h runtime/brook/shapes.h \
	runtime/brook/stream.c runtime/brook/stream.h migrate/brook/templates/Makefile.txt \
	migrate/brook/templates/README.txt migrate/brook/templates/brook_host.c \
	migrate/brook/templates/brook_host.h
EXTRA_DIST += $(brook_files)
CLEANFILES += migrate/brook/brook_files.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/brook/brook_files.generated.c
migrate/brook/brook_files.generated.c: $(brook_files)
	$(EMBED) brook_files $^
