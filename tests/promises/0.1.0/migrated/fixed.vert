// The fixed vertex stage.
#version 100

attribute vec4 a_position;
attribute vec4 a_texcoord0;
varying vec4 v_texcoord0;
uniform mat4 u_ModelViewProjectionMatrix;

void main()
{
    gl_Position = u_ModelViewProjectionMatrix * a_position;
    v_texcoord0 = a_texcoord0;
}
