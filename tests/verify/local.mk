VERIFY_TESTS = tests/verify/read_backs.sh tests/verify/results.sh tests/verify/cases.sh
TESTS += $(VERIFY_TESTS)
EXTRA_DIST += $(VERIFY_TESTS) tests/verify/common.sh tests/verify/program.c
