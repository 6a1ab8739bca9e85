// Goes before a fragment shader whose textures hold floats.

float load(sampler2D from, vec2 place)
{
    return texture2D(from, place).r;
}

void store(float value)
{
    gl_FragColor = vec4(value);
}
