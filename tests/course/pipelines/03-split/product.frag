#version 110
#extension GL_ARB_texture_rectangle : require

uniform sampler2DRect first;
uniform sampler2DRect second;

void main()
{
    vec2 at = gl_TexCoord[0].xy;
    gl_FragColor = texture2DRect(first, at) * texture2DRect(second, at);
}
