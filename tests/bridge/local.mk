bridge_scripts = tests/bridge/flight.sh tests/bridge/legacy.sh tests/bridge/styles.sh
EXTRA_DIST += $(bridge_scripts) tests/bridge/support.sh tests/bridge/faults.c tests/bridge/mixed.c \
	tests/bridge/frame_time.c tests/bridge/on_egl.c tests/bridge/programs.c tests/bridge/styles.c
bridge_scripts += tests/bridge/textures.sh
EXTRA_DIST += tests/bridge/textures.c
bridge_scripts += tests/bridge/pixels.sh
EXTRA_DIST += tests/bridge/pixels.c tests/bridge/pixels.h tests/bridge/state.c
bridge_scripts += tests/bridge/shipping.sh
EXTRA_DIST += tests/bridge/vertices.c tests/bridge/lasting.c
if GLUT
TESTS += $(bridge_scripts)
endif
