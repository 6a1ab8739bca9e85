#!/usr/bin/env bash
# Follows the course's pages as a student does: each command must print what its page shows.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY CFLAGS LDFLAGS MAKEFLAGS MAKELEVEL
export PKG_CONFIG_PATH=$BUILD_DIR

cp -r "$SOURCE_DIR/docs" .
chmod -R u+w docs
ln -s "$SOURCE_DIR"/{README.md,gl13,gl20,gles2,glsc2} .
mkdir work
python3 "$SOURCE_DIR/tests/course/pages.py" docs/course

# The exercises' program, at the end of its chain of solutions, verifies as lesson 7 says.
cat docs/course/solutions/weave/*.patch | patch -sp1 -F0 -d work/weave
expect 0 make -s -C work/weave
expect 0 glstep verify work/weave-old --decode fixed16:1/64 -- work/weave/main
