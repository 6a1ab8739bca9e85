#!/bin/bash
# Several files in one call, two stages in one file, and translate --profile.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

cat >star.vert <<'EOF'
#version 120
uniform float size;
invariant varying float flat;
void main()
{
    float flat_ = size * 0.5;
    flat = flat_;
    gl_PointSize = size;
    gl_Position = gl_Vertex;
}
EOF
cat >star.frag <<'EOF'
#version 120
uniform float size;
varying float flat;
float glow(vec2 at);
void main() { gl_FragColor = vec4(glow(gl_TexCoord[1].xy) * flat, size, 0, 1); }
EOF
printf '#version 120\nfloat glow(vec2 at) { return at.x - at.y; }\n' >glow.frag

# The pair links, though only one stage has gl_TexCoord[1], `invariant` and the name flat_.
expect 0 glstep translate --to gles2 --verify -o es star.vert star.frag glow.frag
says 'star.vert and star.frag: the driver links them'
says 'reads gl_TexCoord[1], which star.vert never writes; if GL_COORD_REPLACE'
never_says 'as glstep reads it'
expect 0 glstep equiv --old-part glow.frag --pair flat=flat_2 star.frag es/star.frag
expect 2 glstep translate --to gles2 star.frag
says "'glow' is declared, but never defined"

# For a GPU with no highp, the uniform that both have must be mediump in both.
expect 0 glstep translate --profile mali-400 --verify star.vert star.frag glow.frag
says 'precision mediump float;'
says 'uniform mediump float size;'
says 'the driver links them'
echo 'uniform vec4 u[17]; void main() { gl_FragColor = u[0] + u[16]; }' >many.frag
expect 2 glstep translate --profile es2-minimum many.frag
says 'many.frag:1:'
echo 'void main() { gl_FragColor = vec4(dFdx(gl_Color.x)); }' >slope.frag
printf 'uniform sampler3D s; void main() { gl_FragColor = texture3D(s, gl_Color.xyz); }' >solid.frag
glstep info --profile here.yaml
expect 0 glstep translate --profile here.yaml solid.frag
says 'GL_OES_texture_3D'
for file in solid.frag slope.frag; do
    expect 2 glstep translate --profile es2-minimum $file
    says 'GL_OES_'
done

# A pair that could never link is refused, and nothing is written.
for fault in 's/float flat/vec2 flat/; s/\* flat/* flat.x/' 's/flat/level/' 's/float size/int size/'; do
    sed "$fault" star.frag >bad.frag
    expect 2 glstep translate --to gl20 -o bad star.vert bad.frag glow.frag
    says 'the pair does not link'
    [ ! -e bad ] || fail 'a pair that does not link was written'
done

# GLSL ES has no initialisers, so only the originals can show that two disagree.
printf '#version 120\nuniform float k = 2.0;\nvoid main() { gl_Position = k * gl_Vertex; }\n' >first.vert
sed 's/gl_Position = .*;/gl_FragColor = vec4(k);/' first.vert >first.frag
expect 0 glstep translate --to gles2 first.vert first.frag
sed -i 's/2\.0/3.0/' first.frag
expect 2 glstep translate --to gles2 first.vert first.frag
says "the uniform 'k' has another initialiser at first.vert:2"

# The driver has the last word: it links no varying that is declared and never written.
echo 'varying float v; void main() { gl_Position = gl_Vertex; }' >idle.vert
echo 'varying float v; void main() { gl_FragColor = vec4(v); }' >idle.frag
expect 2 glstep translate --to gl20 --verify idle.vert idle.frag
says 'reads v, which idle.vert never writes'
says 'does not link'

# A part with no #version goes on from the one before it, and a part with no stage serves both.
echo '#define SCALE 0.75' >scale.glsl
echo 'void main() { gl_Position = gl_Vertex * SCALE; }' >a.vert
echo 'void main() { gl_FragColor = vec4(SCALE); }' >a.frag
cp a.frag b.frag
expect 0 glstep translate --to gl20 -o batch scale.glsl a.vert b.frag a.frag
expect 0 grep -c 'SCALE 0.75' batch/{a.vert,a.frag,b.frag}
never_says ':0'

# Both stages in one file, in each of the usual ways.
vertex='void main() { v = gl_Normal; gl_Position = gl_Vertex; }'
fragment='void main() { gl_FragColor = v.xyzz; }'
mkdir want
printf 'varying vec3 v;\n%s\n' "$vertex" >want/two.vert
printf 'varying vec3 v;\n%s\n' "$fragment" >want/two.frag
glstep translate --to gl20 -o want/out want/two.{vert,frag}
for form in '#if defined(VERTEX)|#elif defined(FRAGMENT)|#endif' '#ifdef COMPILING_VS|#else|#endif' \
    '#shader vertex|#shader fragment|' '[Vertex_Shader]|[Pixel_Shader]|' '// Vertex shader|// Fragment shader|'; do
    IFS='|' read -r first second last <<<"$form"
    printf '%s\n' 'varying vec3 v;' "$first" "$vertex" "$second" "$fragment" "$last" >two.glsl
    expect 0 glstep translate --to gl20 -o got two.glsl
    expect 0 diff -r want/out got
done
sed -i 's/xyzz/xyzq/' two.glsl
expect 2 glstep translate --to gl20 two.glsl
says 'two.glsl:5:'
printf '%s\n' '#version 120' 'varying vec3 v;' '#ifdef VERTEX' "$vertex" '#endif' '#ifdef FRAGMENT' "$fragment" '#endif' >two.glsl
expect 0 glstep translate --to gles2 --verify two.glsl
says 'the driver links them'
sed 's/#ifdef FRAGMENT/#ifndef VERTEX/' two.glsl >one.frag
expect 0 glstep translate --to gl20 -o only.frag one.frag
for choice in -DFRAGMENT --stage=fragment; do
    expect 0 glstep translate --to gl20 $choice two.glsl
    says 'gl_FragColor'
    never_says 'gl_Position'
done
