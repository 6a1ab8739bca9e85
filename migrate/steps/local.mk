migrate_libmigrate_a_SOURCES += migrate/steps/apply.h migrate/steps/options.c \
	migrate/steps/step.c migrate/steps/step.h migrate/steps/builtins/builtins.c \
	migrate/steps/builtins/fixed_vertex.c migrate/steps/builtins/fixed_vertex.h \
	migrate/steps/builtins/flat_shading.c migrate/steps/builtins/flat_shading.h \
	migrate/steps/builtins/state_uniforms.c migrate/steps/builtins/state_uniforms.h \
	migrate/steps/builtins/varyings.c migrate/steps/builtins/varyings.h migrate/steps/essl/arrays.c \
	migrate/steps/essl/constants.c migrate/steps/essl/depth.c migrate/steps/essl/essl.c migrate/steps/essl/essl.h \
	migrate/steps/essl/frag_coord.c migrate/steps/essl/generate.c migrate/steps/essl/indices.c \
	migrate/steps/essl/loops.c migrate/steps/essl/matrices.c migrate/steps/essl/outputs.c migrate/steps/essl/passes.h \
	migrate/steps/essl/tree.c migrate/steps/essl/trips.c migrate/steps/essl/trips.h \
	migrate/steps/glsl/glsl.c migrate/steps/glsl/glsl.h migrate/steps/normalize/normalize.c \
	migrate/steps/offline/offline.c migrate/steps/pack/pack.c migrate/steps/pack/packing.c \
	migrate/steps/pack/packing.h migrate/steps/pack/shader.c migrate/steps/pack/shader.h \
	migrate/steps/pack/sums.c migrate/steps/pack/sums.h migrate/steps/pack/transfers.c \
	migrate/steps/pack/transfers.h migrate/steps/retained/retained.c migrate/steps/split/split.c \
	migrate/steps/triangles/triangles.c
migrate_libmigrate_a_SOURCES += migrate/steps/builtins/fixed_stages.c \
	migrate/steps/builtins/fixed_stages.h migrate/steps/builtins/lights.c \
	migrate/steps/builtins/vertex_writer.h migrate/steps/clip/clip.c migrate/steps/combine/combine.c \
	migrate/steps/fog/fog.c migrate/steps/lighting/lighting.c migrate/steps/texgen/texgen.c
migrate_libmigrate_a_SOURCES += migrate/steps/bitmaps/bitmaps.c migrate/steps/pixels/pixels.c
migrate_libmigrate_a_SOURCES += migrate/steps/evaluators/evaluators.c
migrate_libmigrate_a_SOURCES += migrate/steps/lines/counts.c migrate/steps/lines/counts.h \
	migrate/steps/lines/lines.c migrate/steps/points/points.c migrate/steps/polygons/outlines.c \
	migrate/steps/polygons/outlines.h migrate/steps/polygons/polygons.c \
	migrate/steps/polygons/stipple.c migrate/steps/polygons/stipple.h
migrate_libmigrate_a_SOURCES += migrate/steps/fuse/cost.c migrate/steps/fuse/cost.h \
	migrate/steps/fuse/cover.c migrate/steps/fuse/cover.h \
	migrate/steps/fuse/kernel.c migrate/steps/fuse/kernel.h \
	migrate/steps/fuse/liveness.c migrate/steps/fuse/liveness.h \
	migrate/steps/fuse/merge.c migrate/steps/fuse/merge.h \
	migrate/steps/fuse/pass.c migrate/steps/fuse/pass.h \
	migrate/steps/fuse/stepping.c migrate/steps/fuse/stepping.h \
	migrate/steps/fuse/taps.c migrate/steps/fuse/taps.h \
	migrate/steps/fuse/track.c migrate/steps/fuse/track.h \
	migrate/steps/fuse/unroll.c migrate/steps/fuse/unroll.h migrate/steps/fuse/fuse.c
migrate_libmigrate_a_SOURCES += migrate/steps/layers/layers.c migrate/steps/logic/logic.c
migrate_libmigrate_a_SOURCES += migrate/steps/all_values.c migrate/steps/pack/colors.c \
	migrate/steps/pack/colors.h
