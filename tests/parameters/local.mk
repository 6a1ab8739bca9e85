check_PROGRAMS += test-parameters
TESTS += test-parameters tests/parameters/values.sh
test_parameters_SOURCES = tests/parameters/formula_test.c tests/parameters/steps_test.c
test_parameters_LDADD = $(TEST_LDADD)
EXTRA_DIST += tests/parameters/pipelines tests/parameters/values.sh tests/parameters/captured.sh
EXTRA_DIST += tests/parameters/turning.c tests/parameters/use_saxpy.c tests/parameters/use_turning.c
if GLUT
TESTS += tests/parameters/captured.sh
endif
