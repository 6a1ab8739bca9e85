migrate_libmigrate_a_SOURCES += migrate/shared/bindings.c migrate/shared/bindings.h \
	migrate/shared/divide.c migrate/shared/divide.h migrate/shared/drawn_copy.c \
	migrate/shared/drawn_copy.h migrate/shared/edit.c migrate/shared/edit.h \
	migrate/shared/fixed_fragment.c migrate/shared/fixed_fragment.h migrate/shared/gl_state.c \
	migrate/shared/gl_state.h migrate/shared/library.h migrate/shared/outputs.c \
	migrate/shared/outputs.h migrate/shared/report.h \
	migrate/shared/rewrite.c migrate/shared/rewrite.h \
	migrate/shared/rounding.c migrate/shared/rounding.h migrate/shared/sampler_fields.c \
	migrate/shared/sampler_fields.h migrate/shared/samplers.c migrate/shared/samplers.h \
	migrate/shared/sampling.c migrate/shared/sampling.h migrate/shared/slice.c \
	migrate/shared/slice.h migrate/shared/stamps.c migrate/shared/stamps.h \
	migrate/shared/variants.c migrate/shared/variants.h migrate/shared/vertices.c \
	migrate/shared/vertices.h
migrate_libmigrate_a_SOURCES += migrate/shared/raster/peers.c migrate/shared/raster/peers.h \
	migrate/shared/raster/runs.c migrate/shared/raster/runs.h migrate/shared/raster/shaders.c \
	migrate/shared/raster/shaders.h
migrate_libmigrate_a_SOURCES += migrate/shared/sampling/lookups.c migrate/shared/sampling/lookups.h \
	migrate/shared/sampling/move.c migrate/shared/sampling/ruler.c migrate/shared/sampling/ruler.h
migrate_libmigrate_a_SOURCES += migrate/shared/supply.c migrate/shared/supply.h

step_shaders_files = migrate/shared/shaders/codecs.glsl migrate/shared/shaders/coordinates.glsl \
	migrate/shared/shaders/copy.frag migrate/shared/shaders/copy.vert \
	migrate/shared/shaders/environments.glsl migrate/shared/shaders/essl.glsl \
	migrate/shared/shaders/lighting.glsl migrate/shared/shaders/sampling.glsl
step_shaders_files += migrate/shared/shaders/raster.glsl migrate/shared/shaders/fuse.glsl migrate/shared/shaders/loops.glsl
step_shaders_files += migrate/shared/shaders/layers.glsl migrate/shared/shaders/logic.glsl
EXTRA_DIST += $(step_shaders_files)
CLEANFILES += migrate/shared/step_shaders.generated.c
nodist_migrate_libmigrate_a_SOURCES += migrate/shared/step_shaders.generated.c
migrate/shared/step_shaders.generated.c: $(step_shaders_files)
	$(EMBED) step_shaders $^
