#!/usr/bin/env bash
# What a port's owner relies on: the hashes of its shaders, its manifest, MISRA, and its size.
# shellcheck source=tests/emit/common.sh
. "$(dirname "$0")/common.sh"

echo '== The shader that was accepted is the one that ships'
expect 0 glstep migrate "$here/pipelines/dial.yaml" --to glsc2 -o dial
port port dial
cp -r port/shaders accepted
expect 0 build port shaders
cmp accepted/bytes.h port/shaders/bytes.h || fail 'make writes other bytes than emit'
expect 0 build port check
sed -i 's/gl_FragColor = /&0.5 * /' port/shaders/fixed*.frag
expect 2 build port check
says 'shaders/ has changed'
expect 0 build port shaders
expect 2 build port check
says 'FAIL frame'
cp accepted/* port/shaders
sed -i '9s/^[0-9]*,/1,2,/; 9s/[0-9]*,$//' port/shaders/bytes.h
expect 2 build port
cc -Iport/desktop port/{dial,selftest}.c port/{compare,context}.o -o port/selftest -lGLESv2 -lEGL -lm
expect 3 port/selftest
says 'its binary does not match its hash'

echo '== The manifest'
shaders=(dial/*.frag)
mv "${shaders[0]}" 'dial/first one.frag'
sed -i "s/${shaders[0]#dial/}/first one.frag/" dial/pipeline.yaml
port port dial
python3 - "$(glstep --version)" <<'P'
import hashlib, json, sys
from pathlib import Path

manifest = json.load(open("port/manifest.json"))
assert manifest["glstep"] in sys.argv[1] and manifest["extensions"] == ["GL_OES_rgb8_rgba8"]
for folder, key in ("dial", "inputs"), ("port", "files"):
    there = {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
             for path in Path(folder).rglob("*") if path.is_file() and path.name != "manifest.json"}
    assert {entry["name"]: entry["sha256"] for entry in manifest[key]} == there, key
assert [entry["origin"] for entry in manifest["passes"]] == [3, 4]
assert manifest["memory_bytes"]["arrays"] == 2048 < manifest["memory_bytes"]["gpu"]
P

echo '== Only what it calls, and nothing of another level'
if [ -e port/runtime/surface.c ] || [ -e port/runtime/desktop.c ]; then fail 'it has a part too many'; fi
if grep -rE 'GLRT_(SC|DESKTOP)|glDelete' port/runtime; then fail "it has another level's code"; fi

echo '== MISRA. The bytes of the binaries would only cost time.'
sed -i '/^[0-9]/d; s/= {$/= {0/' port/shaders/bytes.h
expect 0 build port misra
printf 'static void loose(int n)\n{\n    if (n > 0)\n        context_close();\n}\n' >>port/context.c
expect 1 cppcheck --quiet --addon=misra --error-exitcode=1 --suppressions-list=port/misra.txt port/context.c
says misra-c2012-15.6

echo '== Extensions that this driver lacks or does not prefer'
floats=OES_texture_float_linear,EXT_float_blend,OES_texture_3D,OES_texture_npot,EXT_frag_depth,EXT_blend_minmax
expect 0 glstep migrate "$SOURCE_DIR/tests/steps/pipelines/extended.yaml" --to gles2 \
    --extensions "$floats,OES_depth_texture,EXT_draw_buffers" -o nv
# Mesa has NV's calls, but takes only EXT's name in a shader.
sed -i '/^extensions/s/GL_EXT_draw_buffers/GL_NV_fbo_color_attachments, GL_NV_draw_buffers/' nv/pipeline.yaml
port port nv
grep -q glDrawBuffersNV port/runtime/state.c || fail 'it does not use NV_draw_buffers'
expect 0 build port check
sed -i 's/^extensions: \[/&GL_EXT_shadow_samplers, /; s/^\(  z: {.*\)}$/\1, compare: lequal}/' nv/pipeline.yaml
port port nv
grep -q 'compare = GL_LEQUAL' port/tables.h || fail 'the texture does not compare'
expect 0 build port
expect 3 port/selftest
says 'GL_EXT_shadow_samplers: the driver lacks this extension'

echo '== A sort of 1,024 values in 55 draws and 55 copies'
python3 "$here/long_sort.py" >sort.yaml
for level in gl13 glsc2; do
    port port sort.yaml --level $level
    expect 0 build port check
    never_says 'as glstep ran it'
    [ "$(cat port/sort.[ch] | wc -l)" -lt 300 ] || fail "it is long at $level"
done
