uniform sampler2D image;
varying vec2 at;

void main()
{
    gl_FragColor = texture2D(image, at);
}
