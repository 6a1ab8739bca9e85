// The fixed fragment stage: texture environments, the colour sum and fog (OpenGL 2.1, sections
// 3.8.13 to 3.10), and the conversion to bytes.

vec4 modulate(vec4 color, vec4 texel)
{
    return color * texel;
}

vec4 modulate_alpha(vec4 color, vec4 texel)
{
    return vec4(color.rgb, color.a * texel.a);
}

vec4 replace(vec4 color, vec4 texel)
{
    return texel;
}

vec4 replace_color(vec4 color, vec4 texel)
{
    return vec4(texel.rgb, color.a);
}

vec4 replace_alpha(vec4 color, vec4 texel)
{
    return vec4(color.rgb, texel.a);
}

vec4 decal(vec4 color, vec4 texel)
{
    return vec4(texel.rgb * texel.a + color.rgb * (1.0 - texel.a), color.a);
}

vec4 add_color(vec4 color, vec4 texel)
{
    return vec4(clamp(color.rgb + texel.rgb, 0.0, 1.0), color.a * texel.a);
}

vec4 add_intensity(vec4 color, vec4 texel)
{
    return clamp(color + texel, 0.0, 1.0);
}

vec4 blend_color(vec4 color, vec4 texel, vec4 constant)
{
    return vec4(mix(color.rgb, constant.rgb, texel.rgb), color.a * texel.a);
}

vec4 blend_intensity(vec4 color, vec4 texel, vec4 constant)
{
    return mix(color, constant, texel);
}

// The dot product of two vectors that are stored as colours, with 0.5 for zero.
float dot3(vec3 a, vec3 b)
{
    return 4.0 * dot(a - 0.5, b - 0.5);
}

vec4 add_secondary(vec4 color, vec4 secondary)
{
    return vec4(clamp(color.rgb + secondary.rgb, 0.0, 1.0), color.a);
}

// The share of a colour that is left at a distance. `scale` is 1 / (end - start).
float linear_fog(float range, float end, float scale)
{
    return (end - range) * scale;
}

float exp_fog(float range, float density)
{
    return exp(-density * range);
}

float exp2_fog(float range, float density)
{
    float depth = density * range;
    return exp(-depth * depth);
}

vec4 add_fog(vec4 color, vec4 fog, float visible)
{
    return vec4(mix(fog.rgb, color.rgb, clamp(visible, 0.0, 1.0)), color.a);
}

// What an 8-bit target would store, from 0 to 255.
float to_byte(float value)
{
    return floor(clamp(value, 0.0, 1.0) * 255.0 + 0.5);
}
