conformance_libconformance_a_SOURCES += conformance/fft/record.c conformance/fft/record.h

# The four FFTs once more, with GL calls that feed capture's state machine.
noinst_LIBRARIES += conformance/fft/librecorded.a
conformance_fft_librecorded_a_SOURCES = gl13/fft.c gl20/fft.c gles2/fft.c glsc2/fft.c
nodist_conformance_fft_librecorded_a_SOURCES = gl13/shaders.generated.c gl20/shaders.generated.c \
	gles2/shaders.generated.c glsc2/shaders.generated.c
conformance_fft_librecorded_a_CPPFLAGS = $(LINKED_CPPFLAGS)
