#version 110
// A shadow map with 3x3 percentage-closer filtering. What lies outside the map is lit.
uniform sampler2DShadow shadow_map;
uniform sampler2D image;
uniform float texel;
uniform float bias;
varying vec4 in_light;
varying vec2 uv;
varying float diffuse;

void main()
{
    vec3 at = in_light.xyz / in_light.w;
    float lit = 1.0;
    if (in_light.w > 0.0 && all(lessThan(abs(at.xy - 0.5), vec2(0.5)))) {
        lit = 0.0;
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                vec2 offset = vec2(float(x), float(y)) * texel;
                lit += shadow2D(shadow_map, vec3(at.xy + offset, at.z - bias)).r;
            }
        }
        lit /= 9.0;
    }
    vec4 albedo = texture2D(image, uv);
    gl_FragColor = vec4(albedo.rgb * (0.25 + 0.75 * lit * diffuse), albedo.a);
}
