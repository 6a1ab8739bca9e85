#version 110
// Blinn-Phong under up to three spot lights.
uniform int light_count;
uniform vec3 light_position[3];
uniform vec3 light_direction[3];
uniform vec3 light_colour[3];
uniform vec2 cone; // the cosines of the outer and inner angles
uniform float shininess;
varying vec3 position;
varying vec3 normal;

void main()
{
    vec3 n = normalize(normal);
    vec3 to_eye = normalize(-position);
    vec3 sum = gl_Color.rgb * 0.1;
    for (int i = 0; i < 3; i++) {
        if (i >= light_count)
            break;
        vec3 to_light = light_position[i] - position;
        float range = length(to_light);
        to_light /= range;
        float diffuse = dot(n, to_light);
        if (diffuse > 0.0) {
            float spot = smoothstep(cone.x, cone.y, dot(-to_light, light_direction[i]));
            float specular = pow(max(dot(n, normalize(to_light + to_eye)), 0.0), shininess);
            float falloff = 1.0 / (1.0 + 0.02 * range * range);
            sum += light_colour[i] * (gl_Color.rgb * diffuse + specular) * spot * falloff;
        }
    }
    gl_FragColor = vec4(sum, gl_Color.a);
}
