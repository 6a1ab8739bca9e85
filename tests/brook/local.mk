check_PROGRAMS += test-brook
TESTS += test-brook tests/brook/programs.sh tests/brook/pipelines.sh
EXTRA_DIST += tests/brook/programs.sh tests/brook/pipelines.sh tests/brook/programs
test_brook_SOURCES = tests/brook/language_test.c
test_brook_LDADD = $(TEST_LDADD)
