// What Brook has and GLSL lacks. Whole numbers are floats here, which hold 24 bits exactly.

float truncated(float x)
{
    return x < 0.0 ? ceil(x) : floor(x);
}

// Halves go away from zero.
float rounded(float x)
{
    float below = floor(abs(x));
    float size = abs(x) - below >= 0.5 ? below + 1.0 : below;
    return x < 0.0 ? -size : size;
}

// How often b fits in a, where neither is negative. The remainder corrects an inexact division.
float times_in(float a, float b)
{
    float guess = floor(a / b);
    float rest = a - guess * b;
    return rest < 0.0 ? guess - 1.0 : rest >= b ? guess + 1.0 : guess;
}

// The division of whole numbers, as in C.
float quotient(float a, float b)
{
    float size = times_in(abs(a), abs(b));
    return (a < 0.0) == (b < 0.0) ? size : -size;
}

// It has the sign of a, as in C.
float fmod(float a, float b)
{
    float size = abs(a) - times_in(abs(a), abs(b)) * abs(b);
    return a < 0.0 ? -size : size;
}

float shifted_left(float x, float bits)
{
    return x * exp2(bits);
}

float shifted_right(float x, float bits)
{
    return floor(x * exp2(-bits));
}

// x & mask, where mask + 1 is a power of two.
float low_bits(float x, float mask)
{
    return x - (mask + 1.0) * floor(x / (mask + 1.0));
}

// a & b. After 24 halvings only the signs are left, as 0 or -1.
float bits_of_both(float a, float b)
{
    vec2 rest = vec2(a, b);
    float both = 0.0;
    float weight = 1.0;
    for (int i = 0; i < 24; i++) {
        vec2 halves = floor(rest * 0.5);
        vec2 bits = rest - 2.0 * halves;
        both += weight * bits.x * bits.y;
        weight *= 2.0;
        rest = halves;
    }
    return both - weight * rest.x * rest.y;
}

// a | b
float bits_of_either(float a, float b)
{
    return a + (b - bits_of_both(a, b));
}

// a ^ b
float bits_of_one(float a, float b)
{
    float both = bits_of_both(a, b);
    return (a - both) + (b - both);
}

// GLSL's pow() has no value for a negative base, nor for 0 to the 0.
float power(float base, float exponent)
{
    float size = exponent == 0.0 ? 1.0 : pow(abs(base), exponent);
    return base < 0.0 && fract(exponent * 0.5) > 0.0 ? -size : size;
}

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float log10(float x)
{
    return log2(x) * 0.30103;
}

float sinh_of(float x)
{
    return (exp(x) - exp(-x)) * 0.5;
}

float cosh_of(float x)
{
    return (exp(x) + exp(-x)) * 0.5;
}

// In this form nothing overflows.
float tanh_of(float x)
{
    float small = exp(-2.0 * abs(x));
    return sign(x) * (1.0 - small) / (1.0 + small);
}

float is_finite(float x)
{
    return abs(x) <= 3.40282347e38 ? 1.0 : 0.0;
}

float is_infinite(float x)
{
    return abs(x) > 3.40282347e38 ? 1.0 : 0.0;
}

// Compilers take `x != x` for false.
float is_nan(float x)
{
    return 1.0 - is_finite(x) - is_infinite(x);
}

float choose(float condition, float if_true, float if_false)
{
    return condition != 0.0 ? if_true : if_false;
}

// A whole number as an unsigned char: it wraps.
float to_uchar(float x)
{
    return x - 256.0 * floor(x / 256.0);
}

// A whole number as a signed char: it wraps.
float to_char(float x)
{
    float low = to_uchar(x);
    return low < 128.0 ? low : low - 256.0;
}

float load_uchar(float channel)
{
    return floor(channel * 255.0 + 0.5);
}

float load_char(float channel)
{
    return to_char(load_uchar(channel));
}

float store_byte(float x)
{
    return to_uchar(x) / 255.0;
}

float store_fixed(float x)
{
    return floor(saturate(x) * 255.0 + 0.5) / 255.0;
}

// The element that the fragment makes. `placement` holds that of the viewport's corner, and then
// the step from one row of the viewport to the next.
vec2 element_here(vec2 in_viewport, vec4 placement)
{
    vec2 texel = floor(in_viewport);
    return placement.xy + vec2(texel.x, 0.0) + texel.y * placement.zw;
}

// The input's element for this one of the output. `resize` holds the stride, and then how often an
// element is repeated.
vec2 resized(vec2 position, vec4 resize)
{
    return vec2(times_in(position.x, resize.z), times_in(position.y, resize.w)) * resize.xy;
}

// The element that a gather reads.
vec2 nearest_element(vec2 index, vec2 size)
{
    return clamp(floor(index + 0.25), vec2(0.0), size - 1.0);
}

// Where an element lies. `place` holds the domain's corner and the texture's size. A long stream
// goes on in the texture's next row, whose width is then a power of two. Past 2^23 a float has no
// room for the half, so floor() keeps a compiler from adding it first.
vec2 element_texel(vec2 element, vec4 place)
{
    vec2 texel = element + place.xy;
    float row = floor(texel.x / place.z);
    return (vec2(floor(texel.x - row * place.z), texel.y + row) + 0.5) / place.zw;
}

// A reduction's pass combines groups of up to four neighbours along the axis grouping.xy, so that
// each block of grouping.z elements leaves grouping.w. This is a group's first element, and how
// many are left in its block from there.
vec3 group_of(vec2 position, vec4 grouping)
{
    float along = dot(position, grouping.xy);
    float block = times_in(along, grouping.w);
    float before = (along - block * grouping.w) * 4.0;
    vec2 across = position * grouping.yx;
    return vec3(across + grouping.xy * (block * grouping.z + before), grouping.z - before);
}
