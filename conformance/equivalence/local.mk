conformance_libconformance_a_SOURCES += conformance/equivalence/blame.c \
	conformance/equivalence/blame.h conformance/equivalence/candidate.c \
	conformance/equivalence/causes.c conformance/equivalence/conditions.c \
	conformance/equivalence/cut_loops.c conformance/equivalence/draw.c \
	conformance/equivalence/draw.h conformance/equivalence/equiv.c \
	conformance/equivalence/equiv.h conformance/equivalence/example.c \
	conformance/equivalence/example.h conformance/equivalence/experiment.c \
	conformance/equivalence/experiment.h conformance/equivalence/extensions.c \
	conformance/equivalence/inputs.c conformance/equivalence/inputs.h \
	conformance/equivalence/judge.c conformance/equivalence/judge.h \
	conformance/equivalence/model.c conformance/equivalence/model.h \
	conformance/equivalence/observe.c conformance/equivalence/observe.h \
	conformance/equivalence/pairing.c conformance/equivalence/pairing.h \
	conformance/equivalence/probe.c conformance/equivalence/probe.h \
	conformance/equivalence/probe_assembly.c conformance/equivalence/search.c \
	conformance/equivalence/search.h conformance/equivalence/translation.c \
	conformance/equivalence/translation.h conformance/equivalence/values.c \
	conformance/equivalence/values.h conformance/equivalence/verdict.h
