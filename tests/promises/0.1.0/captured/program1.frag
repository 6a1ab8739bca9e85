#define COMBINE(a, b) ((a) + (b))
uniform sampler2DRect texture;
float fetch(vec2 corner, float dx, float dy)
{
    return texture2DRect(texture, corner + vec2(dx, dy)).x;
}
void main(void)
{
    vec2 corner = (gl_TexCoord[0].xy - 0.5) * 2.0 + 0.5;
    float low = COMBINE(fetch(corner, 0.0, 0.0), fetch(corner, 1.0f, 0.0));
    float high = COMBINE(fetch(corner, 0.0, 1.0), fetch(corner, 1.0, 1.0));
    gl_FragColor.x = COMBINE(low, high);
}
