conformance_libconformance_a_SOURCES += conformance/equivalence/blame.c \
	conformance/equivalence/blame.h conformance/equivalence/causes.c \
	conformance/equivalence/conditions.c conformance/equivalence/equiv.c \
	conformance/equivalence/equiv.h conformance/equivalence/example.c \
	conformance/equivalence/example.h conformance/equivalence/experiment.c \
	conformance/equivalence/experiment.h conformance/equivalence/extensions.c \
	conformance/equivalence/inputs/draw.c conformance/equivalence/inputs/draw.h \
	conformance/equivalence/inputs/inputs.c conformance/equivalence/inputs/inputs.h \
	conformance/equivalence/inputs/values.c conformance/equivalence/inputs/values.h \
	conformance/equivalence/judge.c conformance/equivalence/judge.h \
	conformance/equivalence/model.c conformance/equivalence/model.h \
	conformance/equivalence/observe.c conformance/equivalence/observe.h \
	conformance/equivalence/pairing.c conformance/equivalence/pairing.h \
	conformance/equivalence/probe.c conformance/equivalence/probe.h \
	conformance/equivalence/probe_assembly.c conformance/equivalence/search/candidate.c \
	conformance/equivalence/search/cut_loops.c conformance/equivalence/search/search.c \
	conformance/equivalence/search/search.h conformance/equivalence/search/seeded.c \
	conformance/equivalence/translation.c conformance/equivalence/translation.h \
	conformance/equivalence/verdict.h
