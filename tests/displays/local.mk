# Programs that draw in a window.
display_scripts = tests/displays/passed.sh
EXTRA_DIST += $(display_scripts) tests/displays/passed.c
if GLUT
TESTS += $(display_scripts)
endif
