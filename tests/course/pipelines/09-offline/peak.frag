#version 100

precision highp float;

uniform sampler2D image;
varying vec2 at;

void main()
{
    gl_FragColor = max(texture2D(image, at), texture2D(image, at + vec2(0.25, 0.0)));
}
