#!/usr/bin/env bash
# Hand ports to ES 2.0 and SC 2.0: float extensions, program binaries, the layer, and children.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY
export XDG_CACHE_HOME=$PWD/cache

cat >blend.vert <<'END'
attribute vec2 corner;
varying vec2 at;
void main() { at = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }
END
cat >blend.frag <<'END'
precision mediump float;
uniform sampler2D old;
uniform float weight;
varying vec2 at;
void main() { gl_FragColor = mix(texture2D(old, at), texture2D(old, at.yx), weight); }
END
cp "$SOURCE_DIR/tests/capture/ports.c" .
cc -g ports.c -o es -lEGL -lGLESv2
expect 0 ./es plain
result=$output

# The user's own names
line_of() { echo "ports.c:$(grep -nF -m1 "$1" ports.c | cut -d: -f1)"; }
draw="$(line_of 'the draw'), from $(line_of 'the pass')"
expect 0 glstep capture -o labels -- ./es labels
never_says constant
expect 0 cat labels/pipeline.yaml
says "$draw"
says "$(line_of glTexSubImage2D)"
says "$(line_of glReadnPixels)"
says 'old_values:'
says 'new_values:'
cmp blend.frag labels/blend.frag
expect 0 glstep migrate labels --to glsc2 -o migrated
grep -qF "$draw" migrated/pipeline.yaml || fail 'a step lost the line'
expect 0 glstep capture -o blank -- ./es blank
says 'the golden of output1 is constant'

# Floats replay at gl20, with the rounding of mediump. The ES levels still refuse them.
expect 0 glstep capture -o floats -- ./es floats
says 'uses more than gles2 has: float textures'
says 'At gl20 it reproduces'
expect 2 glstep run floats --level gles2 -o refused
says 'gles2 has no float textures'
mkdir precise
sed 's/mediump float;/highp float; precision highp sampler2D;/' blend.frag >precise/blend.frag
cp blend.vert precise
expect 0 env -C precise glstep capture -o old -- ../es floats
expect 0 glstep migrate precise/old --to glsc2 -o precise/new

# GLEW finds its functions through GLX, also under EGL.
cc -DWITH_GLEW ports.c -o glew -lEGL -lGLEW -lGL
mkdir desktop
grep -v precision blend.frag >desktop/blend.frag
cp blend.vert desktop
expect 0 env -C desktop glstep capture -o old -- ../glew plain
says '1 draw kept'

# A binary that the program saved: in this run, in an earlier one, or unseen
expect 0 glstep capture -o saved -- ./es save
says 'At glsc2 it reproduces'
expect 0 glstep capture -o loaded -- ./es load
cmp blend.frag loaded/program1.frag
rm -r cache/glstep
expect 2 glstep capture -o refused -- ./es load
says "$result"
says '(glProgramBinary): glstep does not know which shaders this binary was made from'
expect 0 glstep capture -o compiled -- ./es cached
says 'so that it compiled its shaders'

# A container: its shaders are in the cache, or else beside it
expect 0 glstep compile blend.vert blend.frag -o blend.glsb
mkdir -p alone/shaders
cp es blend.glsb alone
cd alone
expect 0 glstep capture -o ../cached -- ./es container
says 'At glsc2 it reproduces'
rm -r ../cache/glstep
cp ../blend.vert ../blend.frag shaders
expect 0 glstep capture -o ../beside --trace beside.trace -- ./es container
expect 0 glstep import beside.trace -o ../imported
rm -r ../cache/glstep
echo '// edited' >>shaders/blend.frag
expect 2 glstep capture -o refused -- ./es container
says 'does not know which shaders'
cd ..

# The layer. A sanitizer's library would have to come before it.
if [ "$(sanitizer_flag)" = -fno-sanitize=all ]; then
    mkdir 'the layer'
    cp -P "$BUILD_DIR"/.libs/libglstep-sc2.so* 'the layer'
    cc -g -DON_LAYER -I"$SOURCE_DIR/glsc2/layer/include" ports.c -o sc \
        -L'the layer' -Wl,-rpath,"$PWD/the layer" -lglstep-sc2 -lEGL
    expect 0 glstep capture -o layer -- ./sc plain
    says "$result"
    says 'At glsc2 it reproduces'
    expect 2 glstep capture -o refused -- ./sc forbidden
    says 'glEnable'
    says "The call is at $(line_of GL_TEXTURE_2D\))"
    grep -qF "$draw" layer/pipeline.yaml || fail 'the draw on the layer has no line'
    says 'on the SC layer'
fi

# glstep's own port, far from the cache that it was made with
expect 0 glstep emit beside --level glsc2 -o port
env -u MAKEFLAGS make -s -C port CFLAGS=-O0
rm -r cache/glstep
expect 0 glstep capture -o emitted -- port/selftest
says 'The self-test passed'
says 'At glsc2 it reproduces'

expect 0 glstep capture -o children -- ./es children
says 'Only the first was captured'
never_says output2
[ ! -e es.trace ] || fail 'a child left a trace behind'
