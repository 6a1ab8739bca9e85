#version 100
// A scrolling map of 16-pixel tiles from an atlas of 8 by 8, with a panel from column 640 on.
precision highp float;
uniform sampler2D map;
uniform sampler2D atlas;
uniform vec2 scroll;
uniform vec4 panel;

void main()
{
    vec2 pixel = gl_FragCoord.xy + scroll;
    vec2 tile = floor(pixel / 16.0);
    vec4 entry = texture2D(map, (tile + 0.5) / 64.0);
    float number = floor(entry.r * 63.0 + 0.5);
    vec2 within = fract(pixel / 16.0);
    if (entry.g > 0.5)
        within.x = 1.0 - within.x;
    vec2 corner = vec2(mod(number, 8.0), floor(number / 8.0));
    vec4 colour = texture2D(atlas, (corner + within) * 0.125);
    if (gl_FragCoord.x >= 640.0)
        colour = mix(colour, panel, 0.75);
    gl_FragColor = colour;
}
