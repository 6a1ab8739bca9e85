conformance_libconformance_a_SOURCES += conformance/harness/baseline.c \
	conformance/harness/baseline.h conformance/harness/explain.c conformance/harness/explain.h \
	conformance/harness/harness.c conformance/harness/harness.h conformance/harness/judge.c \
	conformance/harness/judge.h conformance/harness/plan.c conformance/harness/plan.h \
	conformance/harness/result.c conformance/harness/result.h
