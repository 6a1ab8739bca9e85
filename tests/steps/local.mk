check_PROGRAMS += test-steps
TESTS += test-steps tests/steps/bounds.sh tests/steps/migrate.sh
test_steps_SOURCES = tests/steps/fixture.c tests/steps/fixture.h tests/steps/samples_test.c
test_steps_SOURCES += tests/steps/encodings_test.c tests/steps/refusals_test.c
test_steps_SOURCES += tests/steps/features_test.c
test_steps_LDADD = $(TEST_LDADD)
EXTRA_DIST += tests/steps/pipelines tests/steps/bounds.sh tests/steps/migrate.sh
test_steps_SOURCES += tests/steps/extensions_test.c
TESTS += tests/steps/extensions.sh
EXTRA_DIST += tests/steps/extensions.sh
EXTRA_DIST += tests/steps/shading.c tests/steps/shading.sh
if GLUT
TESTS += tests/steps/shading.sh
endif
test_steps_SOURCES += tests/steps/shading_test.c
test_steps_SOURCES += tests/steps/raster_test.c
test_steps_SOURCES += tests/steps/fuse_test.c
TESTS += tests/steps/fuse.sh
EXTRA_DIST += tests/steps/fuse.sh
