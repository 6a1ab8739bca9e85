#version 110

uniform sampler2D image;

void main()
{
    gl_FragColor = 2.0 * texture2D(image, gl_TexCoord[0].xy);
}
