# shellcheck shell=bash
# The SC layer exports SC 2.0's entry points and no others, and its header matches the registry.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

header=$SOURCE_DIR/glsc2/layer/include/GLSC2/glsc2.h
judge() { /usr/bin/python3 "$SOURCE_DIR/tests/glsc2/layer_registry.py" "${GL_XML:-/usr/share/khronos-api/gl.xml}" "$@" "${header%.h}ext.h"; }

nm -D --defined-only -j "$BUILD_DIR/.libs/libglstep-sc2.so" >exports
expect 0 judge "$header" exports

sed 's/^#define GL_RGBA8 .*/#define GL_RGBA8 0x8059/' "$header" >wrong.h
expect 1 judge wrong.h exports
says GL_RGBA8
echo glDeleteTextures >>exports
expect 1 judge "$header" exports
says glDeleteTextures
