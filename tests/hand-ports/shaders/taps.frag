uniform sampler2D image;
uniform vec2 stride;
uniform vec3 weights;
varying vec2 at;

void main()
{
    store(weights.x * load(image, at - stride) + weights.y * load(image, at) +
          weights.z * load(image, at + stride));
}
