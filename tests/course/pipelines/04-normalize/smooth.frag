#version 110

uniform sampler2D image;
uniform float texel; // its width, in 0..1

float tap(float offset)
{
    vec2 at = gl_TexCoord[0].xy + vec2(offset * texel, 0.0);
    float value = texture2D(image, at).x;
    return at.x < 0.0 || at.x > 1.0 ? 0.0 : value;
}

void main()
{
    gl_FragColor = vec4(tap(-1.0) + 2.0 * tap(0.0) + tap(1.0));
}
