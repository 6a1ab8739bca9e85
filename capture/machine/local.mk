capture_libcapture_a_SOURCES += capture/machine/arb_programs.c capture/machine/arguments.c \
	capture/machine/attrib_stack.c capture/machine/bindings.c capture/machine/calls.h \
	capture/machine/contexts.c capture/machine/draws.c capture/machine/fragments.c \
	capture/machine/gl_state.h capture/machine/glsl_programs.c capture/machine/inert.c \
	capture/machine/lighting.c capture/machine/lists.c capture/machine/machine.c \
	capture/machine/machine.h capture/machine/matrices.c capture/machine/stage.c \
	capture/machine/names.c capture/machine/obstacles.c capture/machine/settings.c \
	capture/machine/stage.h capture/machine/switches.c capture/machine/pixels/copies.c \
	capture/machine/pixels/framebuffers.c capture/machine/pixels/images.c \
	capture/machine/pixels/luminance.c capture/machine/pixels/reads.c \
	capture/machine/pixels/frames.c capture/machine/pixels/accumulation.c \
	capture/machine/pixels/filters.c capture/machine/pixels/raster_position.c \
	capture/machine/pixels/rectangles.c capture/machine/vertices/evaluators.c \
	capture/machine/pixels/textures.c capture/machine/pixels/uploads.c \
	capture/machine/vertices/arrays.c capture/machine/vertices/buffers.c \
	capture/machine/vertices/geometries.c capture/machine/vertices/immediate.c \
	capture/machine/vertices/pointers.c
capture_libcapture_a_SOURCES += capture/machine/shading/environments.c \
	capture/machine/shading/materials.c capture/machine/shading/raster.c
capture_libcapture_a_SOURCES += capture/machine/pixels/conversions.c \
	capture/machine/pixels/stencils.c
