conformance_libconformance_a_SOURCES += conformance/diagnose/by_checkpoint.c \
	conformance/diagnose/by_pass.c conformance/diagnose/cause.c conformance/diagnose/cause.h \
	conformance/diagnose/cause_place.c conformance/diagnose/cause_value.c \
	conformance/diagnose/cause_shader.c conformance/diagnose/by_part.c \
	conformance/diagnose/diagnose.c conformance/diagnose/diagnose.h conformance/diagnose/evidence.c \
	conformance/diagnose/evidence.h conformance/diagnose/inquiry.c conformance/diagnose/inquiry.h \
	conformance/diagnose/frame.c conformance/diagnose/frame.h conformance/diagnose/frame_pictures.c \
	conformance/diagnose/needs.c conformance/diagnose/needs.h conformance/diagnose/pairing.c \
	conformance/diagnose/pairing.h conformance/diagnose/precheck.c conformance/diagnose/precheck.h \
	conformance/diagnose/text.c conformance/diagnose/timeline.c conformance/diagnose/timeline.h
