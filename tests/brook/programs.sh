#!/usr/bin/env bash
# `glstep brook` as a user runs it: whole programs build, keep to SC 2.0, and compute what C does.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

programs=$SOURCE_DIR/tests/brook/programs
export LD_LIBRARY_PATH=$BUILD_DIR/.libs GLSTEP_SC_EXPLAIN=1
strict=(GL_CFLAGS="-I$SOURCE_DIR/glsc2/layer/include" GL_LIBS="-L$BUILD_DIR/.libs -lglstep-sc2" LDFLAGS="$(sanitizer_flag)")
build() { MAKEFLAGS='' make -s -j2 -C "$1" CFLAGS='-Wall -Wextra -Werror' LDFLAGS= "${@:2}"; }

for level in glsc2 gles2 gl20; do
    expect 0 glstep brook "$programs/streams.br" --level $level -o $level
    says "the kernel 'chain' agrees with its source"
    case $level in
    glsc2) expect 0 build $level "${strict[@]}" CPPFLAGS=-DBROOK_MAX_EDGE=32 ;;
    gles2) expect 0 build $level CPPFLAGS=-DBROOK_MAX_EDGE=32 ;;
    gl20) expect 0 build $level ;;
    esac
    expect 0 $level/streams
    says '885 of 885 checks hold'
    says $'1.00 inf inf NaN \n0.00 1.00 1.00 2.00 \n{1.00, 5.00}{1.50, 5.00}'
    never_says warning
done
nm -u glsc2/objects/runtime/*.o glsc2/objects/runtime/brook/*.o glsc2/objects/brook_kernels.o >symbols
if grep -E 'alloc|free|print|puts|egl' symbols; then fail 'the run time uses the heap, stdio or EGL'; fi

# A folder that it wrote is written again.
expect 0 glstep brook "$programs/failures.br" -o glsc2
expect 0 build glsc2 "${strict[@]}"
expect 0 glsc2/failures
says "mistake: copy: a: its size is no multiple of the output's"
says "mistake: copy: a: the stream's elements are of another type"
says "mistake: sum: total: its size does not divide the input's"
says "mistake: none: a stream's size must be at least 1"
says 'mistake: huge: it is too large for this driver'
says 'mistake: four: the domain is empty, or is not inside the stream'
says 'mistake: four: only a whole stream of fixed'
says "mistake: pairs: the host's memory is smaller than the stream"
says "mistake: six: the host's memory is smaller than the stream"
says 'memory: extra: the pool has no free texture'
never_says reserved
says 'the sum is 10'
expect 1 glsc2/failures unhandled
says 'error: copy: a: its size'
cat >wide.c <<'END'
#include "brook_kernels.h"
void wide(BrookStream s, const double *in, long out[2][2]) { streamRead(s, in), streamWrite(s, out); }
void wider(BrookStream s, long double *in, unsigned long long *out) { streamRead(s, in), streamWrite(s, out); }
END
expect 2 build glsc2 "${strict[@]}" SOURCES=../wide.c
[ "$(grep -c 'error: .*a stream has no double' <<<"$output")" = 4 ] || fail "$output"

# Shaders agree with the evaluator, and on most values, so that this says something.
expect 0 glstep brook "$programs/language.br" --loop-limit 4 -o language
[ "$(grep -cE 'agrees with its source on (9[0-9]{2}|1[0-9]{3}) of 1152' <<<"$output")" = 8 ] || fail "$output"
says 'Build liblanguage.a'

# A file as Windows saves it, with macros from the command line and a header in another folder.
mkdir -p app common
printf '\xef\xbb\xbf#include "../common/count.brh"\r\nint main(int n, char **v) { return run(n, v) + START; }\r\n' >'app/my app.br'
cat >common/count.brh <<'END'
kernel void count(float n<>, out float r<>)
{
    while (n > r)
        r += START;
}
int run(int count_of_words, char **words)
{
    float s<1>, n = atof(words[count_of_words - 1]);
    streamRead(s, &n);
    count(s, s);
    streamWrite(s, &n);
    return n;
}
END
expect 2 glstep brook 'app/my app.br' -D START=3 -o port
says 'count.brh:3:5: GLSL ES needs a constant bound'
says '^'
[ ! -e port ] || fail 'a refusal wrote a folder'
expect 0 glstep brook 'app/my app.br' -D START=3 --loop-limit 9 -o glsc2
says 'It runs only while the loop at'
grep -q 'at most 9 trips' glsc2/README.md || fail 'the README lacks the condition'
expect 0 build glsc2 "${strict[@]}"
expect 30 glsc2/my_app 26
expect 1 glsc2/my_app 28
says 'count: a loop needs more trips than its limit'

# The C compiler knows macros that glstep does not. Kernels and host must not differ for that.
cat >branches.br <<'END'
#ifndef M_PI
#define M_PI 3
#endif
#ifdef WIDE
const int bits = 32;
#else
const int bits = 16;
#endif
#ifndef N
#define N 8
#endif
#define TURNS (N * bits)
#define STEP 1
#ifdef FAST
#undef STEP
#define STEP 2
#endif
#ifdef __GNUC__
#define HOST_ONLY 0
#else
#define HOST_ONLY 1
#endif
kernel void k(out float r<>)
{
#ifndef HALF
#define HALF 0.5f
#endif
    r = TURNS * STEP * HALF + M_PI;
}
const unsigned int one = 1;
float s<one>, sized[one];
int main(void) { k(s); streamPrint(s); return HOST_ONLY; }
END
expect 0 glstep brook branches.br -o glsc2
says "'one' becomes an enum"
expect 0 build glsc2 "${strict[@]}" CFLAGS=
expect 0 glsc2/branches
says '67.14'
rm glsc2/objects/host/branches.br.o
expect 2 build glsc2 "${strict[@]}" CFLAGS= CPPFLAGS='-DWIDE -DN=4 -DFAST'
for name in bits N STEP; do says "$name differs between the kernels and the host"; done

# Several files, streams in arrays and structs, and what a call must not get wrong in silence.
parts=("$programs"/parts/{main.br,grid.br,names.c})
expect 2 glstep brook "${parts[0]}" -o glsc2
says 'a call of a kernel in another file'
expect 2 glstep brook "${parts[@]}" "${parts[1]}" -o glsc2
says 'a kernel that two files define'
expect 2 glstep brook "${parts[@]}" host.cpp -o glsc2
says 'a C++ host'
expect 0 glstep brook "${parts[@]}" --loop-limit 9 -o glsc2
expect 0 build glsc2 "${strict[@]}"
expect 0 glsc2/main
diff - <(printf '%s\n' "${output//' '$'\n'/$'\n'}") <<'END' || fail 'it printed something else'
struct: 10.00 10.00
array: 11.00 12.00
assigned: 1220.00 1343.00
ticks: 1.00 1.00
ticks: 2.00 2.00
nine: 9.00 9.00
long: 51000.00 51500.00
far: -1.00 -91.00
cut: count_to: a loop needs more trips than its limit
cut: nested: the driver ends its loops early, as llvmpipe does after 65535 trips
mistake: add: a: the block that declared the stream has ended
mistake: add: a: no stream was assigned to this one
mistake: total: an int has more than the 24 bits that kernels keep
mistake: wholes: an int has more than the 24 bits that kernels keep
END
grep -q 'true, true}' <(grep -A1 'passes_of_count_to\[' glsc2/brook_kernels.c) || fail 'one element would do for a constant bound'

# MISRA, for what only Brook ships. The bytes of the binaries would only cost time.
sed -i '/^[0-9]/d; s/= {$/= {0/' glsc2/shaders/bytes.h
expect 0 build glsc2 misra MISRA_SOURCES="brook_kernels.c $(cd glsc2 && echo runtime/brook/*.c)"

# One output that is never certain makes the whole no pass.
cat >never.br <<'END'
kernel void k(float a<>, out float2 r<>) { r = float2(a, sqrt(-1 - a * a)); }
kernel void tenths(out float r<>) { for (float x = 0; x < 1; x += 0.1f) r++; }
kernel void many(out int r<>) { while (r < 9 + indexof(r).x) r++; }
END
expect 2 glstep brook never.br --level gles2 --loop-limit 8 -o never
says 'decides the condition at never.br:2:57'
says 'Its loops are too long'
says "the kernel 'k' is NOT CHECKED: on the seeded data, no value of 'r.y'"
[[ $(tail -n 1 <<<"$output") == *'NOT CHECKED'* ]] || fail 'the last line reads as a pass'
grep -q "'k' is NOT CHECKED" never/README.md || fail 'the README reads as a pass'
cat >rare.br <<'END'
kernel void k(float a<>, out float r<>)
{
    r = a;
    if (a * a < 0)
        r = 5;
}
kernel void tame(float t[], out float r<>)
{
    for (int i = 0; i < 16; i++) r += sqrt(1 / 16 - t[i]) + log(t[i]);
}
END
expect 0 glstep brook rare.br --level gles2 -o rare
says 'None of them went through the code at rare.br:5:9'
says "the kernel 'tame' agrees"
never_says CAUTION

# A kernel may agree with its source, and yet not do as in C.
cat >unlike.br <<'END'
kernel void next(int seed<>, out int r<>) { r = (seed * 25173 + 13849) & 0xffff; }
kernel void within(unsigned int x<>, out int r<>) { r = x - 5 < 3; }
reduce void squares(float a<>, reduce float r<>) { r += a * a; }
kernel void mix(unsigned int x<>, out float r<>) { r = (((x << 12) & 0xffff) ^ (~x & 7)) + 7 / 2; }
reduce void sum(float a<>, reduce float r<>) { r += a; }
END
expect 0 glstep brook unlike.br --level gles2 -o unlike
says 'At unlike.br:1:72, on some of the seeded data, an int has more than 24 bits'
says 'At unlike.br:2:63, on some of the seeded data, an unsigned int is below 0'
says 'The reduction is not associative'
says 'unlike.br:4: in a kernel, 7 / 2 is 3.5'
[ "$(grep -c CAUTION <<<"$output") $(grep -c CAUTION unlike/README.md)" = '3 3' ] || fail "$output"
mkdir project
echo 'all:' >project/Makefile
expect 2 glstep brook rare.br --level gles2 -o project
says 'brook did not write that folder'
expect 2 glstep brook never.br --level gl13 -o port
echo 'int nothing;' >empty.br
expect 2 glstep brook empty.br -o port
says 'no main(), and no kernel'

# lint lists all that lies outside the certifiable subset.
cat >loose.br <<'END'
typedef struct { float a, b; } Pair;
kernel void keep(float a<>, vout[1] float r<>) { push(r); }
kernel void walk(float4 a<>, Pair p<>, float n, out float r<>, out fixed4 s<>)
{
    for (int i = 0; i < 8; i++) r += a.x;
    for (int i = 0; i < n; i++) r += p.a;
}
void run(int n) { float fixed_size<8>, sized<n>; free(malloc(n)); }
END
expect 1 glstep lint --level glsc2 loose.br
for finding in '2:29: vout' '3:25: an element of more than 32 bits' '3:35: a stream of structs' \
    '3:75: a kernel with several outputs' '6:5: a loop with no static bound' \
    '8:46: a stream whose size is no constant' '8:55: dynamic memory'; do
    says "loose.br:$finding"
done
says '7 findings'
expect 1 glstep lint --level glsc2 "${parts[0]}"
never_says 'another file'
expect 0 glstep lint --level glsc2 "$SOURCE_DIR/examples/cockpit/edges.br" "$SOURCE_DIR/examples/gpu4s/layers.br"

# The edge detector hands its stream to the cockpit's display, in one context.
cockpit=$SOURCE_DIR/examples/cockpit
[ "$(wc -l <"$cockpit/edges.br")" -lt 60 ] || fail 'the edge detector has grown'
expect 0 glstep emit "$cockpit/display.yaml" --level glsc2 -o display
expect 0 glstep brook "$cockpit/edges.br" -o glsc2
expect 0 build glsc2 "${strict[@]}" CPPFLAGS=-I../display SOURCES=../display/display.c
convert "$cockpit/camera.png" rgb:- | glsc2/edges >shown.rgb
convert "$cockpit/display.png" rgb:due.rgb
/usr/bin/python3 - <<'END'
import numpy as np
shown, due = (np.fromfile(name, np.uint8).reshape(540, 1920, 3).astype(int) for name in ("shown.rgb", "due.rgb"))
off = abs(shown - due).max(2) > 4
assert not off[:, 960:].any() and off.sum() < 100, off.sum()
END
