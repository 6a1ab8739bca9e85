#!/bin/bash
# Shaders in C and C++ strings. The C++ compiler says what each string holds.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

cat >macros.h <<'EOF'
#pragma once
#define QUOTE(...) #__VA_ARGS__
#define TEXT(x) QUOTE(x)
#define GLSL(version, ...) "#version " #version "\n" #__VA_ARGS__
#define TAPS 3
EOF
cat >kept.cpp <<'EOF'
#include <cstdio>
#include <cstring>
#include <string>
#include "macros.h"
#if defined(__has_include) && __has_include(<none.h>)
#endif
#define COMMON "uniform vec4 k; // a \"gain\"\n"
static const char quote = '"'; // "!!ARBfp1.0 END"
static const char *continued = "!!ARBfp1.0\n\
MUL result.color, fragment.color, 1.5;\n\
END";
const char adjacent[] = COMMON /* why */
#ifdef DOUBLE
    "const float f = 2.0;\n"
#else
    "const float f = 0.25;\n"
#endif
    "void main() { gl_FragColor = k * f * float(" TEXT(TAPS) "); }\x0a";
const char *raw = u8R"glsl(#version 120
void main() { gl_FragColor = vec4(5.0); } // )"
)glsl";
const char *block = GLSL(120,
    varying vec2 a, b;
    \n#define SIX 6.0\n
    void main() { gl_FragColor = vec4(a, b) * SIX; }
);
const char *lines[] = {"#define SEVEN 7.0\n", "void main()\n", "{ gl_FragColor = vec4(SEVEN); }\n", 0};
const std::string head = "#define EIGHT 8.0\n";
const std::string added = head + std::string("void main()") + "{ gl_FragColor = vec4(EIGHT); }";
struct { const char *label, *code; } table[] = {
    {"nine", "void main() { gl_FragColor = vec4(9.0); }"},
    {"ten", "!!ARBfp1.0\nMOV result.color, 10;\nEND"},
};
static void save(const char *name, std::string text)
{
    FILE *file = fopen(name, "w");
    fputs(strstr(text.c_str(), "!!ARBvp1.0") ? "" : text.c_str(), file);
    fclose(file);
}
int main()
{
    save("continued.fp", continued), save("adjacent.frag", adjacent), save("raw.frag", raw);
    save("block.frag", block), save("added.frag", added);
    save("lines.frag", std::string(lines[0]) + lines[1] + lines[2]);
    save("31.frag", table[0].code), save("32.fp", table[1].code);
}
EOF
c++ -std=c++17 -DDOUBLE -o kept kept.cpp
./kept
for saved in continued.fp {adjacent,raw,block,lines,added,31}.frag 32.fp; do
    glstep translate --to gl20 -o want.glsl "$saved"
    expect 0 glstep translate --to gl20 -D DOUBLE -o got.glsl "kept.cpp:${saved%.*}"
    expect 0 diff want.glsl got.glsl
done

expect 2 glstep translate --to gl20 kept.cpp
says '8 shaders are in its strings'
says 'kept.cpp:19  raw'
says 'kept.cpp:32  table'
expect 2 glstep translate --to gl20 kept.cpp:absent
says "no string named 'absent'"
expect 0 glstep equiv kept.cpp:continued continued.fp
expect 1 glstep equiv kept.cpp:adjacent adjacent.frag
says '#ifdef DOUBLE (kept.cpp:13)'
says 'kept.cpp:18 gives'

# An error points into the C file.
sed 's/1\.5;/1.5 2;/; s/vec4(a, b)/vec4(a, c)/' kept.cpp >wrong.cpp
expect 2 glstep translate --to gl20 wrong.cpp:continued
says 'wrong.cpp:10:39: '
says 'MUL result.color, fragment.color, 1.5 2;\n'
expect 2 glstep translate --to gl20 wrong.cpp:24
says 'wrong.cpp:25:42: '

# A piece that the file does not show is never just left out.
for joint in 'OPTIONS' '+ options() +' ', options,'; do
    printf 'const char *s[] = {"#version 120\\n" %s "void main() { gl_FragColor = vec4(1); }"};\n' "$joint" >gap.c
    expect 2 glstep translate --to gl20 gap.c
    says 'whose text the file does not show'
done
cat >stream.cpp <<'EOF'
void f(int taps) { out << "#define N " << taps << std::endl << "void main() { gl_FragColor = vec4(N); }" << '\0'; }
EOF
expect 0 glstep translate --to gl20 -D taps=12 stream.cpp
says '#define N 12'

# A shader that is built by several statements is the one that the program builds.
cat >built.cpp <<'EOF'
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#define MAIN "void main() { gl_FragColor = vec4(K); }\n"
int main(int argc, char **)
{
    std::string head = "#define K 1.0\n";
    head += "#undef K\n#define K 3.0\n";
    std::string sum = head + MAIN, grown;
    std::string appended;
    appended.append("#define K 4.0\n");
    appended += MAIN;
    std::ostringstream stream;
    stream << "#define K " << 5 << std::endl;
    stream << MAIN;
    char buffer[200];
    strcpy(buffer, "!!ARBfp1.0\nMOV result.color, 6;\n");
    strcat(buffer, "END");
    const char *parts[] = {head.c_str(), MAIN};
    std::ofstream("sum.frag") << sum.c_str();
    std::ofstream("appended.frag") << appended.c_str();
    std::ofstream("stream.frag") << stream.str();
    std::ofstream("buffer.fp") << buffer;
    std::ofstream("parts.frag") << parts[0] << parts[1];
}
EOF
c++ -o built built.cpp
./built
for saved in {sum,appended,stream,parts}.frag buffer.fp; do
    glstep translate --to gl20 -o want.glsl "$saved"
    expect 0 glstep translate --to gl20 -o got.glsl "built.cpp:${saved%.*}"
    expect 0 diff want.glsl got.glsl
done

# Where the file does not settle the text, no guess is translated.
unsettled() {
    printf '#define MAIN "void main() { gl_FragColor = vec4(1); }"\nvoid f() { %s }\n' "$2" >open.cpp
    expect 2 glstep translate --to gl20 open.cpp
    says "$1"
}
choice='depends on the path' hidden='the file does not show'
unsettled "$choice" 'string h = "#define A\n"; if (x) h = "#define B\n"; string s = h + MAIN;'
unsettled "$choice" 'string h = "#define A\n"; if (x) { h = "#define B\n"; } string s = h + MAIN;'
unsettled "$choice" 'string h = x ? "#define A\n" : "#define B\n"; string s = h + MAIN;'
unsettled "$choice" 'string s; if (x) s += "#define A\n"; s += MAIN;'
unsettled "$choice" 'ostringstream s; for (;;) { s << "#define A\n"; } s << MAIN;'
unsettled "$choice" 'char s[99]; strcpy(s, "\n"); if (x) strcat(s, "#define A\n"); strcat(s, MAIN);'
unsettled "$hidden" 'string h = "#define A\n"; h = load(); string s = h + MAIN;'
unsettled "$hidden" 'string s; fill(s); s += MAIN;'
unsettled "$hidden" 'string s = MAIN; s.insert(0, "#define A\n");'
unsettled "$hidden" 'ostringstream s; s << defines(); s << MAIN;'
unsettled "$hidden" 'return string(x ? "#define A\n" : "#define B\n") + MAIN;'
unsettled "$hidden" 'return defines("\n") + MAIN;'
unsettled "$hidden" 'return defines + std::string(MAIN);'
unsettled "$hidden" 'const char *s[] = {defines, MAIN};'
unsettled "$hidden" 'const GLchar *s[] = {"#version 120\n", defines(), MAIN};'

echo 'int main(void) { puts("void main()"); }' >none.c
expect 2 glstep translate --to gl20 none.c
says 'none of its strings holds a shader'

# One string of each stage is a pair. A macro need not be used, nor STRINGIFY defined.
cat >pair.h <<'EOF'
#define PLACE "varying float h; void main() { h = gl_Vertex.y; gl_Position = gl_Vertex; }"
static const char *paint = STRINGIFY(
    varying float h;
    // Is it "high"??/
    void main() { gl_FragColor = vec4(h); }
);
EOF
expect 0 glstep translate --to gles2 -o es pair.h
expect 0 glstep translate --to gles2 -o es.h pair.h
printf '#include <stdio.h>\n#include "es.h"\nint main(void) { fputs(PLACE, stdout); fputs(paint, stdout); }' >show.c
cc -std=c99 -Wall -Werror -o show show.c
expect 0 diff <(./show) <(cat es/PLACE.vert es/paint.frag)
expect 0 glstep translate --to gles2 --c-string --stage fragment pair.h
says 'static const char paint[] ='
says 'Is it \"high\"'
never_says 'PLACE'
