uniform sampler2D image;
uniform vec2 stride;
varying vec2 at;

void main()
{
    float sides = load(image, at - stride) + load(image, at + stride);
    store(load(image, at) * 0.5 + sides * 0.25);
}
