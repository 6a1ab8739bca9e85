#version 100
// Glass that splits the colours: one reflection and three refractions from a cube map.
precision mediump float;
uniform samplerCube surroundings;
uniform vec3 ratios; // of the refractive indices, for red, green and blue
uniform vec4 tint;
varying vec3 normal;
varying vec3 view;

void main()
{
    vec3 ray = normalize(view);
    vec3 n = faceforward(normalize(normal), ray, normal);
    vec3 mirrored = textureCube(surroundings, reflect(ray, n)).rgb;
    vec3 through;
    through.r = textureCube(surroundings, refract(ray, n, ratios.r)).r;
    through.g = textureCube(surroundings, refract(ray, n, ratios.g)).g;
    through.b = textureCube(surroundings, refract(ray, n, ratios.b)).b;
    float edge = 1.0 + dot(ray, n);
    float fresnel = 0.05 + 0.95 * edge * edge * edge;
    gl_FragColor = vec4(mix(through * tint.rgb, mirrored, fresnel), tint.a);
}
