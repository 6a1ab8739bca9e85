uniform sampler2D image;
uniform vec2 reach;
varying vec2 at;

void main()
{
    vec2 across = vec2(reach.x, -reach.y);
    store(0.25 * (load(image, at - reach) + load(image, at + reach) + load(image, at - across) +
                  load(image, at + across)));
}
