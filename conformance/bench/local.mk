conformance_libconformance_a_SOURCES += conformance/bench/bench.h conformance/bench/copy_pass.c \
	conformance/bench/fftw.c conformance/bench/measure.c conformance/bench/measure.h \
	conformance/bench/steps.c conformance/bench/tables.c conformance/bench/transform.c

bench_shaders_files = conformance/bench/copy.fp
EXTRA_DIST += $(bench_shaders_files)
CLEANFILES += conformance/bench/bench_shaders.generated.c
nodist_conformance_libconformance_a_SOURCES += conformance/bench/bench_shaders.generated.c
conformance/bench/bench_shaders.generated.c: $(bench_shaders_files)
	$(EMBED) bench_shaders $^
