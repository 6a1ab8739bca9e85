#!/usr/bin/env bash
# The step fuse as a user meets it: on request only, on the way to SC, and in the trace of a fault.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
example=$SOURCE_DIR/examples/calibrate

expect 0 glstep migrate "$example" --to gl20 -o apart
never_says fuse
expect 2 glstep migrate "$example" --to glsc2 --step pack -o both
says 'only fuse'
expect 0 glstep migrate "$example" --step fuse -o fused
says '3 draws: fused into a pass'
expect 0 glstep migrate "$example" --to glsc2 --step fuse -o sc
says 'pack       gl20         4'
expect 0 glstep emit sc -o port
passes_self_test port
expect 0 glstep bench "$example" --level gl20 --step fuse --runs 1 --json times.json
grep -q '"step": "fuse"' times.json || fail 'bench did not time the step'

echo '== A fault is traced to the pass that it came from'
spoil() {
    rm -rf wrong
    cp -r "$1" wrong
    sed -i "$2" wrong/*.frag wrong/pipeline.yaml
    diff -rq "$1" wrong >/dev/null && fail "'$2' changes nothing"
    expect 1 glstep diff "$example" wrong
}
for port in fused sc; do
    spoil $port 's/square = x \* x/square = x * abs(x)/'
    says "straighten(), which was pass 2 'straighten'"
done
spoil fused 's/0\.125/0.25/'
says "which was pass 1 'center'"
spoil fused 's/min(/max(/'
says "outside the fused functions, which was pass 4 'limit'"

echo '== A pipeline that is at SC already, with bytes between its passes'
cp -r "$SOURCE_DIR/examples/gaussian" small
chmod -R u+w small
convert -seed 1 -size 12x9 plasma: -depth 8 PNG24:small/image.png
sed -i 's/golden: filtered.png, //' small/pipeline.yaml
expect 0 glstep migrate small --to glsc2 -o small-sc
expect 0 glstep migrate small-sc --step fuse -o small-fused
says 'fuse       glsc2        1'
says 'the same bits'

echo '== gl_FragCoord is mediump there, and a wide target must not suffer'
cp -r "$example" wide
chmod -R u+w wide
sed -i 's/size: .*4 \/ width)\]/size: [1000, 1]/; s/^  calibrated: .*/  calibrated: {like: readings}/; s/shape: 1000/shape: 4000/' \
    wide/pipeline.yaml
expect 0 glstep migrate wide --to gles2 -o wide-es
expect 0 glstep migrate wide-es --step fuse -o wide-fused
says 'draws: fused into'
says 'the same bits'
