conformance_libconformance_a_SOURCES += conformance/harness/baseline.c \
	conformance/harness/baseline.h conformance/harness/change.c conformance/harness/explain.c \
	conformance/harness/explain.h conformance/harness/fault.c conformance/harness/fault.h \
	conformance/harness/harness.c conformance/harness/harness.h conformance/harness/judge.c \
	conformance/harness/judge.h conformance/harness/plan.c conformance/harness/plan.h \
	conformance/harness/result.c conformance/harness/result.h conformance/harness/vanished.c \
	conformance/harness/wrong_picture.c conformance/harness/wrong_picture.h \
	conformance/harness/program.c
