noinst_LIBRARIES += migrate/libmigrate.a
nodist_migrate_libmigrate_a_SOURCES =
migrate_libmigrate_a_SOURCES =

include migrate/shared/local.mk
include migrate/steps/local.mk
include migrate/translate/local.mk
include migrate/lint/local.mk
include migrate/profile/local.mk
include migrate/emit/local.mk
include migrate/brook/local.mk
include migrate/bridge/local.mk
