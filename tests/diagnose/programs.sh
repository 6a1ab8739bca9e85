# shellcheck shell=bash
# glstep diff on two different programs, which share no names. Pipelines written here stand for
# their captures: each gets its own results as goldens, and the note that marks a capture.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# as_captured FOLDER: fills in the goldens of the outputs that are written `NAME: {}`.
as_captured() {
    glstep run "$1" -o "$1/read" >log 2>&1 || fail "$1 does not run: $(cat log)"
    sed -i -E 's|^  (\w+): \{\}$|  \1: read/\1.npy|' "$1/pipeline.yaml"
    echo 'notes: [The reference values are what the program itself read back.]' >>"$1/pipeline.yaml"
}

# The original has rectangles and assembly: slopes in two targets, their blend, four turns of decay.
mkdir original
cat >original/pipeline.yaml <<'END'
version: 1
inputs:
  heights: {random: 1, shape: [8, 16, 4]}
  mask: {random: 2, shape: [8, 16, 4]}
outputs:
  result: {}
textures: {h: {size: [16, 8]}, m: {like: h}, dx: {like: h}, dy: {like: h}, old: {like: h}, new: {like: h}}
programs: {slopes: slopes.fp, blend: blend.fp, decay: decay.fp}
commands:
  - upload: {from: heights, to: h}
  - upload: {from: mask, to: m}
  - draw: {program: slopes, textures: [h], to: [dx, dy]}
  - draw: {program: blend, textures: [dx, dy], to: old, local: {0: 0.75}}
  - repeat: 4
    commands:
      - draw: {program: decay, textures: [old, m], to: new}
      - swap: [old, new]
  - read: {from: old, to: result}
END
start='!!ARBfp1.0
OPTION ARB_draw_buffers;
TEMP a, b;
TEX a, fragment.texcoord[0], texture[0], RECT;'
second='TEX b, fragment.texcoord[0], texture[1], RECT;'
slope() { echo "ADD b, fragment.texcoord[0], {$2}; TEX b, b, texture[0], RECT; SUB result.color[$1], b, a;"; }
echo "$start $(slope 0 1,0) $(slope 1 0,1) END" >original/slopes.fp
echo "$start $second MAD result.color, a, program.local[0], b; END" >original/blend.fp
echo "$start $second MAD result.color, a, 0.5, b; END" >original/decay.fp
as_captured original

# The port has 2D textures and GLSL, uploads in the other order, splits the first pass, draws the
# second as two halves, and looks at a result on the way.
mkdir source
cat >source/pipeline.yaml <<'END'
version: 1
inputs:
  heights: {random: 2, shape: [8, 16, 4]}
  mask: {random: 1, shape: [8, 16, 4]}
outputs:
  result: {}
  last: {}
textures:
  t1: {size: [16, 8], target: 2d}
  t2: {like: t1}
  t3: {like: t1}
  t4: {like: t1}
  t5: {like: t1}
  t6: {like: t1}
programs: {p1: p1.frag, p2: p2.frag, p3: p3.frag}
geometry:
  left: {quad: {position: [-1, -1, 0, 1], texcoord0: [0, 0, 0.5, 1]}}
  right: {quad: {position: [0, -1, 1, 1], texcoord0: [0.5, 0, 1, 1]}}
commands:
  - upload: {from: heights, to: t1}
  - upload: {from: mask, to: t2}
  - {name: north, draw: {program: p1, textures: {a: t2}, to: t3, uniforms: {step: [0, 0.125]}}}
  - {name: east, draw: {program: p1, textures: {a: t2}, to: t4, uniforms: {step: [0.0625, 0]}}}
  - {name: left, draw: {program: p2, textures: {a: t4, b: t3}, to: t5, geometry: left, uniforms: {k: 0.75}}}
  - {name: right, draw: {program: p2, textures: {a: t4, b: t3}, to: t5, geometry: right, uniforms: {k: 0.75}}}
  - read: {from: t5, to: result}
  - repeat: 4
    commands:
      - {name: decay, draw: {program: p3, textures: {a: t5, b: t1}, to: t6}}
      - swap: [t5, t6]
  - read: {from: t5, to: last}
END
shader() {
    echo "uniform sampler2D a, b; uniform vec2 step; uniform float k;
void main() { vec2 at = gl_TexCoord[0].xy; gl_FragColor = $2; }" >"source/$1.frag"
}
shader p1 'texture2D(a, at + step) - texture2D(a, at)'
shader p2 'texture2D(a, at) * k + texture2D(b, at)'
shader p3 'texture2D(a, at) * 0.5 + texture2D(b, at)'

# port EDIT: the port after a change to its files.
port() {
    rm -rf port
    cp -r source port
    sed -i "$1" port/*
    as_captured port
}
# traced EDIT PLACE CAUSE
traced() {
    port "$1"
    expect 1 glstep diff original port "${@:4}"
    says "first wrong:  $2"
    says "likely cause: $3"
}

port ''
expect 0 glstep diff original port
says 'result and last: all 512 values are the same'
says "extra read-back, which is not compared: the read-back of 'result'"
# --input names an input as the first side does, and reaches the port's that held the same.
expect 0 glstep diff original port --input heights=original/read/result.npy
# An edit after the capture shows in the replay.
sed -i 's/0\.5 +/0.25 +/' port/p3.frag
expect 1 glstep diff original port
says "pass 5 'decay'"
says 'Only these runs of their pipelines differ'

traced 's/to: t2}/to: t2, flip: true}/' "the upload of 'mask'" 'a flip from top to bottom'
says "original's:   the upload of 'heights'"
traced 's/t2: {like: t1/&, wrap: repeat/' "pass 1 'north'" "a forgotten wrap mode: texture 't2'" \
    --json report.json --html report
says "first texel:  (0, 7).r of 't3'"
python3 - <<'END' || fail 'the reports are wrong'
import json
report = json.load(open("report.json"))
found = report["diagnosis"]
assert not report["agrees"] and report["arrays"][0]["other_name"] == "last"
assert (found["pass"], found["command"]["name"], found["cause"]["kind"]) == (1, "north", "wrap")
assert found["texel"] == {"texture": "t3", "x": 0, "y": 7, "channel": 0}
page = open("report/index.html").read()
assert "a forgotten wrap mode" in page and "first wrong</b>" in page and "slopes.fp" in page
END
traced '/name: right/s/0.75/0.7/' "pass 4 'right'" "a wrong uniform: 'k' is 0.7. With 0.75"
traced '/name: left/s/a: t4, b: t3/a: t3, b: t4/' "pass 3 'left'" 'swapped textures'
traced '/name: east/s/to: t4/&, viewport: [0, 0, 8, 8]/' "pass 2 'east'" 'a wrong viewport'
traced '/name: decay/s/to: t6/&, mask: rgb/' "pass 5 'decay'" "wrong draw state: 'mask'"
traced '/name: decay/s/to: t6/&, blend: [one, one]/' "pass 6 'decay'" "wrong draw state: 'blend' is one, one. With off"
traced 's/texture2D(a, at) \* 0.5 + texture2D(b, at)/texture2D(a, at += vec2(1.0 \/ 16.0, 0.0)) * 0.5 + texture2D(b, at)/' \
    "pass 5 'decay'" 'a shift of one texel'
# By itself this pass looks right, since it gives what its sister should.
traced 's/\[0, 0.125\]/[0.0625, 0]/' "pass 1 'north'" ''
traced 's/repeat: 4/repeat: 3/' "the read-back of 'last'" 'a missing pass'
traced 's/repeat: 4/repeat: 5/' "pass 9 'decay'" 'an extra pass'
# The targets take turns, but the input stays the same.
traced 's/swap: \[t5, t6/swap: [t3, t6/; s/from: t5, to: last/from: t3, to: last/' "pass 6 'decay'" \
    'a wrong or missing input'
port '/name: right/a\  - {name: glaze, draw: {program: p2, textures: {a: t4, b: t2}, to: t5, blend: [one, one]}}'
mv port glazed
port ''
expect 1 glstep diff glazed port
says "a missing pass into the same texture: without its pass 5 'glaze'"
traced 's/from: t5, to: last/from: t6, to: last/' "the read-back of 'last'" 'a read of the wrong texture'
port 's/^  last: {}/&\n  top: {}/; s/\(.*\)to: last}/\1to: top, region: [0, 5, 16, 3]}\n\1to: last, region: [0, 0, 16, 5]}/'
expect 0 glstep diff original port
port 's/from: t5, to: \w*/&, region: [0, 0, 4, 4]/'
expect 1 glstep diff original port
says 'a missing read-back'

# Ports that pack floats into bytes. To move them about needs no shader that decodes them.
mkdir pairs
cat >pairs/pipeline.yaml <<'END'
version: 1
inputs: {x: {random: 3, shape: [4, 8, 4]}}
outputs:
  y: {}
textures: {a: {size: [8, 4]}, b: {like: a}, c: {like: a}}
geometry: {up: {quad: {texcoord0: [0, 4, 8, 0]}}, on: {quad: {texcoord0: [0, 1, 8, 5]}}}
programs: {copy: copy.fp}
commands:
  - upload: {from: x, to: a}
  - draw: {program: copy, textures: [a], to: b, geometry: up}
  - draw: {program: copy, textures: [b], to: c, geometry: on}
  - read: {from: c, to: y}
END
echo "$start MOV result.color, a; END" >pairs/copy.fp
as_captured pairs
# packed GEOMETRY PART...: the last draw has that geometry. Each part is the channels that one texture holds, as digits.
packed() {
    rm -rf packed
    python3 - "$@" <<'END'
import pathlib, sys
second, parts = sys.argv[1], sys.argv[2:]
floats = pathlib.Path("x.npy").read_bytes()[-512:]
texels = [floats[at:at + 16] for at in range(0, 512, 16)]
inputs = outputs = textures = commands = ""
for part in parts:
    order = -1 if part.endswith("backwards") else 1
    channels = [int(digit) for digit in part.removesuffix("backwards")]
    data = [byte for texel in texels for c in channels for byte in texel[4 * c:4 * c + 4][::order]]
    inputs += f"  x{part}: {{type: uint8, data: {data}}}\n"
    outputs += f"  y{part}: {{}}\n"
    for name in "abc":
        textures += f"  {name}{part}: {{size: [{8 * len(channels)}, 4], target: 2d, format: rgba8}}\n"
    commands += f"""  - upload: {{from: x{part}, to: a{part}}}
  - draw: {{textures: [a{part}], to: b{part}, geometry: up}}
  - draw: {{textures: [b{part}], to: c{part}, geometry: {second if part == parts[-1] else "on"}}}
  - read: {{from: c{part}, to: y{part}}}
"""
pathlib.Path("packed").mkdir()
pathlib.Path("packed/pipeline.yaml").write_text(f"""version: 1
inputs:\n{inputs}outputs:\n{outputs}textures:\n{textures}geometry:
  up: {{quad: {{texcoord0: [0, 1, 1, 0]}}}}
  on: {{quad: {{texcoord0: [0, 0.25, 1, 1.25]}}}}
  still: {{quad: {{texcoord0: [0, 0, 1, 1]}}}}
commands:\n{commands}""")
END
    as_captured packed
}
sed '/draw:/d; s/from: c/from: a/; s/^  y: .*/  x2: {}/; s/to: y/to: x2/' pairs/pipeline.yaml >pairs/input.yaml
expect 0 glstep run pairs/input.yaml -o .
mv x2.npy x.npy
packed on 0123
expect 0 glstep diff pairs packed --decode float32
expect 1 glstep diff pairs packed
says 'give --decode float32'
packed on 0 1 2 3
expect 0 glstep diff pairs packed --decode float32
packed still 0 1 2 3
expect 1 glstep diff pairs packed --decode float32
says 'first wrong:  pass 8'
says "decoded as float32, which stands for the original's .a"
packed on 0123backwards
expect 1 glstep diff pairs packed --decode float32
says 'first wrong:  the upload'
says 'a wrong packing'

# Real captures, in bytes.
cat >real.c <<'END'
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    eglInitialize(display, NULL, NULL);
    eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
    GLubyte texels[8] = {200, 1, 2, 3, 4, 5, 6, (GLubyte)atoi(argv[argc - 1])};
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return 0;
}
END
cc -g real.c -o real -lEGL -lGLESv2
expect 0 glstep capture -o old -- ./real 100
expect 0 glstep capture -o new -- ./real 200
expect 1 glstep diff old new
says 'first wrong:  the upload'
says 'real.c:15'
says 'is 200, not 100'

# Two drivers.
expect 0 glstep diff old old --driver llvmpipe,softpipe
says 'old: gl13 on llvmpipe'
says 'old: gl13 on softpipe'
expect 3 env VK_ICD_FILENAMES=/dev/null glstep diff old new --driver zink
expect 2 glstep diff old old --decode float32
