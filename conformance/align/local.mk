conformance_libconformance_a_SOURCES += conformance/align/align.c conformance/align/align.h \
	conformance/align/alignment.h conformance/align/contents.c conformance/align/finding.c \
	conformance/align/finding.h conformance/align/history.c conformance/align/history.h \
	conformance/align/kinship.c \
	conformance/align/match.c conformance/align/placement.c conformance/align/raster.c \
	conformance/align/raster.h conformance/align/read_backs.c conformance/align/remedy_passes.c \
	conformance/align/remedy.h conformance/align/remedy_uniforms.c \
	conformance/align/remedy_state.c conformance/align/suspect.c conformance/align/suspect.h
