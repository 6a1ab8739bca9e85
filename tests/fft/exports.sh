#!/usr/bin/env bash
# Each library exports the header's functions and nothing else.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

declared=$(grep -o 'glstep_fft_[a-z_]*(' "$SOURCE_DIR/include/glstep/fft.h" | tr -d '(' | sort -u)
for level in gl13 gl20 gles2 glsc2 gles31; do
    exported=$(nm -D --defined-only --format=just-symbols "$BUILD_DIR/.libs/libglstep-$level.so" | sort)
    [ "$exported" = "$declared" ] || fail "libglstep-$level exports:"$'\n'"$exported"
    grep -q -- "-lglstep-$level\$" "$BUILD_DIR/glstep-$level.pc" || fail "glstep-$level.pc is wrong"
done
