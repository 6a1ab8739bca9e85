varying vec4 c;
#ifdef VERTEX
void main() { gl_Position = c = gl_Vertex; }
#elif FRAGMENT
void main() { gl_FragColor = c; }
#endif
// fragment shader
[vertex]
