# gles31

GLES31_SHADERS = gles31/shaders/butterflies.glsl gles31/shaders/columns.glsl
GLES31_SHADERS += gles31/shaders/common.glsl gles31/shaders/mirror.comp
EXTRA_DIST += $(GLES31_SHADERS)
CLEANFILES += gles31/shaders.generated.c
gles31/shaders.generated.c: $(GLES31_SHADERS)
	$(EMBED) gles31_shaders $^
noinst_LTLIBRARIES += gles31/libfft.la
gles31_libfft_la_SOURCES = gles31/fft.c gles31/kernel.c gles31/kernel.h
nodist_gles31_libfft_la_SOURCES = gles31/shaders.generated.c
noinst_LTLIBRARIES += gles31/libdevice.la
gles31_libdevice_la_SOURCES = gles31/device.c
gles31_libdevice_la_LIBADD = core/libsession.la $(GLES_LIBS)

pkglibexec_PROGRAMS += glstep-runner-gles31
glstep_runner_gles31_SOURCES = gles31/runner.c
glstep_runner_gles31_LDADD = $(RUNNER_PARTS) gles31/libfft.la fft/libfft.la gles31/libdevice.la $(RUNNER_LDADD)

lib_LTLIBRARIES += libglstep-gles31.la
pkgconfig_DATA += glstep-gles31.pc
libglstep_gles31_la_SOURCES = gles31/library.c
libglstep_gles31_la_LIBADD = gles31/libfft.la gles31/libdevice.la $(LIBRARY_PARTS)
libglstep_gles31_la_LDFLAGS = $(LIBRARY_LINK_FLAGS)
