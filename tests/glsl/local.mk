check_PROGRAMS += test-glsl
TESTS += test-glsl tests/glsl/essl.sh tests/glsl/profiles.sh
test_glsl_SOURCES = tests/glsl/shaders.c tests/glsl/shaders.h tests/glsl/tree_test.c
test_glsl_SOURCES += tests/glsl/parser_test.c tests/glsl/essl_test.c tests/glsl/profile_test.c
test_glsl_LDADD = $(TEST_LDADD)
EXTRA_DIST += tests/glsl/half_driver.c
EXTRA_DIST += tests/glsl/essl.sh tests/glsl/profiles.sh tests/glsl/essl tests/glsl/highp
