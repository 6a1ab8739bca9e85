#version 110

attribute vec4 corner;
attribute vec2 source;
uniform mat4 projection;
varying vec2 at;

void main()
{
    gl_Position = projection * corner;
    at = source;
}
