// Turns the coordinates of rectangle and projective look-ups into those of plain 2D ones.

// The centre of the texel that holds `position`, in 0..1. No rounding can move that to a neighbour.
vec2 texel_center(vec2 position, vec2 size)
{
    return (floor(position) + 0.5) / size;
}

// The centre of the texel that holds `position`, in 0..1, and the depth to compare with.
vec3 texel_center(vec3 position, vec2 size)
{
    return vec3(texel_center(position.xy, size), position.z);
}

// From texels to 0..1.
vec2 normalized(vec2 position, vec2 size)
{
    return position / size;
}

// From texels to 0..1, with the depth to compare with.
vec3 normalized(vec3 position, vec2 size)
{
    return vec3(position.xy / size, position.z);
}

float project_1(vec2 position)
{
    return position.x * (1.0 / position.y);
}

float project_1(vec4 position)
{
    return position.x * (1.0 / position.w);
}

vec2 project_2(vec3 position)
{
    return position.xy * (1.0 / position.z);
}

vec2 project_2(vec4 position)
{
    return position.xy * (1.0 / position.w);
}

vec3 project_3(vec4 position)
{
    return position.xyz * (1.0 / position.w);
}

// A 1D shadow look-up's position and depth, in a 2D texture of one row.
vec3 in_row(vec3 position)
{
    return vec3(position.x, 0.5, position.z);
}
