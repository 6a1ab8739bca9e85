#!/usr/bin/env bash
# A program uses setters, steps, stages, a display's draw and its own textures, of four ports at once.
# shellcheck source=tests/emit/common.sh
. "$(dirname "$0")/common.sh"

# hosts LEVEL LIBRARY FLAG...
hosts() {
    local name
    for name in heat dial count reuse; do
        expect 0 glstep migrate "$here/pipelines/$name.yaml" --to "$1" --loop-limit 8 -o "$name-$1"
        port "$name" "$name-$1"
        expect 0 build "$name" "$name.o" CPPFLAGS="${checking:-}"
    done
    expect 0 cc -Wall -Wextra -Werror -Iheat -Idial -Icount -Ireuse "${@:3}" "$here/templates/host.c" \
        heat/context.c heat/heat.o dial/dial.o count/count.o reuse/reuse.o -o host "$2" -lEGL -lm \
        -Wl,--wrap=glTexSubImage2D,--wrap=glReadPixels,--wrap=glReadnPixels \
        -Wl,--wrap=glGetGraphicsResetStatus
    expect 0 ./host
}

hosts gl20 -lGL -DDESKTOP=1 -DSC=0 -DCHECKING=0
hosts gles2 -lGLESv2 -DDESKTOP=0 -DSC=0 -DCHECKING=0
checking=-DGLRT_CHECKING hosts glsc2 -lGLESv2 -DDESKTOP=0 -DSC=1 -DCHECKING=1

# The self-test also runs at other values, where the C must compute what glstep does.
port formulas "$here/pipelines/formulas.yaml"
port sizes "$SOURCE_DIR/tests/parameters/pipelines/sizes" --level gl20
port scene "$SOURCE_DIR/tests/parameters/pipelines/scene" --level gl13
for name in formulas sizes scene; do
    expect 0 build $name check
    says 'at values between'
    says 'The self-test passed'
done

# The part of the run time that only its other clients call.
expect 0 cc "${strict[@]}" -I"$SOURCE_DIR" -Iheat "$here/templates/surfaces.c" heat/context.c \
    "$SOURCE_DIR"/runtime/{base,later,state,surface,texels,texture,transfer}.c -o surfaces -lGLESv2 -lEGL -lm
expect 0 ./surfaces
