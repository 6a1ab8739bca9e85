# gl13

# This level's FFT. conformance/fft/local.mk compiles it a second time, to record it.
GL13_SHADERS = gl13/shaders/column.fp gl13/shaders/first2.fp
GL13_SHADERS += gl13/shaders/first4.fp gl13/shaders/last2.fp
GL13_SHADERS += gl13/shaders/last4.fp gl13/shaders/middle4.fp
GL13_SHADERS += gl13/shaders/mirror.fp gl13/shaders/single2.fp
GL13_SHADERS += gl13/shaders/single4.fp
EXTRA_DIST += $(GL13_SHADERS)
CLEANFILES += gl13/shaders.generated.c
gl13/shaders.generated.c: $(GL13_SHADERS)
	$(EMBED) gl13_shaders $^
noinst_LTLIBRARIES += gl13/libfft.la
gl13_libfft_la_SOURCES = gl13/fft.c
nodist_gl13_libfft_la_SOURCES = gl13/shaders.generated.c
noinst_LTLIBRARIES += gl13/libdevice.la
gl13_libdevice_la_SOURCES = gl13/device.c gl13/draw.c gl13/draw.h
gl13_libdevice_la_LIBADD = core/libsession.la core/libdesktop.la $(GLEW_LIBS)

pkglibexec_PROGRAMS += glstep-runner-gl13
glstep_runner_gl13_SOURCES = gl13/runner.c
glstep_runner_gl13_LDADD = $(RUNNER_PARTS) gl13/libfft.la fft/libfft.la gl13/libdevice.la $(RUNNER_LDADD)

lib_LTLIBRARIES += libglstep-gl13.la
pkgconfig_DATA += glstep-gl13.pc
libglstep_gl13_la_SOURCES = gl13/library.c
libglstep_gl13_la_LIBADD = gl13/libfft.la gl13/libdevice.la $(LIBRARY_PARTS)
libglstep_gl13_la_LDFLAGS = $(LIBRARY_LINK_FLAGS)
