#!/usr/bin/env bash
# scripts/layout finds a breach of each of its rules.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# with FILE TEXT: makes a tree that keeps the rules, and then adds the text to the file.
with() {
    rm -rf tree
    mkdir -p tree/{cli,shader,gl13,gl20,core/{base,pipeline/file}}
    touch tree/{cli/cli.h,core/base/base.h,core/pipeline/file/file.h} tree/cli/{1..20}.c
    printf '#include "core/base/base.h"\ntypedef enum Kind { A } Kind;\n' >tree/core/pipeline/model.h
    printf 'typedef struct Device {\n    int a;\n} Device;\n' | tee tree/gl13/draw.h >tree/gl20/draw.h
    printf '%b\n' "$2" >>"tree/$1"
}
layout() { "$SOURCE_DIR/scripts/layout" tree; }

with cli/cli.h '#include "core/pipeline/model.h"\ntypedef struct Kind Kind;'
expect 0 layout
for pair in shader/a.c:cli/cli.h shader/a.c:core/pipeline/model.h gl20/a.c:gl13/draw.h; do
    with "${pair%:*}" "#include \"${pair#*:}\""
    expect 1 layout
    says "${pair%:*} may not include ${pair#*:}"
done
with core/base/a.c '#include "core/pipeline/file/file.h"'
expect 1 layout
says 'a cycle of folders'
says 'core/pipeline/model.h includes core/base/base.h'
with cli/21.c ''
expect 1 layout
says 'cli has 21 C files'
with shader/a.c 'typedef struct {\n    struct {\n        int a;\n    } inner;\n} Kind;'
expect 1 layout
says 'the type Kind is defined in core/pipeline/model.h and in shader/a.c'
