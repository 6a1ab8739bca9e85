#version 100
// Sparks as points: each flies, fades, and runs through the 4x4 frames of a sheet.
uniform mat4 transform;
uniform float time;
uniform vec3 gravity;
attribute vec4 start;    // w: the time of birth
attribute vec4 velocity; // w: the length of life
varying vec4 colour;
varying vec2 frame_corner;

void main()
{
    float age = mod(time - start.w, velocity.w);
    float spent = age / velocity.w;
    vec3 position = start.xyz + velocity.xyz * age + 0.5 * gravity * age * age;
    position.y = abs(position.y);
    gl_Position = transform * vec4(position, 1.0);
    gl_PointSize = clamp(120.0 * (1.0 - spent) / gl_Position.w, 1.0, 32.0);
    float frame = floor(spent * 16.0);
    frame_corner = vec2(mod(frame, 4.0), floor(frame / 4.0)) * 0.25;
    colour = vec4(1.0, 1.0 - spent, 0.2, time < start.w ? 0.0 : 1.0 - spent * spent);
}
