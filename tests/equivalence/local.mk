check_PROGRAMS += test-random-arb
TESTS += test-random-arb
test_random_arb_SOURCES = tests/equivalence/random_test.c
test_random_arb_SOURCES += tests/equivalence/random_program.c tests/equivalence/random_program.h
test_random_arb_LDADD = $(TOOL_LDADD)

check_PROGRAMS += test-arb
TESTS += test-arb tests/equivalence/equiv.sh tests/equivalence/to_es.sh tests/equivalence/translate.sh \
	tests/equivalence/verdicts.sh
EXTRA_DIST += tests/equivalence/equiv.sh tests/equivalence/to_es.sh tests/equivalence/translate.sh \
	tests/equivalence/verdicts.sh
test_arb_SOURCES = tests/arb/parser_test.c tests/arb/lower_test.c tests/equivalence/rare_test.c
test_arb_LDADD = $(TEST_LDADD)
TESTS += tests/equivalence/extensions.sh
EXTRA_DIST += tests/equivalence/extensions.sh
