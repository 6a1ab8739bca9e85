#!/usr/bin/env bash
# In a frame of 1920 by 1080, the rule for pictures fails one digit of GLUT's smallest font, a tick
# of ten pixels, smooth or not, and a needle that is turned by one degree. So it does with the
# largest allowance, that for smooth points.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

cc "$SOURCE_DIR/tests/displays/dial.c" -o dial -lglut -lGL
expect 0 glstep capture -o old -- ./dial
says '(1080, 1920, 3)'
grep -q 'coverage: 0.5' old/pipeline.yaml || fail 'the smooth point has no allowance'
expect 0 glstep verify old -- ./dial
for fault in digit line smooth-line needle smooth-needle; do
    expect 1 glstep verify old -- ./dial "$fault"
    says 'wrong pixels'
done
