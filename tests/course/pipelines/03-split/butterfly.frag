#version 110
#extension GL_ARB_texture_rectangle : require

uniform sampler2DRect image;
uniform float turn; // 1 for the sum, -1 for the difference

void main()
{
    vec4 here = texture2DRect(image, gl_TexCoord[0].xy);
    vec4 right = texture2DRect(image, gl_TexCoord[0].xy + vec2(1.0, 0.0));
    gl_FragColor = here + turn * right;
}
