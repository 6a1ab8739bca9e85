#define Q(...) #__VA_ARGS__
#define HEAD "#version 120\n"
const char *a = HEAD Q(void main() { \n gl_FragColor = vec4(1, 2, 3, 4); });
#if defined(X) && Y(2)
#else
std::string b(R"x(!!ARBfp1.0
END)x"), c = b + "; " + f(1) << 'c';
#endif
const char *d[] = {"label", a, "void main()\n", other, "{ gl_Position = gl_Vertex; }", 0};
auto e = GLSL(120, void main() { /* c */ gl_FragColor = gl_Color; });
