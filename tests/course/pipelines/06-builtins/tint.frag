#version 110

uniform sampler2D image;
uniform vec4 tint;
varying vec2 at;

void main()
{
    gl_FragColor = tint * texture2D(image, at);
}
