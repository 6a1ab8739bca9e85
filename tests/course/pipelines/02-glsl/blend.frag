#version 110
#extension GL_ARB_texture_rectangle : require

uniform sampler2DRect image;
uniform float share;

void main()
{
    float x = texture2DRect(image, gl_TexCoord[0].xy).x;
    float other = x < 0.0 ? 8.0 : fract(x);
    gl_FragColor = vec4(mix(other, x, share));
}
