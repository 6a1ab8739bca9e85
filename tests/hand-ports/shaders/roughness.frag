#ifdef MEDIUMP
precision mediump float;
#endif
uniform sampler2D east, north;
varying vec2 at;

void main()
{
    VALUE x = load(east, at), y = load(north, at);
    store(sqrt(x * x + 2.5 * y * y));
}
