#!/bin/bash
# glstep equiv passes honest ports, and finds the faults that ports by hand have.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# compare STATUS ASSEMBLY GLSL [DECLARATIONS [OPTION...]]: a, b and c are inputs, and o the colour.
compare() {
    cat >old.fp <<EOF
!!ARBfp1.0
ATTRIB a = fragment.texcoord[0]; ATTRIB b = fragment.texcoord[1]; ATTRIB c = fragment.texcoord[2];
OUTPUT o = result.color; TEMP t;
$2
END
EOF
    cat >new.frag <<EOF
uniform vec4 local[2]; uniform sampler2D texture0, texture1; ${4:-}
void main() {
    vec4 a = gl_TexCoord[0], b = gl_TexCoord[1], c = gl_TexCoord[2], o = vec4(0.0);
    $3
    gl_FragColor = o;
}
EOF
    expect "$1" glstep equiv "${@:5}" old.fp new.frag
}

# Honest ports: another order, other built-ins, and anything at all where assembly is undefined.
compare 0 'MAD t, a, b, c; MAD o, t, 0.3, a;' 'o = 0.3 * a * b + (c * 0.3 + a);'
says 'only to rounding'
compare 0 'DP3 t, a, a; RSQ t.x, t.x; MUL o, t.x, t.y;' 'o = vec4(length(a.xyz));'
compare 0 'XPD o, a, b;' 'o = vec4(cross(a.xyz, b.xyz), 7.0);'
says 'the same bits'
compare 0 'LIT o.z, a;' 'o.z = a.x > 0.0 ? pow(max(a.y, 0.0), clamp(a.w, -128.0, 128.0)) : 0.0;'

# Faults.
compare 1 'RSQ o, a.x;' 'o = vec4(inversesqrt(a.x));'
says 'for this input:'
says 'fragment.texcoord[0] = (-'
compare 1 'LRP o, a, b, c;' 'o = mix(b, c, a);'
compare 1 'SGE o, a, b;' 'o = vec4(greaterThan(a, b));'
compare 1 'SLT o.x, a, 0.3137;' 'o.x = float(a.x <= 0.3137);'
compare 1 'CMP o.x, a, b, c;' 'o.x = a.x <= 0.0 ? b.x : c.x;'
compare 1 'RCP t, a.x; CMP o.x, -a, t, 0;' 'o.x = a.x >= 0.0 ? 1.0 / a.x : 0.0;'
compare 1 'KIL a; MOV o, b;' 'if (any(lessThan(a.xyz, vec3(0.0)))) discard; o = b;'
says 'discards the fragment'
compare 1 'FLR o, a;' 'o = vec4(ivec4(a));'
compare 1 'ADD o, a, {2};' 'o = a + 2.0;'
compare 1 'MUL o, a, 0.3333;' 'o = a / 3.0;'
compare 0 'MUL o, a, 0.3333;' 'o = a / 3.0;' '' --tolerance 1e-3
compare 1 'LIT o.z, a;' 'o.z = a.x > 0.0 ? pow(max(a.y, 0.0), a.w) : 0.0;'
compare 1 'MUL o, a, program.local[1];' 'o = a * local[0];'
says 'local[0] = '
compare 1 'TXB o, a, texture[0], 2D;' 'o = texture2D(texture0, a.xy);'
compare 1 'TEX o, a, texture[0], 2D;' 'o = texture2D(texture1, a.xy);'
compare 1 'TEX o, a, texture[0], 2D;' 'o = texture2D(texture0, fract(a.xy));'
compare 1 'TEX o, a, texture[0], 2D;' 'o = texture2D(texture0, a.xy + 1.0 / 1024.0);'
compare 1 'MOV o, state.matrix.modelview.row[1];' 'o = gl_ModelViewMatrix[1];'
says 'state modelview = '
compare 1 'MOV o, a; MOV result.depth, b;' 'o = a; gl_FragDepth = b.x;'
compare 1 'MOV o, a; MOV result.depth, b;' 'o = a;'
says 'result.depth is never written'

# Names of the port's own.
scaled='TEX t, a, texture[3], RECT; MUL o, t, program.local[0].y;'
by_hand='o = gain * texture2D(image, a.xy / image_size);'
declared='uniform sampler2D image; uniform vec2 image_size; uniform float gain;'
compare 2 "$scaled" "$by_hand" "$declared"
says "--pair 'OLD=image'"
compare 0 "$scaled" "$by_hand" "$declared" --pair 'texture[3]=image' --pair 'program.local[0].y=gain'
compare 1 "$scaled" "$by_hand" "$declared" --pair 'texture[3]=image' --pair 'program.local[0].x=gain'
compare 2 "$scaled" "$by_hand" "$declared" --pair 'texture[9]=image'
says "old.fp uses no 'texture[9]'"
compare 0 'PARAM gain = program.env[5]; MUL o, a, gain;' 'o = a * gain;' 'uniform vec4 gain;'
compare 0 'MUL o, a, 3;' 'o = a * gain;' 'uniform float gain;' --set gain=3

# Nothing compared is no pass.
compare 2 'MOV o, t;' ''
says 'nothing to compare'
compare 2 'KIL -1; MOV o, a;' 'discard;'
says 'no input gave'

# Vertex programs.
cat >old.vp <<'EOF'
!!ARBvp1.0
PARAM table[] = {program.local[0..5]}; ADDRESS a;
ARL a.x, vertex.attrib[6].x;
ADD result.position, vertex.position, table[a.x + 2];
MOV result.color, vertex.normal;
END
EOF
port() {
    cat >new.vert <<EOF
uniform vec4 local[6]; attribute vec4 attrib6;
void main() {
    gl_Position = gl_Vertex + local[int(clamp($1, -2.0, 3.0)) + 2];
    gl_FrontColor = clamp(vec4(gl_Normal, 1.0), 0.0, 1.0);
}
EOF
}
port 'floor(attrib6.x)'
expect 0 glstep equiv old.vp new.vert
port 'attrib6.x'
expect 1 glstep equiv old.vp new.vert
says 'result.position'
expect 2 glstep equiv old.vp new.frag
says 'has no fragment shader'

# What a clamp makes of an infinity is a value like any other.
echo '!!ARBfp1.0 TEMP t; FLR t, fragment.color; RCP t, t.x; MIN result.color, t, 5; END' >pole.fp
echo 'void main() { gl_FragColor = vec4(gl_Color.x < 1.0 ? 7.0 : 1.0); }' >pole.frag
expect 1 glstep equiv pole.fp pole.frag
says 'result.color.x = 5'
