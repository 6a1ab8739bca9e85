migrate_libmigrate_a_SOURCES += migrate/profile/apply.c migrate/profile/inspect.c \
	migrate/profile/packing.c migrate/profile/packing.h \
	migrate/profile/profile.h migrate/profile/profile_file.c

profile_gpus_files = migrate/profile/gpus/es2-minimum.yaml migrate/profile/gpus/mali-400.yaml \
	migrate/profile/gpus/sgx530.yaml migrate/profile/gpus/videocore-iv.yaml
EXTRA_DIST += $(profile_gpus_files)
CLEANFILES += migrate/profile/profile_gpus.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/profile/profile_gpus.generated.c
migrate/profile/profile_gpus.generated.c: $(profile_gpus_files)
	$(EMBED) profile_gpus $^
