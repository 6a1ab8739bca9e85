// Logic operations on colours of eight bits a channel (OpenGL 2.1, section 4.1.10).

// Gives results.x for a colour's 0, and results.y for its 1.
vec4 logic_source(vec4 color, vec2 results)
{
    return mix(vec4(results.x), vec4(results.y), clamp(color, 0.0, 1.0));
}

// `table` has the result for the bits 1 and 1, 1 and 0, 0 and 1, and 0 and 0.
vec4 logic_operation(vec4 source, vec4 destination, vec4 table)
{
    vec4 s = floor(clamp(source, 0.0, 1.0) * 255.0 + 0.5);
    vec4 d = floor(destination * 255.0 + 0.5);
    vec4 result = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        vec4 s_bit = step(128.0, s);
        vec4 d_bit = step(128.0, d);
        result = 2.0 * result + mix(mix(table.wwww, table.zzzz, d_bit), mix(table.yyyy, table.xxxx, d_bit), s_bit);
        s = 2.0 * s - 256.0 * s_bit;
        d = 2.0 * d - 256.0 * d_bit;
    }
    return result / 255.0;
}
