#version 120
// A sphere drawn on a quad, into the three targets and the depth of a deferred renderer.
uniform vec2 planes; // near and far
uniform int material;
varying vec2 corner;
varying vec4 sphere; // the centre in eye space, and the radius

void main()
{
    float square = dot(corner, corner);
    if (square > 1.0)
        discard;
    vec3 normal = vec3(corner, sqrt(1.0 - square));
    vec3 position = sphere.xyz + normal * sphere.w;
    float gloss = material >= 16 ? 0.9 : 0.2;
    int finish = material - (material / 4) * 4;
    gl_FragData[0] = vec4(gl_Color.rgb, gloss);
    gl_FragData[1] = vec4(normal * 0.5 + 0.5, float(finish) / 3.0);
    gl_FragData[2] = vec4(position, 1.0);
    gl_FragDepth = planes.y * (position.z + planes.x) / (position.z * (planes.y - planes.x));
}
