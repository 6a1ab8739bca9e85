uniform sampler2D field, sources;
uniform vec2 texel;
uniform float rate;
varying vec2 at;

void main()
{
    vec2 x = vec2(texel.x, 0.0), y = vec2(0.0, texel.y);
    VALUE around = (load(field, at - x) + load(field, at + x)) +
                   (load(field, at - y) + load(field, at + y));
    store((1.0 - 4.0 * rate) * load(field, at) + rate * around + 0.05 * load(sources, at));
}
