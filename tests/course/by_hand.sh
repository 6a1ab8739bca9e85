#!/usr/bin/env bash
# Follows docs/by-hand.md in a copy of its examples: each command must print what the page shows.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY CFLAGS LDFLAGS MAKEFLAGS MAKELEVEL
export PKG_CONFIG_PATH=$BUILD_DIR

cp -r "$SOURCE_DIR/examples/by-hand/." .
chmod -R u+w .
python3 "$SOURCE_DIR/tests/course/pages.py" "$SOURCE_DIR/docs/by-hand.md"
