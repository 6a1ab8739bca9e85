// The texture environments of the fixed fragment stage, and its conversion to bytes.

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

// What an 8-bit target would store, from 0 to 255.
float to_byte(float value)
{
    return floor(clamp(value, 0.0, 1.0) * 255.0 + 0.5);
}
