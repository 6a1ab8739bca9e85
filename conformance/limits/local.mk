conformance_libconformance_a_SOURCES += conformance/limits/limits.h conformance/limits/loops.c \
	conformance/limits/saturation.c conformance/limits/witness.c

limit_shaders_files = conformance/limits/range.frag
EXTRA_DIST += $(limit_shaders_files)
CLEANFILES += conformance/limits/limit_shaders.generated.c
nodist_conformance_libconformance_a_SOURCES += conformance/limits/limit_shaders.generated.c
conformance/limits/limit_shaders.generated.c: $(limit_shaders_files)
	$(EMBED) limit_shaders $^
