#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform mediump sampler2D source;
varying vec2 at;

void main()
{
    gl_FragColor = texture2D(source, at);
}
