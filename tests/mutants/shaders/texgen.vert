#version 110
// The fixed pipeline's generated texture coordinates: off, object, eye, sphere map or reflection.
uniform int mode;
uniform vec4 plane_s;
uniform vec4 plane_t;

void main()
{
    vec4 eye = gl_ModelViewMatrix * gl_Vertex;
    vec3 normal = normalize(gl_NormalMatrix * gl_Normal);
    vec3 mirrored = reflect(normalize(eye.xyz), normal);
    vec4 coordinates = gl_MultiTexCoord0;
    if (mode == 1 || mode == 2) {
        vec4 source = mode == 1 ? gl_Vertex : eye;
        coordinates.st = vec2(dot(source, plane_s), dot(source, plane_t));
    } else if (mode == 3) {
        float size = 2.0 * length(mirrored + vec3(0.0, 0.0, 1.0));
        coordinates.st = mirrored.xy / size + 0.5;
    } else if (mode == 4) {
        coordinates.stp = mirrored;
    }
    gl_TexCoord[0] = coordinates;
    gl_FogFragCoord = -eye.z;
    gl_Position = gl_ProjectionMatrix * eye;
}
