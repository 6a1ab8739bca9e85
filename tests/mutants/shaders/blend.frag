#version 110
// A paint program's layer modes.
uniform sampler2D below;
uniform sampler2D above;
uniform int mode;
uniform float opacity;

void main()
{
    vec4 base = texture2D(below, gl_TexCoord[0].xy);
    vec4 layer = texture2D(above, gl_TexCoord[1].xy);
    vec3 a = base.rgb;
    vec3 b = layer.rgb;
    vec3 mixed = b;
    if (mode == 1)
        mixed = a * b;
    else if (mode == 2)
        mixed = 1.0 - (1.0 - a) * (1.0 - b);
    else if (mode == 3)
        mixed = mix(2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b), step(0.5, a));
    else if (mode == 4)
        mixed = min(a, b);
    else if (mode == 5)
        mixed = max(a, b);
    else if (mode == 6)
        mixed = abs(a - b);
    else if (mode == 7)
        mixed = min(a / max(1.0 - b, 0.004), 1.0);
    else if (mode > 7)
        mixed = max(a + b - 1.0, 0.0);
    float cover = layer.a * opacity;
    gl_FragColor = vec4(mix(a, mixed, cover), cover + base.a * (1.0 - cover));
}
