capture_libcapture_a_SOURCES += capture/trace/chunks.c capture/trace/chunks.h \
	capture/trace/facts.c capture/trace/facts.h capture/trace/marker.h \
	capture/trace/pixels.h capture/trace/trace.c capture/trace/trace.h capture/trace/trace_enum.h \
	capture/trace/trace_value.c
