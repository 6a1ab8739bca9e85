#!/usr/bin/env bash
# glstep lint on the project's own four levels, and on a user's folder.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

expect 0 glstep lint --level gl13 "$SOURCE_DIR/gl13"
expect 0 glstep lint --level gles2 --extensions all "$SOURCE_DIR/gles2"
expect 0 glstep lint --level glsc2 --extensions all "$SOURCE_DIR"/glsc2/*.[ch] "$SOURCE_DIR/glsc2/shaders"
expect 1 glstep lint --level glsc2 "$SOURCE_DIR/gles2"
says '[offline]'

# Every finding in gl13/ has advice of its own, and the plan names the steps.
expect 1 glstep lint --level glsc2 "$SOURCE_DIR/gl13"
never_says 'no counterpart'
never_says 'cannot read'
for step in retained glsl split normalize builtins essl offline; do
    says $'\n'"  $step "
done
for shader in "$SOURCE_DIR"/gl13/shaders/*; do
    says "$shader:1:1: an ARB fragment program"
done

mkdir -p 'my app/deep' empty
printf 'void f(void)\r\n{\r\n\tglBegin(GL_QUADS);\r\n}\r\n' >'my app/deep/é.cpp'
echo 'Call glBegin first.' >'my app/notes.txt'
printf '!!ARBfp1.0\nEND\n' >'my app/copy.txt'
ln -s .. 'my app/deep/loop'
expect 1 glstep lint --level gles2 --sarif out.sarif 'my app'
says 'my app/deep/é.cpp:3:2: glBegin: '
says '3 findings in 2 files'
python3 - <<'END'
import json
log = json.load(open("out.sarif"))
run = log["runs"][0]
result = run["results"][2]
place = result["locations"][0]["physicalLocation"]
assert log["version"] == "2.1.0" and len(run["results"]) == 3
assert result["ruleId"] == run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "triangles"
assert place["artifactLocation"]["uri"] == "my%20app/deep/%C3%A9.cpp"
assert place["region"] == {"startLine": 3, "startColumn": 10}
for rule in run["tool"]["driver"]["rules"]:
    assert rule["fullDescription"]["text"] and rule["help"]["text"]
END

# The log is written in parts, which must join up: with no result, and with many.
for count in 0 256 600; do
    { echo 'int a;' && seq $count | sed 's/.*/glEnd();/'; } >many.c
    expect $((count > 0)) glstep lint --level gles2 --sarif many.sarif many.c
    expect 0 python3 -c "import json; assert len(json.load(open('many.sarif'))['runs'][0]['results']) == $count"
done

printf '#version 100\nprecision highp float;\nuniform vec4 u[17];\nvoid main() { gl_FragColor = u[16]; }\n' >big.frag
expect 0 glstep lint --level gles2 big.frag
expect 1 glstep lint --level gles2 --profile mali-400 big.frag
says highp
never_says 'cannot read'
expect 1 glstep lint --level gles2 --profile es2-minimum big.frag
says uniform

# Shaders as people keep them: with includes, switches, both stages in one file, and in C macros.
mkdir kept library
echo 'vec4 place() { return ftransform(); }' >library/place.glsl
printf '%s\n' '#ifdef VERTEX' '#include "place.glsl"' 'void main() { gl_Position = place(); }' '#else' \
    'void main() {' '#ifdef DEEP' 'gl_FragDepth = 0.5;' '#endif' 'gl_FragColor = vec4(1); }' '#endif' >kept/both.glsl
expect 1 glstep lint --level gles2 -I library kept
says 'library/place.glsl:1:23: ftransform'
says '#ifdef DEEP (kept/both.glsl:6)'
never_says gl_FragDepth
expect 1 glstep lint --level gles2 -I library -D DEEP kept
says 'both.glsl:7:1: gl_FragDepth'
printf '#ifdef WANTED\nvoid main() {}\n#endif\n' >hidden.frag
expect 1 glstep lint --level gles2 hidden.frag
says 'empty after preprocessing'
printf '%s\n' '#define TEXT(x) #x' 'const char *a = TEXT(void main() { gl_Position = gl_Vertex; });' '#ifdef OTHER' \
    'const char *b = "void main() { gl_FragColor = gl_Color; }";' '#endif' >strings.c
expect 1 glstep lint --level gles2 strings.c
says 'strings.c:2:50: gl_Vertex'
says 'strings.c:4:47: gl_Color'

# No shader passes as clean for its name, its includes, or its lack of a main() or a gl_ name.
mkdir unusual
echo 'vec4 f() { return gl_TexCoord[0]; }' >unusual/part.fs
printf '#include "part.fs"\nvoid main() { gl_FragColor = gl_Color; }\n' >unusual/whole.fs
echo 'void main() { gl_Position = gl_PositionIn[0]; EmitVertex(); }' >unusual/lines.geom
echo 'let uniform x = printfn "%d" x;' >unusual/sharp.fs
cat >unusual/strings.c <<'END'
const char *modern = "in vec2 uv; out vec4 c; void main() { c = uv.xyxy; }";
const char *piece = "vec4 f() { return gl_SecondaryColor; }";
void f(void) { glTexImage2D(GL_TEXTURE_2D, 0, (GLint)GL_RGBA, w, h, 0, GL_RGB, GL_UNSIGNED_BYTE, p); }
void g(void) { glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_SRC_ALPHA_SATURATE); }
END
expect 1 glstep lint --level gles2 unusual
says 'part.fs:1:19: gl_TexCoord'
says 'whole.fs:2:30: gl_Color'
says 'lines.geom:1:'
says 'strings.c:1:'
says 'strings.c:2:40: gl_SecondaryColor'
says 'the internal format GL_RGBA'
says 'the destination factor GL_SRC_ALPHA_SATURATE'
never_says sharp.fs

expect 2 glstep lint --level gles2 empty
expect 2 glstep lint --level gles2 missing.c
expect 2 glstep lint 'my app'
says '--level'
