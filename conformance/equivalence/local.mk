conformance_libconformance_a_SOURCES += conformance/equivalence/equiv.c \
	conformance/equivalence/equiv.h conformance/equivalence/example.c \
	conformance/equivalence/example.h conformance/equivalence/observe.c \
	conformance/equivalence/observe.h conformance/equivalence/pairing.c \
	conformance/equivalence/pairing.h conformance/equivalence/probe.c \
	conformance/equivalence/probe.h conformance/equivalence/probe_assembly.c \
	conformance/equivalence/rigid.c conformance/equivalence/rigid.h \
	conformance/equivalence/translation.c conformance/equivalence/translation.h \
	conformance/equivalence/values.c conformance/equivalence/values.h
