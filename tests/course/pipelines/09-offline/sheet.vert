#version 100

attribute vec2 corner;
varying vec2 at;

void main()
{
    gl_Position = vec4(corner, 0.0, 1.0);
    at = corner * 0.5 + 0.5;
}
