#!/bin/bash
# translate uses an extension only when told to, and the comparison exercises what it adds.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# translates NAME EXTENSION: only with the extension, which the result requires.
translates() {
    expect 2 glstep translate --to gles2 "$1.frag"
    says "--extensions $2"
    expect 0 glstep translate --to gles2 --extensions "$2" --verify -o es/ "$1.frag"
    says 'verified'
    says "the GPU must have $2"
    grep -q "^#extension $2 : require" "es/$1.frag" || fail "es/$1.frag does not require $2"
}

# catches NAME SED: a fault planted in the translation.
catches() {
    sed -E "$2" "es/$1.frag" >wrong.frag
    ! cmp -s wrong.frag "es/$1.frag" || fail "'$2' changes nothing"
    expect 1 glstep equiv "$1.frag" wrong.frag
}

cat >smoke.frag <<'EOF'
uniform sampler3D density;
varying vec4 ray;
void main() { gl_FragColor = texture3D(density, ray.xyz) * texture3DProj(density, ray, 1.0).a; }
EOF
translates smoke GL_OES_texture_3D
catches smoke 's/ray\.xyz/ray.xyw/'

cat >lamp.frag <<'EOF'
uniform sampler2DShadow sun;
uniform sampler1DShadow strip;
varying vec4 seen;
void main() { gl_FragColor = shadow2DProj(sun, seen) + 0.25 * shadow1D(strip, seen.wyx).g; }
EOF
translates lamp GL_EXT_shadow_samplers
catches lamp 's/\), 1\.0\)/), 0.0)/'
catches lamp 's/0\.5, position\.z/0.5, position.y/'

cat >ball.frag <<'EOF'
varying vec3 at;
void main() { gl_FragDepth = 0.5 + 0.25 * sin(at.z); gl_FragColor = at.xyzz; }
EOF
translates ball GL_EXT_frag_depth
catches ball 's/0\.25/0.26/'

# These two need no option: one is split without it, and the other is assumed.
cat >layers.frag <<'EOF'
varying vec4 v;
void main()
{
    for (int i = 0; i < 3; i++)
        gl_FragData[i] = v * float(i + 1);
    if (v.x > 0.0)
        gl_FragData[1] += gl_FragData[2].wzyx;
}
EOF
expect 0 glstep translate --to gles2 --extensions EXT_draw_buffers --verify -o es/layers.frag layers.frag
says 'the same bits'
catches layers 's/FragData\[2\] = frag_data\[2\]/FragData[2] = frag_data[0]/'
expect 0 glstep translate --to gles2 --extensions NV_draw_buffers layers.frag
says '#extension GL_NV_draw_buffers : require'

cat >blur.frag <<'EOF'
#extension GL_ARB_shader_texture_lod : require
uniform sampler2D image;
varying vec3 at;
void main() { gl_FragColor = texture2DLod(image, at.xy, at.z); }
EOF
expect 0 glstep translate --to gles2 --extensions all --verify -o es/ blur.frag
says 'the GPU must have GL_EXT_shader_texture_lod'
catches blur 's/at\.z/at.z + 1.0/'

# A second reader of GLSL ES takes what the driver may be unable to.
for name in lamp blur; do expect 0 glslangValidator "es/$name.frag"; done

sed 's/sampler2D/sampler3D/; s/2DLod(image, at.xy/3DLod(image, at/' blur.frag >deep.frag
expect 2 glstep translate --to gles2 --extensions all deep.frag
says 'no extension of OpenGL ES 2.0 lets texture3DLod() choose a level'
expect 2 glstep translate --to gles2 --extensions OES_texture_3d smoke.frag
says "did you mean 'GL_OES_texture_3D'?"
expect 2 glstep translate --to gl20 --extensions all smoke.frag
says 'is for gles2 and glsc2'

printf '#extension GL_EXT_gpu_shader4 : enable\nvoid main() { unsigned int n; }\n' >later.frag
expect 2 glstep translate --to gles2 later.frag
says 'enables GL_EXT_gpu_shader4, which glstep does not know'
