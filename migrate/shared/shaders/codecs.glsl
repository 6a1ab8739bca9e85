// Numbers in RGBA8 texels, lowest byte first. All that is here divides only by powers of two, takes
// exp2 only of whole numbers, and corrects log2. The fixed16 and 8-bit codecs are exact in mediump.

// The byte that a channel holds, from 0 to 255.
float to_byte(float channel)
{
    return floor(channel * 255.0 + 0.5);
}

// The bytes that a texel holds, from 0 to 255.
vec4 to_bytes(vec4 texel)
{
    return floor(texel * 255.0 + 0.5);
}

// Reads a byte as two's complement.
float with_sign(float byte_value)
{
    return byte_value < 128.0 ? byte_value : byte_value - 256.0;
}

// The two's complement byte of a number from -128 to 127.
float without_sign(float number)
{
    return number < 0.0 ? number + 256.0 : number;
}

// The nearest whole number. A tie goes to the even one.
float nearest(float value)
{
    float below = floor(value);
    float rest = value - below;
    return rest > 0.5 || (rest == 0.5 && fract(below * 0.5) > 0.0) ? below + 1.0 : below;
}

// The IEEE single that a texel holds. Subnormals and -0 give 0.
float decode_float32(vec4 texel)
{
    vec4 bytes = to_bytes(texel);
    float negative = step(128.0, bytes.a);
    float odd = step(128.0, bytes.b);
    float exponent = 2.0 * bytes.a - 256.0 * negative + odd - 127.0;
    float top = bytes.b + 128.0 - 128.0 * odd;
    float mantissa = (top * 65536.0 + bytes.g * 256.0 + bytes.r) / 8388608.0;
    // With the highest exponent, this is an infinity times 1 or, for a NaN, times 0.
    float size = (exponent < 128.0 ? mantissa : floor(2.0 - mantissa)) * exp2(exponent);
    return exponent < -126.0 ? 0.0 : negative > 0.0 ? -size : size;
}

// The texel that holds an IEEE single. Subnormals and -0 give 0.
vec4 encode_float32(float value)
{
    float size = abs(value);
    float guess = clamp(floor(log2(size)), -126.0, 127.0);
    // From 2 to 4, unless log2 has rounded across a power of two.
    float scaled = size * exp2(1.0 - guess);
    float exponent = scaled < 2.0 ? guess + 126.0 : scaled < 4.0 ? guess + 127.0 : guess + 128.0;
    float fraction = scaled * (scaled < 2.0 ? 8388608.0 : scaled < 4.0 ? 4194304.0 : 2097152.0) - 8388608.0;
    if (size < 1.17549435e-38)
        return vec4(0.0);
    bool finite = size <= 3.40282347e38;
    exponent = finite ? exponent : 255.0;
    fraction = finite ? fraction : size > 1.0 ? 0.0 : 4194304.0;

    float high = floor(exponent * 0.5);
    float low = fraction + (exponent - 2.0 * high) * 8388608.0;
    vec2 shifted = floor(low / vec2(256.0, 65536.0));
    return vec4(low - 256.0 * shifted.x, shifted.x - 256.0 * shifted.y, shifted.y,
                value < 0.0 ? high + 128.0 : high) / 255.0;
}

float decode_fixed16(vec2 channels, float scale)
{
    return (with_sign(to_byte(channels.y)) * 256.0 + to_byte(channels.x)) * scale;
}

// Whether decode_fixed16_digit() gives the high or the low byte.
bool high_digit;

float decode_fixed16_digit(vec2 channels)
{
    return high_digit ? with_sign(to_byte(channels.y)) : to_byte(channels.x);
}

// The channels that hold 256 * high + low, or the nearest number from -32768 to 32767.
vec2 encode_fixed16_digits(float high, float low)
{
    float carry = floor(low / 256.0);
    high += carry;
    low = high > 127.0 ? 255.0 : high < -128.0 ? 0.0 : low - 256.0 * carry;
    return vec2(low, without_sign(clamp(high, -128.0, 127.0))) / 255.0;
}

vec2 encode_fixed16(float value, float units_in_one)
{
    return encode_fixed16_digits(0.0, nearest(clamp(value * units_in_one, -32768.0, 32768.0)));
}

float decode_uint8(float channel)
{
    return to_byte(channel);
}

float encode_uint8(float value)
{
    return nearest(clamp(value, 0.0, 255.0)) / 255.0;
}

float decode_int8(float channel)
{
    return with_sign(to_byte(channel));
}

float encode_int8(float value)
{
    return without_sign(nearest(clamp(value, -128.0, 127.0))) / 255.0;
}

// Each half is exact, so that the sum is rounded once.
float join_bytes(vec4 bytes)
{
    vec2 halves = floor(bytes.yw * 256.0 + bytes.xz);
    return halves.y * 65536.0 + halves.x;
}

// The bytes of a whole number, whose upper half is at most `limit`. The last may be negative.
vec4 split_bytes(float number, float limit)
{
    float high = min(floor(number / 65536.0), limit);
    vec2 halves = vec2(min(number - high * 65536.0, 65535.0), high);
    vec2 upper = floor(halves / 256.0);
    vec2 lower = halves - upper * 256.0;
    return vec4(lower.x, upper.x, lower.y, upper.y);
}

float decode_uint32(vec4 texel)
{
    return join_bytes(to_bytes(texel));
}

vec4 encode_uint32(float value)
{
    return split_bytes(nearest(clamp(value, 0.0, 4294967296.0)), 65535.0) / 255.0;
}

float decode_int32(vec4 texel)
{
    vec4 bytes = to_bytes(texel);
    return join_bytes(vec4(bytes.rgb, with_sign(bytes.a)));
}

vec4 encode_int32(float value)
{
    vec4 bytes = split_bytes(nearest(clamp(value, -2147483648.0, 2147483648.0)), 32767.0);
    return vec4(bytes.rgb, without_sign(bytes.a)) / 255.0;
}
