check_PROGRAMS += test-corpus
TESTS += test-corpus
test_corpus_SOURCES = tests/conformance/case_test.c tests/conformance/reference_test.c
test_corpus_SOURCES += tests/conformance/rule_test.c tests/conformance/verdict_test.c
test_corpus_SOURCES += tests/conformance/picture_test.c
test_corpus_LDADD = $(TEST_LDADD) $(FFTW_LIBS)

HARNESS_TESTS = tests/conformance/baseline.sh tests/conformance/check.sh tests/conformance/faults.sh
HARNESS_TESTS += tests/conformance/html.sh tests/conformance/workloads.sh
TESTS += $(HARNESS_TESTS)
EXTRA_DIST += $(HARNESS_TESTS) tests/conformance/helpers.sh
EXTRA_DIST += tests/conformance/faulty_runner.py tests/conformance/html_test.py
