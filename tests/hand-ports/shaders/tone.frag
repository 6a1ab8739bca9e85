uniform sampler2D image, curve;
varying vec2 at;

void main()
{
    vec4 color = texture2D(image, at);
    vec3 place = (color.rgb * 255.0 + 0.5) / 256.0;
    gl_FragColor = vec4(texture2D(curve, place.rr).r, texture2D(curve, place.gg).g,
                        texture2D(curve, place.bb).b, color.a);
}
