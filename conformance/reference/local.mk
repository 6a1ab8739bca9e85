conformance_libconformance_a_SOURCES += conformance/reference/algebra.c \
	conformance/reference/cockpit.c conformance/reference/fft.c conformance/reference/fft.h \
	conformance/reference/filters.c conformance/reference/reference.c \
	conformance/reference/reference.h conformance/reference/workloads.h
conformance_libconformance_a_SOURCES += conformance/reference/gpu4s.c
