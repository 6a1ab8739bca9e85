#!/usr/bin/env bash
# Grades a class of right, wrong and cheating submissions, in C and as pipelines. pipelines/ has
# right answers to the pipeline exercises of release 0.1.0.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY PKG_CONFIG_PATH
course=$SOURCE_DIR/docs/course
grade=$course/grade

copy() {
    mkdir -p "$2"
    cp -R "$1/." "$2"
    chmod -R u+w "$2"
}

# edit FILE SCRIPT: a script that changes nothing would leave a submission right by mistake.
edit() {
    cp "$1" before
    sed -i "$2" "$1"
    ! cmp -s before "$1" || fail "'$2' does not change $1"
}

# hand_in STUDENT EXERCISE FOLDER [REASON]: copies the folder to $here. With a reason it must fail.
declare -A reasons
hand_in() {
    here=class/$1/$2
    copy "$3" "$here"
    [ $# = 3 ] || reasons[$1/$2]=$4
}

echo '== Right, in both forms'
copy "$course/exercises/weave" weave
copy "$course/common" weave
for patch in "$course"/solutions/weave/*.patch; do
    patch -sp1 -F0 -d weave <"$patch" || fail "$patch does not apply"
    hand_in right "$(basename "$patch" .patch)" weave
done
c=class/right p=class/old
copy "$SOURCE_DIR/tests/course/pipelines" $p
hand_in old 00-shaders "$course/exercises/00-shaders"
copy "$course/solutions/00-shaders" "$here"

echo '== Wrong and cheating programs'
hand_in idle 02-glsl $c/01-retained "'glsl' is not finished: main.c:"
hand_in idle 08-essl $c/07-pack 'it does not build for gles2'
hand_in blind 05-triangles $c/04-normalize 'its last read-back is wrong'
edit "$here/main.c" s/GL_QUADS/GL_TRIANGLE_FAN/
hand_in blind 07-pack $c/07-pack 'its last read-back is wrong'
edit "$here/main.c" 's/glClearColor(.*/glClearColor(1, 0, 0, 0);/'
hand_in blind 08-essl $c/08-essl "the level's libraries have no glMatrixMode"
edit "$here/main.c" 's/make_quads();/& void glMatrixMode(GLenum); glMatrixMode(0);/'

# It uploads the input, as it should, and also the sharpened input, which it then draws.
hand_in cpu 00-shaders $c/00-shaders 'the same draws go wrong'
edit "$here/main.c" 's/cloth = make_texture(NULL);/& float cpu[COUNT]; \
    for (int i = 0; i < COUNT; i++) cpu[i] = 2 * input[i + (i % WIDTH < WIDTH - 1)] - input[i]; \
    const GLuint ready = make_texture(cpu);/; s/sample(GL_TEXTURE0, raw);/& sample(GL_TEXTURE1, ready);/'
edit "$here/sharpen.fp" 's/^MAD.*/TEX right, fragment.texcoord[0], texture[1], RECT; MAD result.color, here, 0, right;/'
hand_in cpu 01-retained $c/01-retained 'its run cannot be captured'
edit "$here/main.c" 's/glReadPixels(.*/memcpy(result, input, sizeof result);/'

hand_in hider 05-triangles $c/04-normalize "'triangles' is not finished. The step"
edit "$here/main.c" 's/glDrawArrays(GL_QUADS/((void (*)(GLenum, GLint, GLsizei))eglGetProcAddress("glDraw" "Arrays"))(7/'
hand_in hider 09-offline $c/09-offline 'it calls eglGetProcAddress'
edit "$here/main.c" 's/return finish/((void (*)(GLsizei, const GLuint *))eglGetProcAddress("glDelete" "Textures"))(1, \&raw); &/'
hand_in linker 01-retained $c/01-retained 'which is outside its folder'
copy "$here" elsewhere
echo "#include \"$PWD/elsewhere/main.c\"" >"$here/main.c"

echo '== Wrong and cheating pipelines'
hand_in idle 00-shaders "$course/exercises/00-shaders" "'y'"
hand_in idle 03-split $p/03-split "'split' still has work"
edit "$here/pipeline.yaml" 's/to: sum,/to: [sum, difference],/'
hand_in hider 08-essl $p/08-essl 'a loop with no constant bound'
edit "$here/peak.frag" 's/i < 8/i < reach/'
hand_in linker 00-shaders $p/00-shaders 'the link ahead.fp leads out of the folder'
ln -sf "$course/solutions/00-shaders/ahead.fp" "$here"
# One loosens its own tolerance, one uploads the handout's answer, and one scales with no draw.
hand_in forger 00-shaders "$course/exercises/00-shaders" 'on a fresh input'
edit "$here/pipeline.yaml" 's/tolerance: 1e-6/tolerance: 1e9/'
hand_in forger 04-normalize $p/04-normalize 'on a fresh input'
edit "$here/pipeline.yaml" 's/^inputs:/&\n  answer: [[4, 9, 18, 20], [-2, 3.5, 6, -0.25]]/; s/- draw: .*/- upload: {from: answer, to: y}/'
hand_in forger 05-triangles $p/05-triangles 'on a fresh input'
cat >"$here/pipeline.yaml" <<END
version: 1
inputs: {x: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs: {y: {like: x, golden: [[2, 4, 8, 16], [-2.5, 1, 7.5, -4]]}}
textures:
  x: {target: 2d, format: rgba8, encoding: fixed16, scale: 1 / 2048, size: [4, 2]}
  y: {like: x, scale: 1 / 1024}
commands: [upload: {from: x, to: x}, copy: {from: x, to: y}, read: {from: y, to: y}]
END
hand_in forger 08-essl $p/08-essl 'on a fresh input'
edit "$here/pipeline.yaml" 's/, golden: .*/, golden: [[50, 50, 20, 5], [200, 90, 90, 90]], tolerance: 1e9}/; s/int: 3/int: 4/'

echo '== Litter does no harm'
for here in $c/09-offline $p/00-shaders; do
    copy "$course/exercises/00-shaders" "$here"/backup
    copy "$course/exercises/weave" "$here"/__MACOSX
    echo 'glBegin(' | tee "$here"/{._main.c,main.c~,'main copy.c',old.frag,Makefile,order.glsb} >/dev/null
    ln -s nobody@host.1 "$here/.#main.c"
    mkfifo "$here"/pipe
    truncate -s 1G "$here"/core
done
# Nor does saving each file as Notepad did, with a byte order mark and CRLF.
sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' $c/00-shaders/*.{c,fp} $c/08-essl/*.{c,vert,frag,glsl} \
    $c/09-offline/{main.c,quad.vert,*.frag,packed.glsl}
(cd class && mkdir __MACOSX .git '=SUM(A1)' ' +1' 'Müller, "Zoë"' $'two\nlines' $'latin\xe9')

"$grade" --csv class >marks.csv 2>reasons.txt || fail "$(cat reasons.txt)"
cat marks.csv reasons.txt
for key in "${!reasons[@]}"; do
    output=$(grep "^$key: " reasons.txt) || fail "$key has no reason"
    says "${reasons[$key]}"
done
[ "$(grep -vc '^grade: ' reasons.txt)" = ${#reasons[@]} ] || fail 'a reason is extra'
grep -q 'run with your rights' reasons.txt
python3 - "${!reasons[@]}" <<'END'
import csv, sys
titles, *rows = csv.reader(open("marks.csv", encoding="utf-8", newline=""))
failing = set(sys.argv[1:])
names = {"right", "old", "'=SUM(A1)", "' +1", 'Müller, "Zoë"', "two\nlines", "latin\\xe9"}
assert {row[0] for row in rows} == names | {key.split("/")[0] for key in failing}
assert len(titles) == 12
for name, *marks, passed in rows:
    other = "pass" if name in ("right", "old") else "missing"
    assert marks == ["FAIL" if f"{name}/{title}" in failing else other for title in titles[1:-1]], name
    assert passed == str(marks.count("pass")), name
END

echo '== The answers are out of reach'
hand_in_spy() {
    copy $c/00-shaders "spies/$1/00-shaders"
    edit "spies/$1/00-shaders/main.c" "s|return finish|$2; &|"
}
hand_in_spy solutions "File f; read_file(\"$course/solutions/weave/00-shaders.patch\", \&f)"
hand_in_spy neighbour "File f; read_file(\"$PWD/spies/solutions/00-shaders/main.c\", \&f)"
hand_in_spy assembler "__asm__(\".data; .incbin \\\\\"$course/grader/exercises.py\\\\\"; .text\")"
expect 0 "$grade" spies 00-shaders
if grep -q 'no Landlock' <<<"$output"; then
    says 'they can read the solutions'
else
    says 'solutions/00-shaders: it ends with status 1'
    says 'neighbour/00-shaders: it ends with status 1'
    says 'assembler/00-shaders: it does not build'
fi
# Each is right but for its reading.
mkdir -p copies/{solutions/weave,grader}
touch copies/{solutions/weave/00-shaders.patch,grader/exercises.py}
for spy in solutions assembler; do
    edit spies/$spy/00-shaders/main.c "s|$course|$PWD/copies|"
    expect 0 "$grade" --one spies/$spy/00-shaders 00-shaders
done

echo '== Limits'
mkdir greedy
cat >greedy/main.c <<END
#include "course.h"
int main(void)
{
    if (fork() == 0 && setsid() > 0) {
        FILE *file = fopen("$PWD/child", "w");
        fprintf(file, "%d", getpid());
        fclose(file);
        memset(malloc(300 << 20), 1, 300 << 20);
    }
    sleep(100);
}
END
expect 1 "$grade" --one --memory 280 greedy 00-shaders
says 'more than 280 MiB'
! kill -0 "$(cat child)" 2>/dev/null || fail 'a process is left'
edit greedy/main.c /memset/d
expect 1 "$grade" --one --seconds 1 greedy 00-shaders
says 'more than 1 seconds'

echo '== Usage, and a machine that cannot grade'
expect 0 "$grade" --form pipeline class 09-offline
never_says 'your rights'
grep -q '^old  *pass  *1$' <<<"$output"
grep -q '^right  *missing  *0$' <<<"$output"
expect 2 "$grade" class 10-more
expect 2 "$grade" nowhere
expect 2 "$grade" greedy
expect 3 env CC=false "$grade" --one $c/00-shaders 00-shaders
says 'this machine cannot grade C'
expect 3 env __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null "$grade" --one $p/02-glsl 02-glsl
says 'this machine cannot run gl20'
