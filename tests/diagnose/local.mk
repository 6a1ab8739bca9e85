check_PROGRAMS += test-diagnose
TESTS += test-diagnose tests/diagnose/diff.sh tests/diagnose/programs.sh
EXTRA_DIST += tests/diagnose/diff.sh tests/diagnose/programs.sh
test_diagnose_SOURCES = tests/diagnose/cause_test.c tests/diagnose/precheck_test.c
test_diagnose_LDADD = $(TEST_LDADD)
EXTRA_DIST += tests/faults/faults.yaml
