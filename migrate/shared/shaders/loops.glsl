// What a checker draws where a driver may end loops early. Red is 1 if a loop met its limit, and 0.5
// if the driver ended one. llvmpipe has one count for all of a shader's loops, and once that is
// used up, every later loop makes a single trip. The colour stays in use, and with it every loop.
vec4 loop_mark(bool is_cut, vec4 color)
{
    float trips = 0.0;
    for (int i = 0; i < 64; i++)
        trips += 1.0;
    return vec4(is_cut ? 1.0 : trips < 64.0 ? 0.5 : 0.0, color.r + color.g, color.ba);
}
