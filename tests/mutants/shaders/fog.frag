#version 110
// The fixed pipeline's fog. The mode is GL's own enum, or 0 for none.
uniform sampler2D image;
uniform int mode;

void main()
{
    vec4 colour = gl_Color * texture2D(image, gl_TexCoord[0].st);
    float depth = abs(gl_FogFragCoord);
    float clear = 1.0;
    if (mode == 9729) {
        clear = (gl_Fog.end - depth) * gl_Fog.scale;
    } else if (mode == 2048) {
        clear = exp(-gl_Fog.density * depth);
    } else if (mode == 2049) {
        float thickness = gl_Fog.density * depth;
        clear = exp(-thickness * thickness);
    }
    colour.rgb = mix(gl_Fog.color.rgb, colour.rgb, clamp(clear, 0.0, 1.0));
    gl_FragColor = colour;
}
