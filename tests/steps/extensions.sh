#!/bin/bash
# A port records the extensions that it needs. The runner and the emitted code check for them.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

source=$SOURCE_DIR/tests/steps/pipelines/extended.yaml
without() { MESA_EXTENSION_OVERRIDE=-$1 "${@:2}"; }

expect 2 glstep migrate "$source" --to gles2 -o es
says '--extensions GL_EXT_float_blend'
expect 2 glstep migrate "$source" --to glsc2 --extensions OES_texture_float -o es
says 'glsc2 cannot have GL_OES_texture_float'
expect 2 glstep migrate "$source" --to gles2 --profile mali-400 --extensions EXT_float_blend -o es
says 'does not list'

expect 0 glstep migrate "$source" --to gles2 --extensions all -o es
never_says 'pack'
never_says 'to within'
for name in OES_rgb8_rgba8 OES_texture_float_linear EXT_color_buffer_float EXT_float_blend \
    EXT_draw_buffers OES_texture_3D OES_texture_npot OES_depth_texture EXT_frag_depth EXT_blend_minmax; do
    grep -q "GL_$name" es/pipeline.yaml || fail "GL_$name is not recorded"
done
expect 3 without GL_EXT_float_blend glstep run es -o result
says 'needs GL_EXT_float_blend, which'

cp -r es unnamed
sed -i 's/GL_EXT_blend_minmax/GL_OES_depth24/' unnamed/pipeline.yaml
expect 2 glstep run unnamed --level gles2 -o result
says 'Or use GL_EXT_blend_minmax'

expect 0 glstep emit es -o port
grep -q 'must have GL_OES_rgb8_rgba8' port/README.md || fail 'the README does not name the needs'
MAKEFLAGS='' expect 0 make -s -j2 -C port check CFLAGS='-std=c11 -Wall -Wextra -Wpedantic -Werror' LDFLAGS=
says 'The self-test passed'
expect 3 without GL_EXT_float_blend port/selftest
says 'GL_EXT_float_blend: the driver lacks this extension'

# A target that the driver cannot draw to is found at set-up.
sed -i '/label = "sum"/s/GL_RGBA32F_EXT/GL_LUMINANCE/; /label = "sum"/,+1s/format = GL_RGBA/format = GL_LUMINANCE/' port/tables.h
MAKEFLAGS='' expect 0 make -s -C port CFLAGS= LDFLAGS=
expect 3 port/selftest
says 'sum: the driver cannot draw there'

# With float targets and draw buffers, the ported FFT takes gl20's own draws.
expect 0 glstep bench --size 64 --runs 1 --level gl20 --extensions all --json speed.json
python3 -c '
import json
own, ported = json.load(open("speed.json"))["results"]
assert (ported["level"], ported["ported_from"], ported["draws"]) == ("gles2", "gl20", own["draws"])'
