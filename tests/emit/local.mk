emit_scripts = tests/emit/levels.sh tests/emit/calls.sh tests/emit/interface.sh
emit_scripts += tests/emit/shipping.sh
TESTS += $(emit_scripts)
EXTRA_DIST += $(emit_scripts) tests/emit/common.sh tests/emit/pipelines tests/emit/templates tests/emit/long_sort.py
EXTRA_DIST += tests/emit/processor_clock.c tests/emit/scramble.c tests/emit/spy.c tests/emit/without_goldens.py
