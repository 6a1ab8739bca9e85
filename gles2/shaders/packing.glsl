
// Numbers in RGBA8 texels, lowest byte first. gles2/fft.c joins this file to each fragment shader.
//
// A look-up gives byte / 255, rounded. Only the high bytes are rounded back to whole numbers: the
// error in the low ones is far less than the last place of the sum that they are added to.

// An IEEE single. Infinities and NaNs give an infinity.
highp float decode(highp vec4 texel)
{
    highp vec2 high = floor(texel.zw * 255.0 + 0.5);
    highp float half_sign = high.y > 127.5 ? -0.5 : 0.5;
    highp float exponent = high.y + 128.0 * half_sign - 127.0; // its upper seven bits, less 63
    highp float mantissa = high.x / 128.0 + texel.y * (65280.0 / 8388608.0) +
                           texel.x * (255.0 / 8388608.0);
    // The exponent's lowest bit was read as part of the mantissa, worth 1. If it is set, it serves
    // as the hidden bit, and the mantissa is doubled for it. If not, the hidden bit is added,
    // unless the whole exponent is 0.
    mantissa += max(mantissa, clamp(exponent + 63.0, 0.0, 1.0));
    highp float power = exp2(exponent);
    return (mantissa * half_sign * power) * power;
}

// The unsigned integer (2 + value) * 2^30.
highp float decode_twiddle(highp vec4 texel)
{
    highp float high = floor(texel.w * 255.0 - 127.5);
    return high / 64.0 + dot(texel.xyz, vec3(255.0, 65280.0, 16711680.0) / 1073741824.0);
}

// An IEEE single. What is too small for a normal one becomes 0, and what is not finite a NaN.
highp vec4 encode(highp float value)
{
    highp float size = abs(value);
    // log2 is inexact, so this is the exponent or the next one down, and the mantissa tells which.
    highp float exponent = clamp(floor(log2(size) - 0.25), -126.0, 126.0);
    highp float mantissa = size * exp2(-exponent);
    highp float over = step(2.0, mantissa);
    mantissa *= 1.0 - 0.5 * over;
    exponent += 127.0 + over;

    // The mantissa as a whole number, then without its lowest byte, then without its lowest two.
    highp vec3 bits = mantissa * vec3(8388608.0, 32768.0, 128.0);
    bits.yz = floor(bits.yz);
    highp float high = floor(exponent * 0.5);
    highp vec4 bytes = vec4(bits.xy - 256.0 * bits.yz, bits.z + 128.0 * (exponent - 1.0 - 2.0 * high),
                            value < 0.0 ? high + 128.0 : high);
    return mantissa < 1.0 ? vec4(0.0) : mantissa < 2.0 ? bytes / 255.0 : vec4(1.0);
}
