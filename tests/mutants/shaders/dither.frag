#version 120
// Ordered dithering to a few levels a channel, with black bars above and below the picture.
uniform sampler2D image;
uniform vec2 window;
uniform float levels;

const float bayer[16] = float[16](0.0, 8.0, 2.0, 10.0, 12.0, 4.0, 14.0, 6.0,
                                  3.0, 11.0, 1.0, 9.0, 15.0, 7.0, 13.0, 5.0);

void main()
{
    vec3 colour = texture2D(image, gl_FragCoord.xy / window).rgb;
    int column = int(mod(gl_FragCoord.x, 4.0));
    int row = int(mod(gl_FragCoord.y, 4.0));
    float threshold = (bayer[row * 4 + column] + 0.5) / 16.0;
    colour = floor(colour * (levels - 1.0) + threshold) / (levels - 1.0);
    if (gl_FragCoord.y < 60.0 || gl_FragCoord.y > window.y - 60.0)
        colour = vec3(0.0);
    gl_FragColor = vec4(colour, 1.0);
}
