#!/bin/bash
# What real shaders do, and tidy ones do not.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# A chain of `else if` stays flat, wherever its comments stand, and keeps them all.
cat >chain.frag <<'EOF'
uniform int mode;
void main()
{
    if (mode == 0) {
        discard;
    }
    /* one */ else if (mode == 1) {
        gl_FragColor = vec4(1.0);
    } else // two
    // three
    if (mode == 2) // four
        gl_FragColor = vec4(2.0);
    else { // five
        if (mode == 3)
            gl_FragColor = vec4(3.0);
    }
}
EOF
expect 0 glstep translate --to gl20 chain.frag
for mode in 1 2 3; do says $'\n'"    } else if (mode == $mode) {"; done
for word in one two three four five; do says "// $word"; done

# A depth that is the fragment's own needs no extension. Any other does.
cat >own.frag <<'EOF'
void main()
{
    vec2 window = gl_FragCoord.wz;
    gl_FragColor = gl_Color;
    if (gl_Color.a > 0.5)
        gl_FragDepth = window.y;
    else
        gl_FragDepth = gl_FragCoord[2];
}
EOF
expect 0 glstep translate --to gles2 --verify -o own/ own.frag
says 'own.frag: verified'
expect 1 grep -i 'depth\|coord' own/own.frag
for fault in 's/window.y/window.x/' 's/gl_FragColor =/window.y *= 2.0; &/' 's/Depth = gl/Depth += gl/'; do
    sed "$fault" own.frag >other.frag
    expect 2 glstep translate --to gles2 other.frag
    says 'has no gl_FragDepth'
done
sed 's/window.y/window.y * 0.5/' own.frag >other.frag
expect 1 glstep equiv other.frag own/own.frag
says 'gl_FragDepth'
printf '!!ARBfp1.0\nMOV result.color, 1;\nMOV result.depth, fragment.position;\nEND\n' >own.fp
expect 0 glstep translate --to gles2 own.fp

# A sum that is never set starts at 0, and the verdict says that it rests on that.
cat >sum.frag <<'EOF'
#version 120
varying vec2 taps[17];
void main()
{
    vec2 sum, last;
    for (int i = 0; i < 17; i++) {
        last = taps[i] * float(i);
        sum = sum + last;
    }
    gl_FragColor += vec4(sum, last.x, length(gl_PointCoord - 0.3));
}
EOF
expect 0 glstep translate --to gles2 --verify -o sum/ sum.frag
says "verified while the original's driver starts sum, gl_FragColor at 0"
never_says 'undefined'
expect 0 cat sum/sum.frag
says 'vec2 sum = vec2(0.0);'
says 'vec2 last;'
expect 2 glstep equiv sum.frag sum/sum.frag
says 'never written'

# Each of more varyings than GL has attributes gets values of its own, as does a matrix's column.
echo 'varying vec2 t[17]; void main() { vec2 s = vec2(0); for (int i = 0; i < 17; i++) s += t[i]; gl_FragColor = vec4(s, t[15]); }' >taps.frag
sed 's/t\[15\]/t[14]/' taps.frag >other.frag
expect 1 glstep equiv taps.frag other.frag
never_says 'the driver'
echo 'attribute mat3 turn; attribute float far; void main() { gl_Position = vec4(turn * gl_Normal, far); }' >turn.vert
expect 0 glstep translate --to gles2 --verify turn.vert
never_says 'the driver'
sed 's/turn \* gl_Normal/gl_Normal * turn/' turn.vert >other.vert
expect 1 glstep equiv turn.vert other.vert
