#version 120
#extension GL_ARB_texture_rectangle : enable
// y = A x for a sparse matrix with up to 8 entries a row. Each array is folded into rows of texels.
uniform sampler2DRect rows;    // the first entry, and the number of entries
uniform sampler2DRect entries; // the column, and the value
uniform sampler2DRect x;
uniform float width;
uniform int length_x;

vec2 fold(float index)
{
    float row = floor(index / width);
    return vec2(index - row * width, row) + 0.5;
}

void main()
{
    vec2 span = texture2DRect(rows, gl_FragCoord.xy).xy;
    float sum = 0.0;
    for (int k = 0; k < 8; k++) {
        if (float(k) >= span.y)
            break;
        vec2 entry = texture2DRect(entries, fold(span.x + float(k))).xy;
        if (int(entry.x) < length_x)
            sum += entry.y * texture2DRect(x, fold(entry.x)).x;
    }
    gl_FragColor = vec4(sum, 0.0, 0.0, 1.0);
}
