# examples
EXTRA_DIST += examples/library/sc_clear.c
nobase_dist_pkgdata_DATA += examples/library/impulse.c examples/library/buffers.c
EXTRA_DIST += examples/legacy/Makefile
EXTRA_DIST += examples/legacy/bitonic.c
EXTRA_DIST += examples/legacy/common.h
EXTRA_DIST += examples/legacy/escape.c
EXTRA_DIST += examples/legacy/filter.c
EXTRA_DIST += examples/legacy/life.c
EXTRA_DIST += examples/legacy/peaks.c
EXTRA_DIST += examples/legacy/reduce.c
EXTRA_DIST += examples/legacy/saxpy.c
EXTRA_DIST += examples/by-hand
if GLUT
# It leaves no objects in its folder, which is installed and distributed whole.
noinst_SCRIPTS = flight-display
CLEANFILES += flight-display
flight-display: examples/flight-display/display.c examples/flight-display/display.h \
	examples/flight-display/font.c examples/flight-display/font.h examples/flight-display/main.c
	$(AM_V_CCLD)$(COMPILE) $(LDFLAGS) -o $@ $(filter %.c,$^) $(GLUT_LIBS) -lGL -lm
endif
