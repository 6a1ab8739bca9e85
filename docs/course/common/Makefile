# Builds main.c for one level: gl13, gl20, gles2 or glsc2. From gles2 on, the level's library has
# none of the old calls, so the linker finds those that are left.
LEVEL = gl13

# -g lets glstep name the line of a wrong draw.
CFLAGS = -g -Wall -Wextra

FLAGS_gl13 = -lEGL -lGL
FLAGS_gl20 = -lEGL -lGL
FLAGS_gles2 = -lEGL -lGLESv2
FLAGS_glsc2 = $(shell pkg-config --cflags --libs glstep-sc2) \
	-Wl,-rpath,$(shell pkg-config --variable=libdir glstep-sc2)

main: main.c $(wildcard *.h) Makefile
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ main.c $(FLAGS_$(LEVEL)) -lm

# Each NAME.glsb that main.c names is made of quad.vert, and of NAME.frag behind packed.glsl.
# awk leaves out their byte order marks.
ifeq ($(LEVEL),glsc2)
main: $(shell grep -o '[[:alnum:]_-]\+\.glsb' main.c)
endif
%.glsb: quad.vert $(wildcard packed.glsl) %.frag
	awk '{ sub(/^\357\273\277/, "") } 1' $(wildcard packed.glsl) $*.frag >$*.whole.frag
	glstep compile quad.vert $*.whole.frag -o $@
