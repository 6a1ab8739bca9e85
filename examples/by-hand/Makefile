# One program at four levels: see docs/by-hand.md.
# -g lets glstep name the line of a wrong draw.
CFLAGS = -g -Wall -Wextra
SC_CFLAGS = $(shell pkg-config --cflags glstep-sc2)
SC_LIBS = $(shell pkg-config --libs glstep-sc2)

all: gl13 gl20 gles2 glsc2

gl13 gl20: LDLIBS = -lGLEW -lglut -lGL
gles2: LDLIBS = -lEGL -lGLESv2
glsc2: CPPFLAGS = $(SC_CFLAGS)
glsc2: LDLIBS = $(SC_LIBS)
glsc2: blur.glsb sharpen.glsb

%: %.c $(wildcard *.h)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

%.glsb: quad.vert packed.glsl %.frag
	cat packed.glsl $*.frag >$*.whole.frag
	glstep compile quad.vert $*.whole.frag -o $@

clean:
	rm -f gl13 gl20 gles2 glsc2 *.glsb *.whole.frag

.PHONY: all clean
