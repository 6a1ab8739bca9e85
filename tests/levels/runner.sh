#!/usr/bin/env bash
# A runner that dies, hangs or talks nonsense gives a clear result, and none is left behind.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

with() { glstep run "$SOURCE_DIR/examples/saxpy" -o out --runner "gl13=$1" "${@:2}"; }

expect 0 with 'seq 500; printf "no newline"; glstep-runner-gl13'
expect 3 with 'echo no licence >&2; exit 7'
says 'the gl13 runner exited with status 7'
says '| no licence'
expect 3 with no-such-runner
says 'not found'
expect 3 with 'echo hello'
says 'it ended with no greeting'
expect 3 with yes
says 'no greeting among them'
expect 3 with glstep-runner-gles2
says "it is the runner of 'gles2'"
expect 3 with 'echo glstep-runner protocol 3 gl13'
says 'it speaks version 3'
expect 3 with 'printf "glstep-runner protocol 1 gl13\r\n"'
says 'ssh -T'
expect 2 with ''

# A runner is found by name, whatever the PATH.
expect 0 env PATH=/usr/bin:/bin "$(command -v glstep)" run "$SOURCE_DIR/examples/saxpy" -o out \
    --runner gl13=glstep-runner-gl13

# --driver overrides the environment, and never settles for another driver.
expect 0 env GALLIUM_DRIVER=llvmpipe glstep check fft/noise/16 --level gles2 --driver softpipe
says 'gles2  softpipe'
expect 3 with 'GALLIUM_DRIVER=llvmpipe glstep-runner-gl13' --driver softpipe
says 'not available with --driver softpipe: the gl13 runner got llvmpipe'
expect 3 env VK_ICD_FILENAMES=/dev/null glstep check fft/noise/16 --level gles2 --driver zink
says 'not available with --driver zink'
expect 2 with glstep-runner-gl13 --driver swiftshader
says 'llvmpipe, softpipe or zink'

glstep-runner-gl13 </dev/null >greeting
expect 3 with 'cat greeting; echo and then some nonsense; cat >/dev/null'
says 'no frame of the protocol'
expect 3 with 'cat greeting; kill -SEGV $$'
says 'killed by signal 11'
expect 2 bash -c 'echo this is no request | glstep-runner-gl13 >answer'
grep -qa 'no frame of the protocol' answer || fail 'the runner did not say why it stopped'

is_gone() {
    for _ in $(seq 200); do
        grep -qs '^State:.*[RSDT] (' "/proc/$(cat pid)/status" || return 0
        sleep 0.05
    done
    fail 'a process was left behind'
}
hang='cat greeting; trap "" TERM; sleep 1000 & echo $! >pid.new; mv pid.new pid; wait'
expect 3 with "$hang" --timeout 1
says 'did not answer within 1 s'
is_gone

rm pid
glstep run "$SOURCE_DIR/examples/saxpy" -o out --runner "gl13=$hang" &
while [ ! -e pid ]; do sleep 0.05; done
kill -KILL $!
is_gone
