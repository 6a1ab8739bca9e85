uniform sampler2D image, edge, mask;
varying vec2 at;

void main()
{
#ifdef FUSED
    const vec2 up = vec2(0.0, 1.0 / 24.0);
    VALUE slope = 0.3 * (load(edge, at - up) + load(edge, at + up)) + 0.4 * load(edge, at);
#else
    VALUE slope = load(edge, at);
#endif
    store(load(image, at) + 0.35 * slope * load(mask, at));
#ifdef STORED_BACKWARDS
    gl_FragColor = gl_FragColor.abgr;
#endif
#ifdef SATURATED
    gl_FragColor = max(gl_FragColor, 0.0);
#endif
}
