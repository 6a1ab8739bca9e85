uniform sampler2D picture; uniform float gain; uniform float lift;
void main() { gl_FragColor = texture2D(picture, gl_FragCoord.xy / vec2(4.0, 2.0)) * gain + lift; }