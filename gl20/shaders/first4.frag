#version 110
// Radix-4 butterflies with no twiddles, one in xy and one in zw.

uniform sampler2D points0;
uniform sampler2D points1;
uniform sampler2D points2;
uniform sampler2D points3;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second and to the third
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 x0 = texture2D(points0, at);
    vec4 x1 = texture2D(points1, at + offsets.xy);
    vec4 x2 = texture2D(points2, at + offsets.zw);
    vec4 x3 = texture2D(points3, at + offsets.xy + offsets.zw);

    vec4 even_sum = (x0 + x2) * scale.x;
    vec4 even_difference = (x0 - x2) * scale.x;
    vec4 odd_sum = (x1 + x3) * scale.y;
    vec4 turned = (x1 - x3).yxwz * vec4(1.0, -1.0, 1.0, -1.0) * scale.y; // times -i
    gl_FragData[0] = even_sum + odd_sum;
    gl_FragData[1] = even_difference + turned;
    gl_FragData[2] = even_sum - odd_sum;
    gl_FragData[3] = even_difference - turned;
}
