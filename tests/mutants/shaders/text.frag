#version 100
// Text from a distance field, with an optional outline and a clipping box in window pixels.
precision mediump float;
uniform sampler2D field;
uniform highp vec4 box; // left, bottom, right, top
uniform vec4 outline_colour;
uniform float softness;
uniform int style;
varying vec2 uv;
varying lowp vec4 colour;

void main()
{
    highp vec2 pixel = gl_FragCoord.xy;
    if (pixel.x < box.x || pixel.y < box.y || pixel.x > box.z || pixel.y > box.w)
        discard;
    float depth = texture2D(field, uv).a;
    vec4 ink = colour;
    float edge = style == 2 ? 0.42 : 0.5;
    if (style == 1) {
        ink = mix(outline_colour, colour, smoothstep(edge - softness, edge + softness, depth));
        edge -= 0.15;
    }
    ink.a *= smoothstep(edge - softness, edge + softness, depth);
    if (ink.a < 0.02)
        discard;
    gl_FragColor = vec4(ink.rgb * ink.a, ink.a);
}
