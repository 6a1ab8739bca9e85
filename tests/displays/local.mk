# Programs that draw in a window.
display_scripts = tests/displays/passed.sh
EXTRA_DIST += $(display_scripts) tests/displays/passed.c
display_scripts += tests/displays/shown.sh
EXTRA_DIST += tests/displays/shown.c
display_scripts += tests/displays/stamps.sh tests/displays/dial.sh
EXTRA_DIST += tests/displays/stamps.c tests/displays/dial.c
display_scripts += tests/displays/raster.sh
EXTRA_DIST += tests/displays/raster.c
display_scripts += tests/displays/flight.sh
display_scripts += tests/displays/rare.sh
EXTRA_DIST += tests/displays/rare.c
if GLUT
TESTS += $(display_scripts)
endif
