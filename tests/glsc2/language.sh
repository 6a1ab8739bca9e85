#!/usr/bin/env bash
# What makes or runs SC binaries refuses the shaders that SC does not promise, which Mesa compiles.
# And what runs on a board builds against plain EGL 1.4.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

mkdir es
cp "$SOURCE_DIR"/conformance/mediump/{pipeline.yaml,probe.vert} es
shader() { printf '#version 100\n%b\nprecision mediump float;\nuniform float one, small;\n%s\n' "${2-}" "$1" >es/probe.frag; }
refused() {
    expect 2 glstep compile es/probe.vert es/probe.frag -o never.glsb
    says "$1"
    [ ! -e never.glsb ] || fail 'a refused shader has a binary'
}

shader 'uniform samplerCube sky; void main() { gl_FragColor = vec4(one); }'
refused 'probe.frag:5:21: samplerCube is outside what glsc2 promises'
shader 'void main() { gl_FragData[1] = vec4(one); }' '#extension GL_EXT_draw_buffers : enable'
refused 'gl_FragData past [0]'
shader 'void main() { vec4 v = vec4(small); gl_FragColor = vec4(v[int(one)]); }'
refused 'an index that is computed'
printf '#version 310 es\nvoid main() {}\n' >es/probe.frag
refused 'has GLSL ES 1.00'

shader 'float f(); highp float f() { return one; } void main() { gl_FragColor = vec4(f()); }'
refused 'differs from the declaration'
shader 'float f(); mediump float f() { return one; } void main() { gl_FragColor = vec4(f()); }'
expect 0 glstep compile es/probe.vert es/probe.frag -o same.glsb

# SC has this extension.
shader 'void main() { gl_FragColor = vec4(fwidth(one)); }' '#extension GL_OES_standard_derivatives : enable'
expect 0 glstep compile es/probe.vert es/probe.frag -o edges.glsb
says 'require GL_OES_standard_derivatives'

# A shader that asks for an extension that SC lacks takes its fallback.
shader 'uniform sampler2D s; void main() { gl_FragColor = LOOK; }' '#ifdef GL_EXT_shader_texture_lod
#extension GL_EXT_shader_texture_lod : enable\n#define LOOK texture2DLodEXT(s, vec2(0), 0.0)
#else\n#define LOOK texture2D(s, vec2(0))\n#endif'
expect 0 glstep compile es/probe.vert es/probe.frag -o fallback.glsb

shader 'void main() { float x = small; do x *= 2.0; while (x < one); gl_FragColor = vec4(x); }'
expect 0 glstep run es -o out
expect 2 glstep compile es --compiler true --format 1 -o sc
says 'a loop with no constant bound'
expect 2 glstep migrate es --to glsc2 -o sc
says 'a loop with no constant bound'
sed -i 's/fragment: probe.frag/&, offline: true/; s/format: rgba8/&, immutable: true/' es/pipeline.yaml
for command in run emit; do
    expect 2 glstep $command es --level glsc2 -o sc
    says 'a loop with no constant bound'
done

# This egl.h ends where EGL 1.5 starts, and eglext.h is no use.
mkdir -p old/EGL
sed '/^#ifndef EGL_VERSION_1_5/,/^#endif \/\* EGL_VERSION_1_5/d' "$(pkg-config --variable=includedir egl)/EGL/egl.h" >old/EGL/egl.h
touch old/EGL/eglext.h
builds() { cc -fsyntax-only -Werror=implicit-function-declaration -D_GNU_SOURCE -Iold -I"$SOURCE_DIR" -I"$SOURCE_DIR/glsc2/layer/include" "$@"; }
expect 0 builds "$SOURCE_DIR"/{core/egl/*.c,{gles2,glsc2}/device.c,glsc2/layer/{context,driver}.c,migrate/emit/templates/context.c}
echo -e '#include <EGL/egl.h>\nEGLAttrib a;' >new.c
expect 1 builds new.c
