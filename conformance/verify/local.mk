conformance_libconformance_a_SOURCES += conformance/verify/arrangement.c \
	conformance/verify/arrangement.h conformance/verify/due.c conformance/verify/due.h \
	conformance/verify/findings.c conformance/verify/later_result.c conformance/verify/match.c \
	conformance/verify/match.h conformance/verify/matcher.h conformance/verify/reads.c \
	conformance/verify/reads.h conformance/verify/result_file.c conformance/verify/result_file.h \
	conformance/verify/sheet.c conformance/verify/sheet.h conformance/verify/tiling.c \
	conformance/verify/tiling.h conformance/verify/values.c conformance/verify/verify.c \
	conformance/verify/verify.h conformance/verify/frames.c
