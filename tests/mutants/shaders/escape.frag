#version 110
// The Mandelbrot set, or one of its Julia sets, coloured by the time to escape.
uniform sampler1D palette;
uniform vec2 seed;
uniform int turns;
uniform bool julia;
varying vec2 point;

void main()
{
    vec2 c = julia ? seed : point;
    vec2 z = point;
    int n = 0;
    for (int i = 0; i < 40; i++) {
        if (i == turns || dot(z, z) > 4.0)
            break;
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        n += 1;
    }
    if (n == turns)
        gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
    else
        gl_FragColor = texture1D(palette, (float(n) + 0.5) / 32.0);
}
