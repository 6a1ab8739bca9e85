# libcore needs only libc and libm. Every level's library holds it.
noinst_LTLIBRARIES += core/libcore.la
core_libcore_la_LIBADD = -lm
core_libcore_la_SOURCES = core/base/arena.c core/base/arena.h
core_libcore_la_SOURCES += core/base/embedded.c core/base/embedded.h
core_libcore_la_SOURCES += core/base/error.c core/base/error.h
core_libcore_la_SOURCES += core/base/file.c core/base/file.h core/base/path.c
core_libcore_la_SOURCES += core/base/install.c core/base/install.h
core_libcore_la_SOURCES += core/base/map.c core/base/map.h
core_libcore_la_SOURCES += core/base/names.c core/base/names.h
core_libcore_la_SOURCES += core/base/unicode.c core/base/unicode.h
core_libcore_la_SOURCES += core/base/ascii.h core/base/minmax.h
core_libcore_la_SOURCES += core/base/random.h
core_libcore_la_SOURCES += core/base/text.c core/base/text.h
core_libcore_la_SOURCES += core/base/vec.c core/base/vec.h
core_libcore_la_SOURCES += core/array/array.c core/array/array.h core/array/rule.h
core_libcore_la_SOURCES += core/pipeline/maps.c core/pipeline/maps.h
core_libcore_la_SOURCES += core/pipeline/command.h core/pipeline/geometry.h core/pipeline/program.h
core_libcore_la_SOURCES += core/pipeline/pipeline.c core/pipeline/clone.c core/pipeline/walk.c
core_libcore_la_SOURCES += core/gl/attribute.c core/gl/attribute.h core/gl/shader.h
core_libcore_la_SOURCES += core/gl/state.c core/pipeline/texture.c
core_libcore_la_SOURCES += core/pipeline/settings.c core/pipeline/settings.h
core_libcore_la_SOURCES += core/pipeline/shading.c core/pipeline/shading.h
core_libcore_la_SOURCES += core/pipeline/raster.c core/pipeline/raster.h
core_libcore_la_SOURCES += core/formula/formula.c core/formula/formula.h core/formula/bounds.c
core_libcore_la_SOURCES += core/formula/operations.c core/formula/operations.h core/formula/print.c
core_libcore_la_SOURCES += core/pipeline/parameters/trials.c core/pipeline/parameters/trials.h
core_libcore_la_SOURCES += core/pipeline/parameters.h core/pipeline/site.h
core_libcore_la_SOURCES += core/pipeline/parameters/parameters.c core/pipeline/parameters/sites.c
core_libcore_la_SOURCES += core/pipeline/parameters/conditions.c core/pipeline/parameters/values.c
core_libcore_la_SOURCES += core/gl/mat4.c core/gl/mat4.h
core_libcore_la_SOURCES += core/gl/matrix.c core/gl/matrix.h
core_libcore_la_SOURCES += core/pipeline/names.c core/pipeline/names.h core/pipeline/validate.h
core_libcore_la_SOURCES += core/pipeline/validate.c core/pipeline/validate_commands.c
core_libcore_la_SOURCES += core/pipeline/pipeline.h core/gl/state.h core/pipeline/texture.h
core_libcore_la_SOURCES += runtime/gl/bezier.c runtime/gl/primitives.c runtime/gl/values.c
core_libcore_la_SOURCES += core/level/level.h core/level/run.h
core_libcore_la_SOURCES += core/base/hash.h core/base/process.c core/base/process.h

# libfiles holds the file formats and the runner protocol. glstep and the runners link it.
noinst_LTLIBRARIES += core/libfiles.la
core_libfiles_la_LIBADD = $(YAML_LIBS) $(PNG_LIBS)
core_libfiles_la_SOURCES = core/array/array_file.h core/pipeline/pipeline_file.h
core_libfiles_la_SOURCES += core/pipeline/file/conventions.c core/pipeline/file/conventions.h
core_libfiles_la_SOURCES += core/pipeline/file/read.c core/pipeline/file/read_arrays.c
core_libfiles_la_SOURCES += core/pipeline/file/read_commands.c core/pipeline/file/read_draw.c
core_libfiles_la_SOURCES += core/pipeline/file/read_geometry.c core/pipeline/file/read_numbers.c
core_libfiles_la_SOURCES += core/pipeline/file/read_parts.c core/pipeline/file/read_state.c
core_libfiles_la_SOURCES += core/pipeline/file/reader.h core/pipeline/file/write.c
core_libfiles_la_SOURCES += core/pipeline/file/write.h core/pipeline/file/write_commands.c
core_libfiles_la_SOURCES += core/pipeline/file/write_geometry.c core/pipeline/file/write_formulas.c
core_libfiles_la_SOURCES += core/pipeline/file/read_formula.c core/pipeline/file/read_parameters.c
core_libfiles_la_SOURCES += core/pipeline/file/read_desktop_geometry.c
core_libfiles_la_SOURCES += core/pipeline/file/write_desktop_geometry.c
core_libfiles_la_SOURCES += core/pipeline/file/read_units.c core/pipeline/file/write_units.c
core_libfiles_la_SOURCES += core/yaml/document.c core/yaml/document.h core/yaml/getters.c
core_libfiles_la_SOURCES += core/yaml/writer.c core/yaml/writer.h
core_libfiles_la_SOURCES += core/array/rule.c core/array/rule_pictures.c
core_libfiles_la_SOURCES += core/array/array_file.c core/array/formats.h core/array/npy.c
core_libfiles_la_SOURCES += core/array/columns.c core/array/text_line.c core/array/text_line.h core/array/columns_write.c core/array/number.c
core_libfiles_la_SOURCES += core/array/picture.c core/array/picture.h core/array/pnm.c
if DESKTOP
core_libfiles_la_SOURCES += core/array/png.c
else
core_libfiles_la_SOURCES += core/array/png_absent.c
endif

core_libcore_la_SOURCES += core/base/wire.c core/base/wire.h
core_libcore_la_SOURCES += core/level/level.c core/level/device.h
core_libcore_la_SOURCES += core/level/feature.c core/level/feature.h
core_libcore_la_SOURCES += core/gl/extension.c core/gl/extension.h
core_libcore_la_SOURCES += core/level/extensions.c core/level/extensions.h
core_libcore_la_SOURCES += core/level/driver_log.c core/level/driver_log.h
core_libcore_la_SOURCES += core/level/gl_enums.c core/level/gl_enums.h
core_libcore_la_SOURCES += core/pipeline/effects.c core/pipeline/effects.h
core_libcore_la_SOURCES += core/level/texels.c core/level/texels.h
core_libcore_la_SOURCES += runtime/matrix.c runtime/texels.c
core_libcore_la_SOURCES += core/binary/container.c core/binary/container.h
core_libcore_la_SOURCES += core/binary/sources.c core/binary/sources.h
core_libcore_la_SOURCES += core/binary/vendor.c core/binary/vendor.h
core_libcore_la_SOURCES += core/protocol/link.c core/protocol/link.h
core_libcore_la_SOURCES += core/protocol/message.c core/protocol/message.h

# libsession runs a pipeline on any level's device. It needs EGL, and no GL library.
noinst_LTLIBRARIES += core/libsession.la
core_libsession_la_LIBADD = $(EGL_LIBS)
core_libsession_la_SOURCES = core/egl/context.c core/egl/context.h
core_libsession_la_SOURCES += core/egl/borrow.c core/egl/borrow.h
core_libsession_la_SOURCES += core/egl/borrow_fixed.c core/egl/borrow_storage.c core/egl/borrow_state.h
core_libsession_la_SOURCES += core/session/timing.c core/session/timing.h
core_libsession_la_SOURCES += core/session/executor.c core/session/executor.h core/session/request.c
core_libsession_la_SOURCES += core/session/resolve.c core/session/resolve.h
core_libsession_la_SOURCES += core/session/session.c core/session/session.h
core_libsession_la_SOURCES += core/session/binaries.c core/session/binaries.h

noinst_LIBRARIES += core/libserve.a
core_libserve_a_SOURCES = core/session/serve.c core/session/serve.h
RUNNER_LDADD = core/libfiles.la core/libcore.la -lpthread

if DESKTOP
noinst_LTLIBRARIES += core/libdesktop.la
core_libdesktop_la_SOURCES = core/desktop/fixed.c core/desktop/fixed.h
core_libdesktop_la_SOURCES += core/desktop/geometry.c core/desktop/geometry.h
core_libdesktop_la_SOURCES += core/desktop/raster.c core/desktop/raster.h

noinst_LIBRARIES += core/libjson.a
core_libjson_a_SOURCES = core/json/writer.c core/json/writer.h
endif
