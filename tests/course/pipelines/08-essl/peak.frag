#version 100

precision highp float;

uniform sampler2D image;
uniform int reach;
varying vec2 at;

void main()
{
    float peak = 0.0;
    for (int i = 0; i < 8; i++) {
        if (i >= reach)
            break;
        peak = max(peak, texture2D(image, at + vec2(float(i) * 0.25, 0.0)).x);
    }
    gl_FragColor = vec4(peak);
}
