# gl20

# This level's FFT. conformance/fft/local.mk compiles it a second time, to record it.
GL20_SHADERS = gl20/shaders/column.frag gl20/shaders/first2.frag
GL20_SHADERS += gl20/shaders/first4.frag gl20/shaders/last2.frag
GL20_SHADERS += gl20/shaders/last4.frag gl20/shaders/middle4.frag
GL20_SHADERS += gl20/shaders/mirror.frag gl20/shaders/quad.vert
GL20_SHADERS += gl20/shaders/single2.frag gl20/shaders/single4.frag
EXTRA_DIST += $(GL20_SHADERS)
CLEANFILES += gl20/shaders.generated.c
gl20/shaders.generated.c: $(GL20_SHADERS)
	$(EMBED) gl20_shaders $^
noinst_LTLIBRARIES += gl20/libfft.la
gl20_libfft_la_SOURCES = gl20/fft.c
nodist_gl20_libfft_la_SOURCES = gl20/shaders.generated.c
noinst_LTLIBRARIES += gl20/libdevice.la
gl20_libdevice_la_SOURCES = gl20/device.c gl20/draw.c gl20/draw.h
gl20_libdevice_la_LIBADD = core/libsession.la core/libdesktop.la $(GLEW_LIBS)

pkglibexec_PROGRAMS += glstep-runner-gl20
glstep_runner_gl20_SOURCES = gl20/runner.c
glstep_runner_gl20_LDADD = $(RUNNER_PARTS) gl20/libfft.la fft/libfft.la gl20/libdevice.la $(RUNNER_LDADD)

lib_LTLIBRARIES += libglstep-gl20.la
pkgconfig_DATA += glstep-gl20.pc
libglstep_gl20_la_SOURCES = gl20/library.c
libglstep_gl20_la_LIBADD = gl20/libfft.la gl20/libdevice.la $(LIBRARY_PARTS)
libglstep_gl20_la_LDFLAGS = $(LIBRARY_LINK_FLAGS)
