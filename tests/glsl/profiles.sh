#!/bin/bash
# --profile on check, run and migrate, and the file that info writes.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

highp=$SOURCE_DIR/tests/glsl/highp

expect 3 glstep check fft/noise/64 --profile mali-400
says 'fragment shaders on mali-400 have no highp'
expect 0 glstep check fft/noise/64 --level gles2 --profile videocore-iv

# The case's tolerance is 0.
expect 0 glstep check vector-sum/fixed16 --level gles2,glsc2 --profile mali-400 --json sum.json
says '2 pass'
grep -q '"profile": "mali-400"' sum.json || fail 'the report does not name the profile'

expect 0 glstep run "$highp" --profile sgx530 -o out
expect 1 glstep run "$highp" --profile mali-400 -o out
says 'fraction.frag:3:1: mali-400 has no highp in fragment shaders'
says '0, where 64 is due'
expect 1 glstep check "$highp" --profile mali-400
says 'has no highp'
expect 1 glstep migrate "$highp" --to glsc2 --profile mali-400 -o sc
says 'ran in mediump'

# A driver that ignores mediump must not give a false pass.
expect 3 env LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe glstep run "$highp" --profile mali-400 -o out
says 'computes mediump in full precision'

expect 2 glstep run "$SOURCE_DIR/examples/saxpy" --profile sgx530 -o out
says 'runs only gles2 and glsc2'
expect 2 glstep migrate "$SOURCE_DIR/examples/saxpy" --to gles2 --profile mali-400 -o es
says 'fixed16'

expect 2 glstep info --profile mali-400
says 'is a built-in profile'
expect 0 glstep info --level gles2 --profile 'my board.yaml'
expect 0 glstep run "$highp" --profile 'my board.yaml' -o out
grep -qx 'fragment_precision_bits: 23' 'my board.yaml' || fail 'llvmpipe has 23 bits'
grep -v GL_OES_rgb8_rgba8 'my board.yaml' >poor.yaml
expect 2 glstep run "$highp" --profile poor.yaml -o out
says 'needs GL_OES_rgb8_rgba8, which'

# Like Mesa on a Mali-400, this driver takes highp and computes it in 16 bits.
cc -shared -fPIC -o half.so "$SOURCE_DIR/tests/glsl/half_driver.c"
for level in gles2 glsc2; do
    expect 0 glstep info --level $level --profile half.yaml --runner \
        "$level=XDG_CACHE_HOME='$PWD/half' LD_PRELOAD=./half.so ASAN_OPTIONS=verify_asan_link_order=0 '$BUILD_DIR/glstep-runner-$level'"
    grep -qx 'fragment_precision_bits: 10' half.yaml || fail "$level took the driver's word"
    grep -q 'was measured' half.yaml || fail "$level measured nothing"
done

sed -i 's/^texture_size: .*/texture_size: 16/' 'my board.yaml'
expect 2 glstep migrate "$SOURCE_DIR/examples/saxpy" --to gles2 --profile 'my board.yaml' -o es
says 'allows 16 by 16'
[ ! -e es ] || fail 'a refused migration wrote something'
