# liblayer is whatever gives glsc2/ its SC calls: the layer, or a vendor's library (--with-sc).
noinst_LTLIBRARIES += glsc2/layer/liblayer.la
glsc2_layer_liblayer_la_SOURCES =
glsc2_layer_liblayer_la_LIBADD = $(SC_LIBS)

if SC_LAYER
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/layer.h glsc2/layer/shared_calls.h
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/rules.c glsc2/layer/rules.h glsc2/layer/errors.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/driver.c glsc2/layer/context.c glsc2/layer/objects.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/buffers.c glsc2/layer/vertices.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/draws.c glsc2/layer/warnings.c glsc2/layer/formats.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/renderbuffers.c glsc2/layer/depth_stencil.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/textures.c glsc2/layer/framebuffers.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/programs.c glsc2/layer/uniforms.c
glsc2_layer_liblayer_la_SOURCES += glsc2/layer/state.c glsc2/layer/queries.c

lib_LTLIBRARIES += libglstep-sc2.la
libglstep_sc2_la_SOURCES =
libglstep_sc2_la_LIBADD = glsc2/layer/liblayer.la core/libcore.la
libglstep_sc2_la_LDFLAGS = -no-undefined -export-symbols-regex '^gl[A-Z]' -Wl,--gc-sections

# In a folder of its own, so that it never hides a vendor's header.
sc_includedir = $(includedir)/glstep-sc2/GLSC2
sc_include_HEADERS = glsc2/layer/include/GLSC2/glsc2.h glsc2/layer/include/GLSC2/glsc2ext.h
pkgconfig_DATA += glstep-sc2.pc
endif
