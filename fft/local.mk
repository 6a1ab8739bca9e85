# The API-free part of the FFT. glstep and every level's library hold it.
noinst_LTLIBRARIES += fft/libfft.la
fft_libfft_la_SOURCES = fft/plan.h fft/schedule.c
fft_libfft_la_SOURCES += fft/checkpoint.c fft/checkpoint.h
fft_libfft_la_SOURCES += fft/problem.c fft/problem.h
fft_libfft_la_SOURCES += fft/planner.c fft/planner.h
fft_libfft_la_SOURCES += fft/butterflies.c fft/butterflies.h
fft_libfft_la_SOURCES += fft/mirror.c fft/mirror.h
fft_libfft_la_SOURCES += fft/storage.c fft/storage.h
fft_libfft_la_SOURCES += fft/twiddle.c fft/twiddle.h
fft_libfft_la_SOURCES += fft/job.c fft/job.h
fft_libfft_la_SOURCES += fft/version.c fft/version.h
fft_libfft_la_SOURCES += fft/dispatch.h fft/dispatches.c fft/dispatches.h
fft_libfft_la_SOURCES += fft/drafts.c fft/drafts.h
fft_libfft_la_SOURCES += fft/groups.c fft/groups.h
fft_libfft_la_SOURCES += fft/exchange.c fft/exchange.h
fft_libfft_la_SOURCES += fft/tables.c fft/tables.h

# What runs a level's FFT on a driver.
noinst_LTLIBRARIES += fft/libtransform.la
fft_libtransform_la_SOURCES = fft/transform.c fft/transform.h

# Each level's runner is these, with its own runner.c, FFT and device.
noinst_LIBRARIES += fft/libserve.a
fft_libserve_a_SOURCES = fft/serve.c fft/serve.h
RUNNER_PARTS = fft/libserve.a core/libserve.a fft/libtransform.la

# Each level's library is these, with its own library.c, FFT and device.
noinst_LTLIBRARIES += fft/libapi.la
fft_libapi_la_SOURCES = fft/api.c fft/library.h
LIBRARY_PARTS = fft/libapi.la fft/libtransform.la fft/libfft.la core/libcore.la
LIBRARY_LINK_FLAGS = -version-info 1:0:1 -no-undefined -export-symbols-regex '^glstep_'
pkginclude_HEADERS = include/glstep/fft.h

EXTRA_DIST += fft/glstep.pc.in
CLEANFILES += $(pkgconfig_DATA)
glstep-%.pc: fft/glstep.pc.in Makefile
	$(AM_V_GEN)sed -e 's|@level[@]|$*|' -e 's|@version[@]|$(VERSION)|' -e 's|@prefix[@]|$(prefix)|' -e 's|@exec_prefix[@]|$(exec_prefix)|' -e 's|@libdir[@]|$(libdir)|' -e 's|@includedir[@]|$(includedir)|' $< >$@
