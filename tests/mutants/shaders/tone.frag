#version 120
// Bloom, Reinhard's tone curve with a white point, a vignette, and the sRGB encoding.
uniform sampler2D scene;
uniform sampler2D bloom;
uniform float exposure;
uniform float white;
varying vec2 uv;

float to_srgb(float value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1.0 / 2.4) - 0.055;
}

void main()
{
    vec3 light = (texture2D(scene, uv).rgb + 0.3 * texture2D(bloom, uv).rgb) * exposure;
    float luminance = dot(light, vec3(0.2126, 0.7152, 0.0722));
    light *= (1.0 + luminance / (white * white)) / (1.0 + luminance);
    vec2 off_centre = uv - 0.5;
    light *= 1.0 - dot(off_centre, off_centre) * 0.8;
    gl_FragColor = vec4(to_srgb(light.r), to_srgb(light.g), to_srgb(light.b), 1.0);
}
