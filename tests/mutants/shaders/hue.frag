#version 110
// Turns the hue and scales the saturation, by way of HSV.
uniform sampler2D image;
uniform float turn;
uniform float saturation;

vec3 to_hsv(vec3 c)
{
    float high = max(c.r, max(c.g, c.b));
    float span = high - min(c.r, min(c.g, c.b));
    if (span == 0.0)
        return vec3(0.0, 0.0, high);
    float hue;
    if (high == c.r)
        hue = (c.g - c.b) / span;
    else if (high == c.g)
        hue = 2.0 + (c.b - c.r) / span;
    else
        hue = 4.0 + (c.r - c.g) / span;
    return vec3(hue / 6.0, span / high, high);
}

vec3 to_rgb(vec3 hsv)
{
    vec3 ramp = abs(mod(hsv.x * 6.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0;
    return hsv.z * mix(vec3(1.0), clamp(ramp, 0.0, 1.0), hsv.y);
}

void main()
{
    vec4 colour = texture2D(image, gl_TexCoord[0].st);
    vec3 hsv = to_hsv(colour.rgb);
    hsv.x = fract(hsv.x + turn);
    hsv.y = min(hsv.y * saturation, 1.0);
    gl_FragColor = vec4(to_rgb(hsv), colour.a);
}
