capture_libcapture_a_SOURCES += capture/linked/answers.c capture/linked/feed.c \
	capture/linked/feed.h capture/linked/gl.h capture/linked/linked.h \
	capture/linked/include/GL/glew.h capture/linked/include/GLES2/gl2.h \
	capture/linked/include/GLSC2/glsc2.h
# A GL program that is compiled with these is recorded, and needs no GL library.
LINKED_CPPFLAGS = -I$(top_srcdir)/capture/linked/include $(AM_CPPFLAGS)
LINKED_COMPILE_FLAGS = -I. $(LINKED_CPPFLAGS) $(AM_CFLAGS)
