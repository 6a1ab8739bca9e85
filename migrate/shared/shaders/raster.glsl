// Rasterization by the rules of OpenGL 2.1, sections 3.3 to 3.5. A position is in clip coordinates,
// or else in pixels from the viewport's corner. `viewport` is its width and height.

// A primitive whose vertices are all here is clipped away.
const vec4 nowhere = vec4(2.0, 2.0, 2.0, 1.0);

// The finest step that a rasterizer is expected to tell apart.
const float subpixel = 1.0 / 256.0;

vec2 to_pixels(vec4 position, vec2 viewport)
{
    return (position.xy / position.w * 0.5 + 0.5) * viewport;
}

// Rounds to a subpixel, so that a position on a pixel's edge stays there in spite of rounding.
vec2 snapped(vec2 pixels)
{
    return floor(pixels / subpixel + 0.5) * subpixel;
}

vec4 shifted(vec4 position, vec2 pixels, vec2 viewport)
{
    return position + vec4(2.0 * pixels / viewport * position.w, 0.0, 0.0);
}

// Moves an end of a line by so many pixels. One behind the eye moves lengthwise as the other end
// does, and makes the line too wide, so that the fragment shader has to trim it.
vec4 end_shifted(vec4 position, vec2 lengthwise, vec2 other_lengthwise, vec2 sideways, vec2 viewport)
{
    vec2 pixels = position.w > 0.0 ? lengthwise + sideways : other_lengthwise - sideways;
    return shifted(position, pixels, viewport);
}

// Narrows a span of a segment to where three distances, given at its ends, are not negative.
vec2 narrowed(vec2 span, vec3 first, vec3 last)
{
    for (int i = 0; i < 3; i++) {
        if (first[i] < 0.0)
            span.x = max(span.x, last[i] < 0.0 ? 1.0 : first[i] / (first[i] - last[i]));
        else if (last[i] < 0.0)
            span.y = min(span.y, first[i] / (first[i] - last[i]));
    }
    return span;
}

// Cuts a segment to the view volume. False if nothing is left.
bool clip_segment(inout vec4 start, inout vec4 end)
{
    vec2 span = narrowed(vec2(0.0, 1.0), start.w + start.xyz, end.w + end.xyz);
    span = narrowed(span, start.w - start.xyz, end.w - end.xyz);
    vec4 whole = end - start;
    start += whole * span.x;
    end -= whole * (1.0 - span.y);
    return span.x < span.y;
}

// A vertex's distances from the start of its segment, from the end, and from the middle line. They
// are multiplied by w, which is the fourth number, so that they interpolate evenly in the window.
vec4 place_on_line(vec4 position, vec2 origin, vec2 along, vec2 across, float extent, vec2 viewport)
{
    vec2 offset = (position.xy + position.w) * 0.5 * viewport - origin * position.w;
    float from_start = dot(offset, along);
    return vec4(from_start, extent * position.w - from_start, dot(offset, across), position.w);
}

// The diamond-exit rule: the edge between two columns at which a line's pixels begin, or end. GL
// moves an end point a little to the left, and still less down, to settle ties.
float column_edge(vec2 point, vec2 major, vec2 minor)
{
    vec2 moved = snapped(point) - vec2(0.5, 0.125) * subpixel;
    return floor(dot(moved, major) + abs(fract(dot(moved, minor)) - 0.5));
}

// A corner of the parallelogram that holds a sharp line's pixels: `width` of them in each column,
// or in each row if the line is steep. corner.x is 0 at the start and 1 at the end, and corner.y is
// the side, -1 or 1.
vec4 sharp_line_corner(vec4 own, vec4 other, vec2 corner, float width, vec2 viewport,
                       out vec4 place)
{
    bool is_end = corner.x > 0.5;
    vec4 start = is_end ? other : own;
    vec4 end = is_end ? own : other;
    place = vec4(0.0);
    if (!clip_segment(start, end))
        return nowhere;
    vec2 first = to_pixels(start, viewport);
    vec2 last = to_pixels(end, viewport);
    vec2 run = snapped(last) - snapped(first);
    bool is_steep = abs(run.y) > abs(run.x);
    vec2 minor = is_steep ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 major = sign(run) * minor.yx;
    float first_edge = column_edge(first, major, minor);
    float columns = column_edge(last, major, minor) - first_edge;
    if (columns < 0.5)
        return nowhere;

    vec2 stride = (last - first) / dot(last - first, major);
    vec2 origin = first + stride * (first_edge - dot(first, major));
    // A level, upright or diagonal side can run through pixels' centres all along. The same small
    // move then decides which are drawn.
    if (run.x * run.y == 0.0 || abs(run.x) == abs(run.y))
        origin += minor * (run.x * run.y > 0.0 ? subpixel : -subpixel);
    vec2 start_shift = origin - first;
    vec2 end_shift = origin + stride * columns - last;
    float reach = 0.5 * max(floor(width + 0.5), 1.0);
    vec4 position = end_shifted(own, is_end ? end_shift : start_shift,
                                is_end ? start_shift : end_shift, minor * corner.y * reach, viewport);
    // The distance across is 1 just beyond the sides, so that it trims no pixel by rounding.
    vec2 across = (minor - major * dot(stride, minor)) / (reach + 2.0 * subpixel);
    place = place_on_line(position, origin, major, across, columns, viewport) / start.w;
    return position;
}

// A corner of a smooth line's rectangle, with half a pixel of margin all round. corner.x is 0 at
// the start and 1 at the end, and corner.y is the side, -1 or 1.
vec4 smooth_line_corner(vec4 own, vec4 other, vec2 corner, float width, vec2 viewport,
                        out vec4 place)
{
    vec4 start = corner.x > 0.5 ? other : own;
    vec4 end = corner.x > 0.5 ? own : other;
    place = vec4(0.0);
    if (!clip_segment(start, end))
        return nowhere;
    vec2 first = to_pixels(start, viewport);
    vec2 run = to_pixels(end, viewport) - first;
    float extent = length(run);
    if (extent < subpixel)
        return nowhere;

    vec2 along = run / extent;
    vec2 across = vec2(-along.y, along.x);
    vec2 margin = along * (corner.x - 0.5);
    vec2 side = across * corner.y * 0.5 * (max(width, 1.0) + 1.0);
    vec4 position = end_shifted(own, margin, -margin, side, viewport);
    place = place_on_line(position, first, along, across, extent, viewport) / start.w;
    return position;
}

// Where in its pattern a segment starts, in pixels.
float stipple_phase(float count, float factor)
{
    return count - 16.0 * factor * floor((count + 0.5) / (16.0 * factor));
}

// The stipple's bit for a pixel, 0 or 1. The pattern is four hexadecimal digits, the lowest first.
float stipple_bit(float count, float factor, vec4 pattern)
{
    const vec4 lanes = vec4(0.0, 1.0, 2.0, 3.0);
    float bit = mod(floor((count + 0.5) / factor), 16.0);
    float digit = dot(pattern, vec4(equal(vec4(floor(bit * 0.25)), lanes)));
    vec4 bits = step(0.5, fract((digit + 0.5) * vec4(0.5, 0.25, 0.125, 0.0625)));
    return dot(bits, vec4(equal(vec4(mod(bit, 4.0)), lanes)));
}

// The share of a pixel that lies between two edges, given its centre's distance inside each.
float between(float first, float second)
{
    return max(min(first, 0.5) + min(second, 0.5), 0.0);
}

// 1 on a sharp line, else 0.
float sharp_line_coverage(vec4 place)
{
    return step(0.0, min(min(place.x, place.y), place.w - abs(place.z)));
}

// 1 on the dashes of a sharp line, else 0.
float sharp_line_coverage(vec4 place, float phase, float factor, vec4 pattern)
{
    float count = floor(phase + 0.5) + floor(place.x / place.w);
    return sharp_line_coverage(place) * stipple_bit(count, factor, pattern);
}

// The share of a pixel that lies between a smooth line's sides.
float between_sides(float offset, float width)
{
    float reach = 0.5 * max(width, 1.0);
    return between(reach - offset, reach + offset);
}

// The share of a pixel that a smooth line covers, as if the pixel were turned to lie along it.
float smooth_line_coverage(vec4 place, float width)
{
    vec3 pixels = place.xyz / place.w;
    return between(pixels.x, pixels.y) * between_sides(pixels.z, width);
}

// The same for a stippled one. It is a row of rectangles, each one pixel long, and a pixel meets
// two of them.
float smooth_line_coverage(vec4 place, float width, float phase, float factor, vec4 pattern)
{
    vec3 pixels = place.xyz / place.w;
    float joint = floor(pixels.x + 0.5);
    float count = floor(phase + 0.5) + joint;
    float behind = between(pixels.x, min(joint - pixels.x, pixels.y));
    float ahead = between(pixels.x - joint, pixels.y);
    return (behind * stipple_bit(count - 1.0, factor, pattern) +
            ahead * stipple_bit(count, factor, pattern)) * between_sides(pixels.z, width);
}

// A point's size at its distance from the eye.
float attenuated(float size, vec4 eye, float constant, float linear, float quadratic)
{
    float away = length(eye.xyz / eye.w);
    return size * inversesqrt(constant + (linear + quadratic * away) * away);
}

// GL drops a whole point whose centre is outside the view.
vec4 point_shifted(vec4 center, vec2 pixels, vec2 viewport)
{
    bool is_inside = max(abs(center.x), abs(center.y)) <= center.w && center.w > 0.0;
    return is_inside ? shifted(center, pixels, viewport) : nowhere;
}

// A corner of a sharp point, which is a square of whole pixels. The corner's numbers are -1 or 1.
vec4 sharp_point_corner(vec4 center, vec2 corner, float size, vec2 viewport)
{
    float reach = 0.5 * max(floor(size + 0.5), 1.0);
    vec2 middle = to_pixels(center, viewport);
    vec2 lowest = floor(snapped(middle) - reach + 0.5);
    return point_shifted(center, lowest + (corner + 1.0) * reach - middle, viewport);
}

// A corner of a sprite. The corner's numbers are -1 or 1.
vec4 sprite_corner(vec4 center, vec2 corner, float size, vec2 viewport)
{
    return point_shifted(center, corner * 0.5 * max(size, 1.0), viewport);
}

// A corner of the square around a smooth point, with half a pixel of margin. `place` is its offset
// from the centre in pixels, and the point's radius.
vec4 smooth_point_corner(vec4 center, vec2 corner, float size, vec2 viewport, out vec3 place)
{
    float radius = 0.5 * max(size, 1.0);
    place = vec3(corner * (radius + 0.5), radius);
    return point_shifted(center, place.xy, viewport);
}

// The share of a pixel that a smooth point covers, as if the point's rim were straight.
float smooth_point_coverage(vec3 place)
{
    return clamp(place.z + 0.5 - length(place.xy), 0.0, 1.0);
}

// A sprite's own coordinates, from 0 to 1. `upward` is 1 if they start at the bottom, else -1.
vec2 sprite_coordinates(vec2 corner, float upward)
{
    return corner * vec2(0.5, 0.5 * upward) + 0.5;
}

// Whether any of the pixel is covered. Less than this would not show in a byte.
bool is_covered(float coverage)
{
    return coverage > 1.0 / 512.0;
}

// The determinant of three vectors. The differences make it exactly 0 for a triangle seen edge on.
float determinant_of(vec3 a, vec3 b, vec3 c)
{
    return dot(a, cross(b - a, c - a));
}

// Whether a triangle shows its front. `winding` is 1 if fronts run counter-clockwise, else -1.
bool shows_front(vec4 a, vec4 b, vec4 c, float winding)
{
    return determinant_of(a.xyw, b.xyw, c.xyw) * winding > 0.0;
}

// Adds a triangle's polygon offset to a vertex. `offset` is the factor and the units, and a unit is
// one step of a 16-bit depth. Like GL, it takes no vertex out of the range of depths.
vec4 offset_depth(vec4 position, vec4 a, vec4 b, vec4 c, vec2 offset, vec2 viewport)
{
    float area = abs(determinant_of(a.xyw, b.xyw, c.xyw));
    vec2 rise = vec2(determinant_of(a.zyw, b.zyw, c.zyw), determinant_of(a.xzw, b.xzw, c.xzw));
    vec2 slopes = area > 0.0 ? abs(rise * gl_DepthRange.diff) / (area * viewport) : vec2(0.0);
    float depth = offset.x * max(slopes.x, slopes.y) + offset.y / 65535.0;
    float z = gl_DepthRange.diff != 0.0 ? 2.0 * depth / gl_DepthRange.diff * position.w : 0.0;
    if (abs(position.z) <= position.w)
        z = clamp(z, -position.w - position.z, position.w - position.z);
    return position + vec4(0.0, 0.0, z, 0.0);
}

// Whether the polygon stipple, a texture of 32 by 32 that repeats, has this pixel's bit set.
bool is_stippled_in(sampler2D pattern, vec2 pixel)
{
    return texture2D(pattern, fract(pixel / 32.0)).a > 0.5;
}
