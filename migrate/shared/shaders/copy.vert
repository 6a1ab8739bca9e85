// Covers the viewport with a rectangle of the source.

attribute vec2 corner;    // 0 or 1 in each direction
uniform vec4 source_rect; // its origin and size, in 0..1
varying vec2 source_position;

void main()
{
    source_position = source_rect.xy + corner * source_rect.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
