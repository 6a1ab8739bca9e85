#version 120
// A Gaussian blur along one axis, of a radius up to 12, that keeps edges if asked to.
uniform sampler2D image;
uniform vec2 texel; // one step along the axis
uniform int radius;
uniform bool keep_edges;
varying vec2 uv;

void main()
{
    vec4 centre = texture2D(image, uv);
    float sigma = float(radius) * 0.5 + 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -radius; i <= radius; i++) {
        float offset = float(i);
        vec4 tap = texture2D(image, uv + texel * offset);
        float weight = exp(-offset * offset / (2.0 * sigma * sigma));
        if (keep_edges && distance(tap.rgb, centre.rgb) > 0.4)
            weight *= 0.1;
        sum += tap * weight;
        total += weight;
    }
    gl_FragColor = sum / total;
}
