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
