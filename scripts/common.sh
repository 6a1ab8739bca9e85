# shellcheck shell=bash
# Sourced by the other scripts: installs Debian packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Libtool is a long shell script that runs for every object, and Debian's sh reads it in half of
# bash's time.
export CONFIG_SHELL=${CONFIG_SHELL:-/bin/sh}

# install_packages GROUP...: installs what is missing of those groups in scripts/packages.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: install the counterparts of $root/scripts/packages." >&2
        return
    fi
    local group name names missing=() as_root=()
    while read -r group names; do
        [[ " $* " == *" $group "* ]] || continue
        for name in $names; do
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] ||
                missing+=("$name")
        done
    done <"$root/scripts/packages"
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get -qq update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -y --no-install-recommends install "${missing[@]}" >&2
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# print_totals PASSED FAILED: the last line of a test run. It fails unless all passed.
print_totals() {
    echo "$1 passed, $2 failed"
    [ "$1" != 0 ] && [ "$2" = 0 ]
}

# configure_in FOLDER [ARGUMENT...]: configures there, unless that is done for the same arguments
# and packages.
configure_in() {
    local folder=$1 stamp
    shift
    stamp="$* $(pkg-config --modversion check fftw3 2>/dev/null | tr '\n' ' ' || true)"
    [ -f "$folder/Makefile" ] && [ "$(cat "$folder/.configured" 2>/dev/null)" = "$stamp" ] && return
    echo "Configuring in $folder" >&2
    [ -x "$root/configure" ] || (cd "$root" && quietly autoreconf -i)
    mkdir -p "$folder"
    # A relative path, since make cannot take a source path that has a space in it.
    (cd "$folder" && quietly "$(realpath --relative-to=. "$root")/configure" "$@")
    echo "$stamp" >"$folder/.configured"
}

# build_in FOLDER [MAKE ARGUMENT...]
build_in() {
    local folder=$1
    shift
    [ -x "$folder/glstep" ] || echo "Building in $folder" >&2
    quietly make -s -C "$folder" -j"$(nproc)" "$@"
}

# Compiling shaders is most of what llvmpipe does in a test, so every build shares Mesa's cache with
# the suites of build/.
use_shared_shader_cache() {
    export MESA_SHADER_CACHE_DIR=$root/build/test-cache
    mkdir -p "$MESA_SHADER_CACHE_DIR"
}
