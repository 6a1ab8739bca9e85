#version 120
// Skinning by up to four of twelve bones, and a hemisphere light.
uniform mat4 bones[12];
uniform int influences;
uniform vec3 sky;
uniform vec3 ground;
attribute vec4 weights;
attribute vec4 indices;
varying vec3 normal;

void main()
{
    vec4 position = vec4(0.0);
    vec3 turned = vec3(0.0);
    float total = 0.0;
    for (int i = 0; i < influences; i++) {
        mat4 bone = bones[int(indices[i])];
        position += bone * gl_Vertex * weights[i];
        turned += mat3(bone) * gl_Normal * weights[i];
        total += weights[i];
    }
    normal = normalize(gl_NormalMatrix * turned);
    gl_FrontColor = vec4(mix(ground, sky, normal.y * 0.5 + 0.5), 1.0);
    gl_TexCoord[0] = gl_MultiTexCoord0;
    gl_Position = gl_ModelViewProjectionMatrix * (position / total);
}
