#!/bin/bash
# GLSL in the forms that people give it goes to gles2 with the same bits, and within Appendix A.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

glslangValidator -c | sed -E 's/^(nonInductive|while|doWhile|general)([A-Za-z]*) 1/\1\2 0/' >appendix-a.conf

# keeps_bits EXTENSION SOURCE [VERSION]
keeps_bits() {
    printf '#version %s\nvarying vec4 v;\n%s\n' "${3:-110}" "$2" >"shader.$1"
    rm -rf es
    expect 0 glstep translate --to gles2 --verify -o es/ "shader.$1"
    says 'the same bits'
    never_says 'only to rounding'
    glslangValidator appendix-a.conf es/*
}

# gl_FragColor is mediump, which shows where paths join.
keeps_bits frag 'void main() { if (v.z > 0.0) gl_FragColor = v; else gl_FragColor = v * 3.0; }'
keeps_bits frag 'void main() { gl_FragColor = v; if (v.z > 0.0) return; gl_FragColor.x = v.y; }'

# Targets that no index reaches hold nothing to compare.
keeps_bits frag 'void main() { for (int i = 0; i < 2; i++) { gl_FragData[i] = v; gl_FragData[i].x += float(i); } }'
says 'computed index'
says 'shader_target2.frag: nothing to verify'
echo 'void main() { gl_Position = gl_Vertex; for (int i = 0; i < 2; i++) gl_TexCoord[i] = gl_Color; }' |
    sed '1i varying vec4 gl_TexCoord[4];' >some.vert
expect 0 glstep equiv some.vert some.vert

keeps_bits frag 'struct Map { sampler2DRect image; float gain; };
    struct Only { sampler2DRect image; };
    struct Both { Only only; vec2 shift; Map maps[2]; float last; };
    uniform Both both;
    void main() {
        gl_FragColor = texture2DRect(both.maps[1].image, v.xy + both.shift) * both.maps[0].gain;
        gl_FragColor += texture2DRect(both.only.image, v.zw) * both.last;
    }'
says "'both.maps[1].image' is now 'both_maps_1_image'"

keeps_bits vert 'uniform mat4x3 bone; uniform mat3x2 plane;
    void main() { v = vec4(plane * (bone * gl_Vertex), 0.0, 1.0); gl_Position = gl_Vertex; }' 120
if grep v_color es/shader.vert; then fail 'a colour was made up'; fi

# Names that are reserved, or that the steps would want for themselves.
keeps_bits frag 'struct S { float lowp; }; uniform S highp; uniform float a__b, a_b, flat, flat_;
    uniform vec4 v_texcoord0; uniform sampler2DRect image, superp; uniform vec2 image_size;
    void main() {
        gl_FragColor = vec4(highp.lowp, a__b - a_b, flat - flat_, 0.0) + gl_TexCoord[0] * v_texcoord0 +
            texture2DRect(image, v.xy * image_size) + texture2DRect(superp, v.zw);
    }'
says "the name 'image_size' is taken, so the new variable is 'image_size_2'"
says "'a__b' is now 'a_b_2'"
keeps_bits vert 'uniform mat4 u_ModelViewProjectionMatrix; attribute vec4 a_position;
    void main() { v = u_ModelViewProjectionMatrix * a_position; gl_Position = ftransform(); }'

# Counted loops need no --loop-limit.
keeps_bits frag 'void main() {
        vec4 sum = vec4(0.0);
        int a = 0; do sum.x += 1.0; while (++a < 3);
        int b = 0; do sum.x *= 3.0; while (b++ < 2);
        int c = 5; while (c-- > 0) { sum.y += float(c); for (int i = 0; i < c; i++) sum.y += 16.0; }
        int d = 0; while (true) { if (d >= 4) break; sum.z += 1.0; d++; }
        int e = 0; do { e++; if (v.x > 0.0) continue; sum.w += 1.0; } while (e < 4);
        int f = 0; while (f < 3) { for (int i = 0; i < 2; i++) { if (v.y > 0.0) continue; sum.w += 8.0; } f++; }
        gl_FragColor = sum + vec4(a, b + c, d + e, f);
    }'
echo 'void main() { int i = 0; while (i < 3) { if (gl_Color.x > 0.0) continue; i++; } }' >skipped.frag
expect 2 glstep translate --to gles2 skipped.frag
says '--loop-limit'
