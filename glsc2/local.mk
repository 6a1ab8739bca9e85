# glsc2

# This level's FFT. conformance/fft/local.mk compiles it a second time, to record it.
GLSC2_SHADERS = glsc2/shaders/column.frag glsc2/shaders/mirror.frag
GLSC2_SHADERS += glsc2/shaders/packing.glsl glsc2/shaders/quad.vert
GLSC2_SHADERS += glsc2/shaders/single2.frag glsc2/shaders/single4.frag
EXTRA_DIST += $(GLSC2_SHADERS)
CLEANFILES += glsc2/shaders.generated.c
glsc2/shaders.generated.c: $(GLSC2_SHADERS)
	$(EMBED) glsc2_shaders $^
noinst_LTLIBRARIES += glsc2/libfft.la
glsc2_libfft_la_SOURCES = glsc2/fft.c
nodist_glsc2_libfft_la_SOURCES = glsc2/shaders.generated.c
noinst_LTLIBRARIES += glsc2/libdevice.la
glsc2_libdevice_la_SOURCES = glsc2/device.c glsc2/draw.c glsc2/draw.h
glsc2_libdevice_la_LIBADD = core/libsession.la glsc2/layer/liblayer.la

pkglibexec_PROGRAMS += glstep-runner-glsc2
glstep_runner_glsc2_SOURCES = glsc2/runner.c
glstep_runner_glsc2_LDADD = $(RUNNER_PARTS) glsc2/libfft.la fft/libfft.la glsc2/libdevice.la $(RUNNER_LDADD)

lib_LTLIBRARIES += libglstep-glsc2.la
pkgconfig_DATA += glstep-glsc2.pc
libglstep_glsc2_la_SOURCES = glsc2/library.c
libglstep_glsc2_la_LIBADD = glsc2/libfft.la glsc2/libdevice.la $(LIBRARY_PARTS)
libglstep_glsc2_la_LDFLAGS = $(LIBRARY_LINK_FLAGS)
