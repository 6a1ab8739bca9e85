#version 110

uniform sampler2D image;
varying vec2 at;

float decode(vec4 texel)
{
    vec2 bytes = floor(texel.xy * 255.0 + 0.5);
    float high = bytes.y < 128.0 ? bytes.y : bytes.y - 256.0;
    return (high * 256.0 + bytes.x) / 16.0;
}

vec4 encode(float value)
{
    float units = floor(value * 16.0 + 0.5);
    float high = floor(units / 256.0);
    return vec4(units - high * 256.0, high < 0.0 ? high + 256.0 : high, 0.0, 0.0) / 255.0;
}

void main()
{
    float right = decode(texture2D(image, at + vec2(0.25, 0.0)));
    gl_FragColor = encode(decode(texture2D(image, at)) + right);
}
