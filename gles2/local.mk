# gles2

# This level's FFT. conformance/fft/local.mk compiles it a second time, to record it.
GLES2_SHADERS = gles2/shaders/column.frag gles2/shaders/mirror.frag
GLES2_SHADERS += gles2/shaders/packing.glsl gles2/shaders/quad.vert
GLES2_SHADERS += gles2/shaders/single2.frag gles2/shaders/single4.frag
EXTRA_DIST += $(GLES2_SHADERS)
CLEANFILES += gles2/shaders.generated.c
gles2/shaders.generated.c: $(GLES2_SHADERS)
	$(EMBED) gles2_shaders $^
noinst_LTLIBRARIES += gles2/libfft.la
gles2_libfft_la_SOURCES = gles2/fft.c
nodist_gles2_libfft_la_SOURCES = gles2/shaders.generated.c
noinst_LTLIBRARIES += gles2/libdevice.la
gles2_libdevice_la_SOURCES = gles2/device.c gles2/draw.c gles2/draw.h
gles2_libdevice_la_LIBADD = core/libsession.la $(GLES_LIBS)

pkglibexec_PROGRAMS += glstep-runner-gles2
glstep_runner_gles2_SOURCES = gles2/runner.c
glstep_runner_gles2_LDADD = $(RUNNER_PARTS) gles2/libfft.la fft/libfft.la gles2/libdevice.la $(RUNNER_LDADD)

lib_LTLIBRARIES += libglstep-gles2.la
pkgconfig_DATA += glstep-gles2.pc
libglstep_gles2_la_SOURCES = gles2/library.c
libglstep_gles2_la_LIBADD = gles2/libfft.la gles2/libdevice.la $(LIBRARY_PARTS)
libglstep_gles2_la_LDFLAGS = $(LIBRARY_LINK_FLAGS)
