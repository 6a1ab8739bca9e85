#!/bin/bash
# -D, -I and #include, and the language of a shader that has conditionals.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

mkdir -p 'pack/lib dir' more
cat >'pack/lib dir/tone.glsl' <<'EOF'
#ifndef TONE
#define TONE
#include "../gain.glsl"
float tone(float x)
{
    return x * GAIN;
}
#endif
EOF
printf '#pragma once\r\n#include "lib dir\\tone.glsl"\r\n#ifndef GAIN\r\n#define GAIN 3.0\r\n#endif' >pack/gain.glsl
echo 'uniform vec4 tint; // from the host' >more/tint.glsl
cat >pack/sky.frag <<'EOF'
#version 120
#extension GL_ARB_shading_language_include : require
#include "/lib dir/tone.glsl"
#include <tint.glsl>
#include "gain.glsl"
#ifdef NEVER
#include "absent.glsl"
#endif
void main()
{
#if HAZE > 1
    gl_FragColor = tint + tone(gl_Color.x);
#else
    gl_FragColor = tint;
#endif
}
EOF

# The driver gets the same text, and does its own preprocessing.
expect 0 glstep translate --to gles2 --verify -I more -D HAZE=2 -DGAIN=5.0 pack/sky.frag
says 'verified: the same bits'
never_says 'as glstep reads it'
says '#define GAIN 5.0'
says '// from the host'
says '3 conditional branches are left out'
says '#ifndef GAIN (pack/lib dir/../gain.glsl:3), #ifdef NEVER (pack/sky.frag:6), #else (pack/sky.frag:13)'
expect 2 glstep translate --to gl20 pack/sky.frag
says "pack/sky.frag:4:10: there is no file 'tint.glsl'"
expect 2 glstep translate --to gl20 -I more -o more/tint.glsl pack/sky.frag
says 'would replace it'
expect 2 glstep translate --to gl20 -I nowhere pack/sky.frag
says '-I takes a folder'
expect 2 glstep translate --to gl20 -D 2X pack/sky.frag
says '-D takes NAME'

# A difference, and an error, are shown in the file that has them.
echo 'uniform vec4 tint; void main() { gl_FragColor = tint + gl_Color.x * 4.0; }' >port.frag
expect 1 glstep equiv -I more -D HAZE=2 pack/sky.frag port.frag
says 'lib dir/tone.glsl:6 gives'
says 'return x * GAIN;'
expect 2 glstep translate --to gl20 -I more -D GAIN=true pack/sky.frag
says 'lib dir/tone.glsl:6:'
says '    return x * GAIN;'

# Includes that never end, or that multiply, are refused.
printf '#include "b.glsl"' >a.frag
printf '#include "a.frag"' >b.glsl
expect 2 glstep translate --to gl20 a.frag
says 'go in a circle: a.frag includes b.glsl includes a.frag'
for i in {1..70}; do echo "#include \"deep$((i + 1)).frag\"" >"deep$i.frag"; done
expect 2 glstep translate --to gl20 deep1.frag
says 'nested more than 64 deep'
head -c 1000000 /dev/zero | tr '\0' ' ' >wide.glsl
for i in {1..20}; do echo '#include "wide.glsl"'; done >wide.frag
expect 2 glstep translate --to gl20 wide.frag
says 'more than 16777216 bytes'
echo '#include "/dev/zero"' >device.frag
expect 2 glstep translate --to gl20 device.frag
says 'there is no file'
echo '#endif' >closes.glsl
printf '#if 1\n#include "closes.glsl"\n' >opens.frag
expect 2 glstep translate --to gl20 opens.frag
says 'closes.glsl:1:2: this #endif has no #if'

# A precision that the preprocessor leaves out says nothing of the language.
cat >both.frag <<'EOF'
#if defined(GL_ES) || defined(PHONE)
precision mediump float;
const float steps = 4.0;
#else
const float steps = 16.0;
#endif
void main() { gl_FragColor = vec4(steps); }
EOF
expect 0 glstep translate --to gles2 both.frag
says 'steps = 16.0'
says 'precision highp float'
for macro in GL_ES PHONE; do
    expect 0 glstep translate --to gles2 -D $macro both.frag
    says 'steps = 4.0'
    says 'precision mediump float'
done
printf '#ifdef GL_ES\nprecision highp float;\n#endif\nvarying lowp vec4 c;\nvoid main() { gl_FragColor = c; }' >es.frag
expect 0 glstep translate --to gles2 es.frag
says 'varying lowp vec4 c'
printf '#ifndef GL_ES\n#error ES only\n#endif\nvoid main() { gl_Position = vec4(1.0); }' >es.vert
expect 0 glstep translate --to gles2 es.vert

# A file that nothing is left of is no shader.
printf '#ifdef DAY\nvoid main() { gl_FragColor = vec4(1.0); }\n#elif NIGHT\nvoid main() {}\n#endif\n' >time.glsl
for level in gl20 gles2; do
    expect 2 glstep translate --to $level time.glsl
    says 'empty after preprocessing'
    says 'It tests DAY, NIGHT.'
done
