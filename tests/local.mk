# Check programs, one for each area, and scripts that use glstep as a user does.

SH_LOG_COMPILER = bash
# Up to GCC 13, LeakSanitizer now and then misjudges the size of a driver's thread-local block, and
# crashes. It finds leaks as well without following those blocks. AddressSanitizer holds back 256 MB
# of freed memory by default, and the page faults for that take a fifth of a suite's time.
TEST_ASAN_OPTIONS = intercept_tls_get_addr=0:quarantine_size_mb=32
AM_TESTS_ENVIRONMENT = export SOURCE_DIR='$(abs_top_srcdir)' BUILD_DIR='$(abs_top_builddir)' \
	GL_XML='$(GL_XML)' CC='$(CC)' ASAN_OPTIONS="$(TEST_ASAN_OPTIONS):$${ASAN_OPTIONS:-}";
EXTRA_DIST += tests/support/script.sh

check_LIBRARIES += tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/test.c tests/support/test.h
TEST_LDADD = tests/libsupport.a $(TOOL_LDADD) $(CHECK_LIBS)

check_PROGRAMS += test-base
TESTS += test-base
test_base_SOURCES = tests/core/base_test.c tests/core/file_test.c
test_base_LDADD = $(TEST_LDADD)

clean-local:
	rm -rf test-cache

include tests/diagnose/local.mk
include tests/fuzz/local.mk
include tests/glsc2/layer.mk

check_PROGRAMS += test-files
TESTS += test-files tests/cli/run.sh
EXTRA_DIST += tests/cli/run.sh tests/fuzz/seeds/pipeline/everything.yaml
test_files_SOURCES = tests/core/array_file_test.c tests/core/pipeline_test.c tests/core/yaml_test.c
test_files_SOURCES += tests/core/effects_test.c
test_files_LDADD = tests/libsupport.a core/libfiles.la core/libcore.la $(CHECK_LIBS)
include tests/fft/local.mk
include tests/conformance/check.mk
include tests/equivalence/local.mk
include tests/eval/local.mk
include tests/files/local.mk
include tests/mutants/local.mk

check_PROGRAMS += test-lint
TESTS += test-lint tests/lint/lint.sh
EXTRA_DIST += tests/lint/lint.sh
test_lint_SOURCES = tests/lint/lint_test.c
test_lint_LDADD = $(TEST_LDADD)

TESTS += tests/course/course.sh tests/course/grade.sh
EXTRA_DIST += tests/course/course.sh tests/course/grade.sh tests/course/pages.py tests/course/pipelines
TESTS += tests/course/by_hand.sh
EXTRA_DIST += tests/course/by_hand.sh tests/hand-ports
include tests/levels/local.mk
include tests/capture/local.mk
include tests/verify/local.mk
include tests/bridge/local.mk
include tests/brook/local.mk
include tests/displays/local.mk
include tests/emit/local.mk
include tests/glsl/local.mk
include tests/steps/local.mk
include tests/parameters/local.mk
TESTS += tests/cli/manual.sh
EXTRA_DIST += tests/cli/manual.sh tests/cli/references.py

TESTS += tests/promises/promises-0.1.0.sh
if GLUT
TESTS += tests/promises/promises-0.2.0.sh
endif
EXTRA_DIST += tests/promises

TESTS += tests/scripts/layout.sh tests/scripts/totals.sh
EXTRA_DIST += tests/scripts/layout.sh tests/scripts/totals.sh

# These build glstep anew or only look at its files, so a sanitizer would see nothing in them.
STATIC_TESTS = tests/levels/board_build.sh tests/levels/api.sh tests/fft/exports.sh
STATIC_TESTS += tests/glsc2/layer_registry.sh tests/scripts/layout.sh tests/scripts/totals.sh
# tests/course/ links plain programs with the layer, which a sanitizer's library would have to precede.
# calls.sh preloads a library into the runners, where a sanitizer's must come first.
UNSANITIZABLE_TESTS = tests/course/% tests/emit/calls.sh
# These spend their time in the driver or the C compiler. They were chosen by gcov's counters, as
# those that take the fewest branches of their own for their time: about 2% of all, together.
SLOW_TESTS = test-fft test-fft-lengths test-random-arb test-steps tests/steps/migrate.sh
SLOW_TESTS += tests/parameters/values.sh tests/fft/command.sh tests/equivalence/equiv.sh
SLOW_TESTS += tests/levels/polygon_offset.sh tests/displays/passed.sh
SLOW_TESTS += tests/capture/legacy.sh tests/conformance/workloads.sh tests/conformance/faults.sh
SLOW_TESTS += tests/displays/dial.sh tests/displays/flight.sh tests/emit/levels.sh tests/emit/shipping.sh
SLOW_TESTS += tests/bridge/flight.sh tests/bridge/legacy.sh
# These mostly build and run shipped C, which has no sanitizer.
SLOW_TESTS += tests/bridge/shipping.sh tests/bridge/pixels.sh tests/promises/promises-0.2.0.sh
SANITIZED_TESTS = $(filter-out $(STATIC_TESTS) $(UNSANITIZABLE_TESTS),$(TESTS))
QUICK_SANITIZED_TESTS = $(filter-out $(SLOW_TESTS),$(SANITIZED_TESTS))

installcheck-local:
	$(srcdir)/scripts/check-installation '$(bindir)' '$(libdir)' '$(datadir)'
