#!/bin/bash
# A verdict can be trusted: the inputs reach the code, only single values are left out, a pass names
# its conditions, and a difference names its place and its cause.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
# Most of the time would go into optimising shaders that run for a few thousand fragments.
export GALLIVM_PERF=nopt

# fragments STATUS DECLARATIONS OLD NEW [OPTION...]: a and b are varyings, and o is the colour.
fragments() {
    local form='varying vec4 a, b; %s\nvoid main()\n{\n    vec4 o = a;\n    %b\n    gl_FragColor = o;\n}\n'
    # shellcheck disable=SC2059
    printf "$form" "$2" "$3" >old.frag
    # shellcheck disable=SC2059
    printf "$form" "$2" "$4" >new.frag
    expect "$1" glstep equiv "${@:5}" old.frag new.frag
}

ends_with() { [[ ${output##*$'\n'} == *"$1"* ]] || fail "the last line lacks '$1':"$'\n'"$output"; }

# Inputs reach the code.
fragments 1 'uniform int n;' 'if (n == -37) o = b;' ''
says 'n = -37'
fragments 1 'uniform ivec2 n;' 'if (n.x * 3 + n.y == 9001) o = b;' ''
fragments 1 'uniform float t;' 'if (a.x > 40.0 && a.y * t < -90.0 && abs(b.z - 7.3) < 0.001) o.w = 1.0;' ''
fragments 1 '' 'if (distance(gl_FragCoord.xy, vec2(1500, 900)) < 3.0) discard;' ''
fragments 1 'uniform float t;' 'o.x = float(a.x * 4.0 + b.y < t);' 'o.x = float(a.x * 4.0 + b.y <= t);'
fragments 1 '' 'if (length(a.xy) > 3.217) o = b;' 'if (length(a.xy) > 3.218) o = b;'
says 'new.frag:5 compares'
image='uniform sampler2D image;'
fragments 1 "$image" 'o = texture2D(image, (floor(a.xy * vec2(8, 4)) + 0.5) / vec2(8, 4));' \
    'o = texture2D(image, a.xy);'
fragments 1 "$image uniform vec2 image_size;" 'o = texture2D(image, a.xy);' \
    'o = texture2D(image, (floor(a.xy * image_size) + 0.5) / image_size);'
says 'only where textures are filtered'
fragments 1 '' 'o.x = fwidth(a.x * b.y);' 'o.x = abs(dFdx(a.x * b.y));'
echo $'#version 120\nvoid main() { gl_FragColor = gl_PointCoord.xyxy; }' >sprite.frag
sed 's/xyxy/xyyx/' sprite.frag >flipped.frag
expect 1 glstep equiv sprite.frag flipped.frag

# What never ran is named.
fragments 0 '' 'o = b;\n    if (abs(a.x) < -1.0)\n        discard;' 'o = b;'
says 'never ran: the discard after the if at old.frag:6'
ends_with 'equivalent except for the code that never ran'

fragments 0 '' 'o *= step(gl_FragCoord.x, 7680.0);' ''
ends_with 'equivalent while gl_FragCoord stays below 4096'

# An undefined or uncertain value excuses no other.
fragments 1 '' 'o.w = sqrt(-1.0 - abs(b.x));' 'o.y *= 1.001;'
fragments 0 '' 'o.w = sqrt(-1.0 - abs(b.x));' ''
ends_with 'except for gl_FragColor.w, of which no value could be judged'
table='uniform vec4 table[3]; uniform int n;'
fragments 0 "$table" 'o.xy = table[n].xy;' 'o.xy = n == 0 ? table[0].xy : n == 1 ? table[1].xy : table[2].xy;'
says 'an index outside its array'
fragments 1 "$table" 'o.x = table[int(clamp(b.x, 0.0, 2.0))].x;' 'o.x = table[int(clamp(b.x, 0.0, 3.0))].x;'
says 'because of an index outside its array at new.frag:5'
fragments 1 '' 'float sum = 0.0;\n    o.x = sum + b.x;' 'float sum;\n    o.x = sum + b.x;'
says 'a value that was never written at new.frag:6'
fragments 0 '' 'o.x = b.x * b.x;' 'o.x = pow(b.x, 2.0);'
ends_with 'for the undefined operation at new.frag:5'
echo 'varying vec4 v; void main() { gl_FragColor = fract(sin(v + 0.3) * 4375.85); }' >hash.frag
sed '1i precision mediump float;' hash.frag >coarse.frag
expect 2 glstep equiv --tolerance 1e-2 hash.frag coarse.frag
says 'prove nothing'

# A loop that does not end is found without running it on the driver.
fragments 1 '' 'for (float x = 0.0; x < 4.0; x += 1.0) o += b;' 'for (float x = 0.0; x < 4.0; x *= 1.0) o += b;'
says 'the loop at new.frag:5 does not end'

# The first wrong statement is named, and not an honest one before it or those that follow from it.
cat >shade.fp <<'EOF'
!!ARBfp1.0
TEMP n, d;
DP3 n.w, fragment.texcoord[0], fragment.texcoord[0];
RSQ n.w, n.w;
MUL n.xyz, fragment.texcoord[0], n.w;
DP3 d.x, n, program.local[0];
MAD d.y, d.x, 0.5, 0.5;
MUL result.color, d.y, fragment.color;
END
EOF
cat >shade.frag <<'EOF'
uniform vec4 local[1];
void main()
{
    float unused = gl_Color.x * 17.0;
    vec3 n = normalize(gl_TexCoord[0].xyz);
    float d = dot(n, local[0].xyz);
    float wrapped = d * 0.5 + 0.25;
    gl_FragColor = wrapped * gl_Color;
}
EOF
expect 1 glstep equiv shade.fp shade.frag
says 'shade.frag:7 gives wrapped = '
says 'float wrapped = d * 0.5 + 0.25;'
says 'shade.fp:7 gives d.y = '

# Causes in how the two are built.
echo 'uniform sampler2DRect map; void main() { gl_FragColor = texture2DRect(map, gl_FragCoord.xy); }' >rect.frag
sed 's/Rect//g' rect.frag >plain.frag
expect 1 glstep equiv rect.frag plain.frag
says 'map is a rectangle, addressed in texels, but plain.frag reads it through a sampler2D'
sed 's|\.xy|.xy / vec2(8, 4)|' plain.frag >sized.frag
expect 0 glstep equiv rect.frag sized.frag
ends_with 'while map has 8x4 texels and map is not filtered'

# Only what GL clamps is clamped, in whichever shader has it.
echo 'void main() { gl_Position = gl_Vertex; gl_FrontSecondaryColor = gl_Vertex * 2.0; }' >fixed.vert
echo 'varying vec4 shine; void main() { gl_Position = gl_Vertex; shine = gl_Vertex * 2.0; }' >own.vert
expect 1 glstep equiv --pair gl_FrontSecondaryColor=shine fixed.vert own.vert
says 'GL clamps gl_FrontSecondaryColor to 0..1, but not the varying shine'
expect 1 glstep equiv --pair shine=gl_FrontSecondaryColor own.vert fixed.vert

# A port in mediump is judged in mediump if the tolerance allows for that, and its faults still show.
echo 'varying vec3 n; uniform vec3 l; void main() { gl_FragColor = vec4(n * dot(n, l) * 0.3, 1.0); }' >high.frag
sed '1i precision mediump float;' high.frag >medium.frag
expect 1 glstep equiv high.frag medium.frag
says 'does so in mediump'
expect 0 glstep equiv --tolerance 1e-3 high.frag medium.frag
ends_with 'within the range of mediump'
sed -i 's/0\.3/0.302/' medium.frag
expect 1 glstep equiv --tolerance 1e-3 high.frag medium.frag

# A loop limit is a condition, in terms of a uniform where one decides.
cat >box.frag <<'EOF'
uniform int radius;
uniform float fade;
void main()
{
    vec4 sum = gl_Color;
    for (int i = -radius; i <= radius; i++)
        sum = sum * fade + float(i);
    gl_FragColor = sum;
}
EOF
expect 0 glstep translate --to gles2 --verify --loop-limit 20 -o out/ box.frag
ends_with 'verified while radius <= 9'
expect 1 glstep translate --to gles2 --verify --loop-limit 20 --set radius=10 -o out/ box.frag
says 'the loop at box.frag:6 needs more than the 20 turns of --loop-limit'
expect 0 glstep translate --to gles2 --verify --loop-limit 20 --set radius=2 -o out/ box.frag
ends_with 'verified while radius=2'
echo 'varying vec4 v; void main() { vec4 x = v; while (x.x > 1.0) x *= 0.5; gl_FragColor = x; }' >halve.frag
expect 0 glstep translate --to gles2 --verify --loop-limit 4 -o out/ halve.frag
ends_with 'verified while the loop on x.x > 1.0 at halve.frag:1 takes at most 4 turns'

# A driver that lacks an extension cannot verify a shader, which is no fault of the shader.
echo 'varying vec2 at; void main() { gl_FragColor = vec4(dFdx(at), at); }' >slope.frag
expect 0 glstep translate --to gles2 --verify -o out/ slope.frag
cat >level.frag <<'EOF'
#extension GL_ARB_shader_texture_lod : require
uniform samplerCube sky;
void main() { gl_FragColor = textureCubeLod(sky, gl_TexCoord[0].xyz, gl_TexCoord[0].w); }
EOF
expect 0 glstep translate --to gl20 --verify -o desktop/ level.frag
expect 3 env MESA_EXTENSION_OVERRIDE=-GL_ARB_shader_texture_lod glstep translate --to gl20 --verify level.frag
says "needs GL_ARB_shader_texture_lod, which this machine's driver lacks"
