#!/bin/bash
# glstep translate, as a user runs it. glslangValidator judges all that it writes.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

glslangValidator -c | sed -E 's/^(nonInductive|while|doWhile|general)([A-Za-z]*) 1/\1\2 0/' >appendix-a.conf
mkdir 'my shaders'
sed 's/$/\r/' "$SOURCE_DIR/tests/fuzz/seeds/arb/pair.vfp" >'my shaders/pair.vfp'
cp "$SOURCE_DIR/tests/fuzz/seeds/arb/targets.fp" .

# A file with two programs gives a pair that links, and whose parameters stay apart.
expect 0 glstep translate --to gl20 --verify -o desktop 'my shaders/pair.vfp'
says 'pair.vert: verified'
says 'pair.frag: verified: the same bits'
expect 0 glslangValidator -l desktop/pair.vert desktop/pair.frag
expect 0 cat desktop/pair.vert desktop/pair.frag
says 'uniform vec4 vertex_local[16];'
says 'uniform vec4 local[1];'
says '// the skin'
expect 0 glstep translate --to gles2 --verify -o es 'my shaders/pair.vfp'
expect 0 glslangValidator -l appendix-a.conf es/pair.vert es/pair.frag
expect 0 glstep equiv 'my shaders/pair.vfp' es/pair.frag
expect 2 glstep translate --to gl20 -o one.frag 'my shaders/pair.vfp'
says 'gives 2 shaders'

# Rectangle textures and several targets.
expect 0 glstep translate --to gles2 --verify -o parts targets.fp
expect 0 glslangValidator appendix-a.conf parts/targets_target{0,1,2}.frag
expect 0 glstep translate --to gl20 -o targets.frag targets.fp
expect 0 glslangValidator targets.frag
expect 0 glstep translate --to gl20 targets.fp
[ "$output" = "$(cat targets.frag)" ] || fail 'the file and standard output differ'
expect 2 glstep translate --to gles2 -o targets.frag --stage vertex targets.fp
says 'holds no vertex program'

# GLSL, with a loop that needs a bound. A bound that is too low fails, and nothing is written.
cat >sum.frag <<'EOF'
uniform sampler2DRect texture;
uniform int taps;
void main()
{
    vec4 sum = vec4(0.0f);
    for (int i = 0; i < taps; i++)
        sum += texture2DRect(texture, gl_TexCoord[0].xy + vec2(i, 0));
    gl_FragColor = sum;
}
EOF
expect 2 glstep translate --to gles2 sum.frag
says 'sum.frag:6:5:'
expect 1 glstep translate --to gles2 --loop-limit 1 --verify -o short.frag sum.frag
says 'differs from the original'
[ ! -e short.frag ] || fail 'a translation that differs was written'
expect 0 glstep translate --to gles2 --loop-limit 4 --verify -o long.frag sum.frag
says 'verified while taps <= 4'
expect 0 glslangValidator appendix-a.conf long.frag
expect 2 glstep translate --to gl20 -o . sum.frag
says 'would replace it'

# With no tolerance, nothing at a tie or an edge is excused.
for body in 'SGE o, a, b' 'SLT o, a, 0.3' 'SLT o.x, a, b' 'CMP o, a, b, -b' 'KIL a; MOV o, b' 'LIT o, a' \
    'RSQ o, a.y' 'LRP o, a, b, 2' 'DPH o, a, b' 'FRC_SAT o, a' 'TXP o, a, texture, 2D' \
    'TEMP t; XPD t, a, b; SUB t, t.w, a; KIL t; MOV o, b'; do
    echo "!!ARBfp1.0 ATTRIB a = fragment.texcoord[0]; ATTRIB b = fragment.texcoord[1];
        OUTPUT o = result.color; $body; END" >exact.fp
    expect 0 glstep translate --to gl20 --verify --tolerance 0 exact.fp
    says 'the same bits'
done

# A projected coordinate has no minus, which NVIDIA's GLSL would get wrong.
echo '!!ARBfp1.0 TXP result.color, -fragment.texcoord, texture, 2D; END' >minus.fp
expect 0 glstep translate --to gl20 --verify minus.fp
says 'texture2DProj(texture0, gl_TexCoord[0])'
echo '!!ARBfp1.0 TEMP t; MOV t, fragment.texcoord; TXP result.color, -t, texture, 2D; END' >minus.fp
expect 0 glstep translate --to gl20 --verify minus.fp
says 'texture2DProj(texture0, t)'
# On a computed value the minus stays: here the quotient is on a texel's edge, and rounding shows.
echo '!!ARBfp1.0 TEMP t; RSQ t, fragment.texcoord.x; TXP result.color, -t, texture, 2D; END' >edge.fp
expect 0 glstep translate --to gl20 --verify --tolerance 0 edge.fp
says 'texture2DProj(texture0, -t)'

# In GLSL ES the size of a point is mediump. That is said, and no more than that is allowed for.
echo '!!ARBvp1.0 MOV result.position, vertex.position; MOV result.pointsize, 0.1; END' >point.vp
expect 0 glstep translate --to gles2 --verify -o point.vert point.vp
says 'gl_PointSize is mediump'
sed -i 's/0\.1/0.1002/' point.vert
expect 1 glstep equiv point.vp point.vert

# An array of constants and parameters, as Cg writes it, is not copied. One of constants is.
echo '!!ARBvp1.0 PARAM c[97] = {{3, 0, 1, 0}, program.local[1..96]}; TEMP t; ADDRESS a;
    PARAM d[] = {{1}, {2}, state.fog.color}; MUL t, vertex.attrib[7], c[0].x; ARL a.x, t.x;
    DP4 result.position, c[a.x + 1], vertex.position; MOV result.color, d[a.x]; END' >skin.vp
expect 0 glstep translate --to gles2 --verify -o skin.vert skin.vp
says 'the same bits'
expect 0 glslangValidator appendix-a.conf skin.vert
expect 0 cat skin.vert
says 'return local[index];'
never_says 'vec4 c['
says 'vec4 d[3];'

# Drivers differ on fog with draw buffers. What is left out for that is named.
echo '!!ARBfp1.0 OPTION ARB_fog_exp; OPTION ARB_draw_buffers; MOV result.color[0], fragment.texcoord;
    MOV result.color[1], fragment.texcoord; END' >fog.fp
expect 0 glstep translate --to gl20 --verify fog.fp
says 'the same bits'
says 'result.color is undefined, and is not compared'

# Mesa defines this macro and glstep does not. That shows rarely, but is no rounding.
cat >misread.frag <<'END'
varying vec4 v;
void main()
{
    gl_FragColor = v;
#ifdef GL_ARB_shader_bit_encoding
    if (v.x > 8.0 && v.y > 0.0) gl_FragColor.x = 8.0;
#endif
}
END
expect 1 glstep translate --to gl20 --verify misread.frag

# With several targets, the vertex shader gives a value to what any one of the parts reads.
echo '!!ARBvp1.0 MOV result.position, vertex.position; MOV result.texcoord[0], vertex.color; END
    !!ARBfp1.0 OPTION ARB_draw_buffers; MOV result.color[0], fragment.texcoord[0];
    MOV result.color[1], fragment.texcoord[1]; END' >unwritten.vfp
expect 0 glstep translate --to gles2 -o unwritten unwritten.vfp
expect 0 cat unwritten/unwritten.vert
says 'v_texcoord1 = vec4(0.0, 0.0, 0.0, 1.0);'

# Bad input.
printf '!!ARBfp1.0\nMOV result.color, nothing;\nEND\n' >bad.fp
expect 2 glstep translate --to gl20 bad.fp
says "bad.fp:2:19: 'nothing' is not declared"
says $'\n                      ^'
printf '!!ARBfp1.0\nMOV result.depth, 1;\nEND\n' >depth.fp
expect 2 glstep translate --to gles2 depth.fp
says 'depth.fp:2:1:'
expect 2 glstep translate --to gl13 depth.fp
expect 3 glstep translate --to gl20 --verify --runner 'gl20=exit 1' depth.fp
printf '!!ARBfp1.0\nMOV result.color, 1;\nEND\n' >white.fp
expect 0 glstep translate --to gles2 --verify --runner 'gles2=exit 1' white.fp
says 'the gles2 runner is not used: shaders are compared at gl20 only'

# Random programs go to gles2 too. These hold a projected 1D look-up with mipmaps and a w of 0.
expect 0 "$BUILD_DIR/test-random-arb" 50 2200 gles2
# This one has a dot product with a common factor, which Mesa takes out in one language only.
expect 0 "$BUILD_DIR/test-random-arb" 1 23890
