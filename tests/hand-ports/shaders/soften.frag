uniform sampler2D image;
uniform vec2 reach;
varying vec2 at;

void main()
{
    gl_FragColor = mix(texture2D(image, at + reach), texture2D(image, at - reach), 0.4);
}
