noinst_LIBRARIES += capture/libcapture.a
nodist_capture_libcapture_a_SOURCES =
capture_libcapture_a_SOURCES = capture/display.c capture/display.h capture/import.c \
	capture/import.h capture/record.c capture/record.h capture/usage.c capture/usage.h \
	capture/usage_file.c
capture_libcapture_a_SOURCES += runtime/gl/formats.c runtime/gl/lighting.c \
	runtime/gl/pixel_store.c runtime/gl/pixel_transfer.c runtime/gl/stand_ins.c \
	runtime/gl/value_parts.c

pkglibexec_PROGRAMS += glstep-respell
glstep_respell_SOURCES = capture/respell.c
glstep_respell_LDADD = $(TOOL_LDADD)

# The preloaded library. The programs that it goes into have no sanitizer, so it has none.
capturedir = $(pkglibexecdir)
capture_LTLIBRARIES = glstep-capture.la
glstep_capture_la_SOURCES = runtime/gl/pixel_store.c runtime/gl/stand_ins.c \
	capture/preload/contexts.c \
	capture/preload/endings.c capture/preload/pbuffers.c capture/preload/preload.c \
	capture/preload/preload.h capture/preload/read_backs.c capture/preload/shaders.c \
	capture/preload/links.c \
	capture/preload/stand_ins.c capture/preload/binaries.c capture/preload/processes.c \
	capture/preload/backtraces.c capture/preload/sc_layer.c capture/preload/frames.c \
	capture/preload/clocks.c capture/preload/samples.c capture/preload/elements.c \
	capture/preload/fonts.c
glstep_capture_la_CFLAGS = $(AM_CFLAGS)
glstep_capture_la_LDFLAGS = -module -avoid-version -shared
glstep_capture_la_LIBADD = -ldl
%-capture.la: override CFLAGS += -fno-sanitize=all
%-capture.la: override LDFLAGS += -Wc,-fno-sanitize=all

include capture/trace/local.mk
include capture/recording/local.mk
include capture/proposal/local.mk
include capture/machine/local.mk
include capture/linked/local.mk
