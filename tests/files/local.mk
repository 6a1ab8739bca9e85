FILES_TESTS = tests/files/habits.sh tests/files/preprocessor.sh tests/files/programs.sh \
	tests/files/strings.sh
TESTS += $(FILES_TESTS)
EXTRA_DIST += $(FILES_TESTS)
