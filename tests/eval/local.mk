check_PROGRAMS += test-eval
TESTS += test-eval
test_eval_SOURCES = tests/eval/assembly_test.c tests/eval/glsl_test.c tests/eval/interval_test.c
test_eval_LDADD = $(TEST_LDADD)
