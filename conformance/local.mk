noinst_LIBRARIES += conformance/libconformance.a
nodist_conformance_libconformance_a_SOURCES =
conformance_libconformance_a_SOURCES = conformance/compare.c conformance/compare.h \
	conformance/markup.c conformance/markup.h \
	conformance/mediump.c conformance/mediump.h conformance/migration.c conformance/migration_values.c conformance/migration.h \
	conformance/runner.c conformance/runner.h conformance/tolerance.c conformance/tolerance.h \
	conformance/verification.c

mediump_probe_files = conformance/mediump/pipeline.yaml conformance/mediump/probe.frag \
	conformance/mediump/probe.vert conformance/mediump/mantissa.yaml conformance/mediump/mantissa.frag
EXTRA_DIST += $(mediump_probe_files)
CLEANFILES += conformance/mediump_probe.generated.c
nodist_conformance_libconformance_a_SOURCES += conformance/mediump_probe.generated.c
conformance/mediump_probe.generated.c: $(mediump_probe_files)
	$(EMBED) mediump_probe $^

include conformance/align/local.mk
conformance_libconformance_a_SOURCES += conformance/brook/check.c conformance/brook/check.h \
	conformance/brook/cautions.c conformance/brook/cautions.h \
	conformance/brook/watch.c conformance/brook/watch.h
include conformance/fft/local.mk
include conformance/cases/local.mk
include conformance/reference/local.mk
include conformance/harness/local.mk
include conformance/verify/local.mk
include conformance/equivalence/local.mk
include conformance/diagnose/local.mk
include conformance/limits/local.mk
include conformance/report/local.mk
include conformance/bench/local.mk
