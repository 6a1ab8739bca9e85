# What ships with a port. glstep holds it as text (migrate/emit/ship/).
runtime_files = runtime/api.h runtime/linkage.h runtime/base.c runtime/base.h
runtime_files += runtime/copy.c runtime/copy.h runtime/copy.vert runtime/copy.frag
runtime_files += runtime/desktop.c runtime/desktop.h runtime/lend.c runtime/lend.h
runtime_files += runtime/matrix.c runtime/matrix.h runtime/pass.c runtime/pass.h
runtime_files += runtime/program.c runtime/program.h runtime/state.c runtime/state.h
runtime_files += runtime/surface.c runtime/surface.h runtime/texels.c runtime/texels.h
runtime_files += runtime/texture.c runtime/texture.h runtime/transfer.c runtime/transfer.h
runtime_files += runtime/desktop_pass.c runtime/desktop_pass.h runtime/mesh.c runtime/mesh.h
runtime_files += runtime/watch.c runtime/watch.h
EXTRA_DIST += $(runtime_files)
