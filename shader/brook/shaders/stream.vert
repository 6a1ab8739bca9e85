// Covers the viewport, and tells each fragment where it lies in it.
attribute vec2 corner; // 0 or 1
uniform vec2 viewport_size;
varying vec2 in_viewport;

void main()
{
    in_viewport = corner * viewport_size;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
