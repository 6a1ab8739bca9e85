// Copies the texels that hold a value outside a range, and leaves the others alone.

uniform sampler2D source;
uniform vec4 watched; // 1 for each lane that counts, else 0
uniform vec2 range;
uniform float filler; // a size that does not count
varying vec2 source_position;

float if_watched(float value, float is_watched)
{
    return is_watched > 0.0 && abs(value) != filler ? value : 0.0;
}

void main()
{
    vec4 texel = texture2D(source, source_position);
    texel = vec4(if_watched(texel.r, watched.r), if_watched(texel.g, watched.g),
                 if_watched(texel.b, watched.b), if_watched(texel.a, watched.a));
    // A NaN passes neither test. The passes are counted, since a compiler may turn "all pass" into
    // "none fails".
    vec4 above = vec4(greaterThanEqual(texel, vec4(range.x)));
    vec4 below = vec4(lessThanEqual(texel, vec4(range.y)));
    if (dot(above, below) > 3.5)
        discard;
    gl_FragColor = texel;
}
