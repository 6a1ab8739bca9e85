uniform sampler2D image, blurred;
uniform float amount;
varying vec2 at;

void main()
{
    float sharp = load(image, at);
    store((sharp - load(blurred, at)) * amount + sharp);
}
