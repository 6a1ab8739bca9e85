// Copies texels.

#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
precision highp sampler2D;
#else
precision mediump float;
precision mediump sampler2D;
#endif
#endif

uniform sampler2D source;
varying vec2 source_position;

void main()
{
    gl_FragColor = texture2D(source, source_position);
}
