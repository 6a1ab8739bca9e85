#version 100

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

// Uniforms, so that the compiler cannot work the answer out in a precision of its own.
uniform float one;
uniform float small; // 0.5

void main()
{
    float bits = 0.0;
    float last_bit = small;
    for (int i = 0; i < 32; i++) {
        bits += fract(one + last_bit) > 0.0 ? 1.0 : 0.0;
        last_bit *= small;
    }
    gl_FragColor = vec4(bits / 255.0);
}
