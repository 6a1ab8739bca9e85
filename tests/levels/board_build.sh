#!/usr/bin/env bash
# The ES and SC runners build alone, where there is no desktop GL, GLEW, GLUT or ES 3.1.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

mkdir packages
for package in egl glesv2 yaml-0.1; do
    printf 'Name: %s\nDescription: all that a board has\nVersion: 1\nLibs: %s\n' "$package" \
        "$(pkg-config --libs "$package")" >"packages/$package.pc"
done
mkdir -p include/{GL,GLES3}
for header in GL/{gl,glew,freeglut}.h GLES3/gl31.h; do
    echo '#error "a board lacks this"' >"include/$header"
done

# configure refuses a source tree that has been configured in place, so this works on a copy.
mkdir source board
(
    cd "$SOURCE_DIR"
    find . -mindepth 1 -type d \( -name .git -o -name _build -o -name .libs -o -name .deps \
        -o -exec test -e '{}/config.status' ';' \) -prune -o -type f ! -name '*.[oa]' \
        ! -name '*.l[oa]' ! -name config.status ! -path ./config.h -print0 | tar -c --null -T -
) | tar -C source -x
(
    cd board
    export PKG_CONFIG_LIBDIR=$scratch/packages MAKEFLAGS=
    # Libtool takes most of this build's time, and runs twice as fast in Debian's sh as in bash.
    export CONFIG_SHELL=/bin/sh
    expect 0 ../source/configure --disable-desktop --disable-shared --enable-static \
        --disable-dependency-tracking CFLAGS=-O0 CPPFLAGS="-I$scratch/include"
    expect 0 make -j2
)
if [ -e board/glstep ] || [ -e board/glstep-runner-gl13 ]; then fail 'it built for the desktop'; fi
[ ! -e board/glstep-runner-gles31 ] || fail 'it built for ES 3.1'
expect 0 glstep check fft/noise/1024 --level gles2,glsc2 \
    --runner "gles2=$PWD/board/glstep-runner-gles2" \
    --runner "glsc2=XDG_CACHE_HOME=$PWD/cache $PWD/board/glstep-runner-glsc2"
