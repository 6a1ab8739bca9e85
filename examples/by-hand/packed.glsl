// Goes before a fragment shader whose RGBA8 texels each hold an IEEE float, lowest byte first.
// It takes zero and normal numbers, and no infinity or NaN.
precision highp float;
precision highp sampler2D;

const float UNITS = 8388608.0; // 2^23, the units of the fraction

float load(sampler2D from, vec2 place)
{
    vec4 bytes = floor(texture2D(from, place) * 255.0 + 0.5);
    float exponent = mod(bytes.a, 128.0) * 2.0 + floor(bytes.b / 128.0);
    float fraction = mod(bytes.b, 128.0) * 65536.0 + bytes.g * 256.0 + bytes.r;
    float size = exponent == 0.0 ? 0.0 : (1.0 + fraction / UNITS) * exp2(exponent - 127.0);
    return bytes.a < 128.0 ? size : -size;
}

void store(float value)
{
    float size = abs(value);
    float power = floor(log2(size));
    // log2 may round across a power of two.
    power += size < exp2(power) ? -1.0 : size < exp2(power + 1.0) ? 0.0 : 1.0;
    float fraction = (size * exp2(-power) - 1.0) * UNITS;
    float exponent = power + 127.0;
    vec4 bytes = vec4(mod(fraction, 256.0), mod(floor(fraction / 256.0), 256.0),
                      floor(fraction / 65536.0) + mod(exponent, 2.0) * 128.0,
                      floor(exponent / 2.0) + (value < 0.0 ? 128.0 : 0.0));
    gl_FragColor = size == 0.0 ? vec4(0.0) : bytes / 255.0;
}
