#version 100
/* Covers the viewport, and maps it to a region of the source. */
attribute vec2 corner; /* 0 or 1 */
uniform vec4 place;    /* the region's corner and size, in texture coordinates */
varying vec2 at;

void main()
{
    at = place.xy + corner * place.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
