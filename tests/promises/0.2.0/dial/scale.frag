uniform sampler2DRect values;
uniform float gain;
uniform vec2 shift;

void main()
{
    gl_FragColor = texture2DRect(values, gl_TexCoord[0].xy) * gain + shift.x + shift.y;
}
