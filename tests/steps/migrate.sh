#!/bin/bash
# glstep migrate as a user meets it, and an independent compiler's verdict on all that it writes.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

samples=$SOURCE_DIR/tests/steps/pipelines

mkdir "my port"
cat >"my port/pipeline.yaml" <<'END'
version: 1
inputs: {x: {data: [0.25, -3, 100.5, 7], type: float32}}
outputs: {y: {like: x}}
textures: {a: {size: [4, 1]}, b: {like: a}}
programs: {twice: twice.frag}
commands:
  - upload: {from: x, to: a, lanes: 1}
  - draw: {program: twice, textures: {data: a}, uniforms: {turns: 2}, to: b}
  - read: {from: b, to: y, lanes: 1}
END
cat >"my port/twice.frag" <<'END'
uniform sampler2DRect data;
uniform float turns;
void main()
{
    vec4 sum = vec4(0.0); // the author's remark
    for (float i = 0.0; i < turns; i++)
        sum += texture2DRect(data, gl_TexCoord[0].st);
    gl_FragColor = sum;
}
END

# A refusal points into the author's file, even after other steps have rewritten it.
expect 2 glstep migrate "my port" --to glsc2 -o new
says "twice.frag:6:5:"
says "--loop-limit"
[ ! -e new ] || fail "a refused migration wrote something"

# A limit that is too low, or an encoding that is too narrow, is caught by the run.
expect 1 glstep migrate "my port" --to gles2 --loop-limit 1 -o new
says "FAILED: the step 'essl'"
expect 1 glstep migrate "my port" --step pack --pack int8 -o new
says "FAILED: the step 'pack'"
says "first texel:"
[ ! -e new ] || fail "a failed migration wrote something"

expect 0 glstep migrate "my port" --to glsc2 --loop-limit 4 --keep -o new
says "passes"
says "memory"
says "packed as float32, in 2 RGBA8 planes"
[ "$(grep -c '0 ULP, the same bits' <<<"$output")" = 9 ] || fail "not nine verified steps"
grep -q "the author's remark" new/twice.frag || fail "a comment was lost"
expect 0 glstep run new --level glsc2 -o result
says "the same as its golden"
expect 0 glstep run new/stages/4-normalize --level gl20 -o result

# The result can be edited and checked again.
sed -i 's/sum += /sum -= /' new/stages/7-pack/twice.frag
expect 1 glstep run new/stages/7-pack -o result
says "DIFFERS"

# Rounding that the user asked for is shown, and the tolerance bounds it.
expect 0 glstep migrate "my port" --step pack --pack fixed16:0.3 -o rounded
says "may round differently"
never_says "pack       gl20         1       32 B  0 ULP"
expect 1 glstep migrate "my port" --step pack --pack fixed16:0.3 --tolerance 1e-6 -o rounded

# That leeway is for the outputs that the rounding reaches, also round a loop, and for no other.
cat >"my port/three.yaml" <<'END'
version: 1
inputs: {x: {data: [0.25, -3, 100.5, 7], type: float32}}
outputs: {early: {like: x}, late: {like: x}, apart: {like: x}}
textures: {a: {size: [4, 1]}, b: {like: a}, c: {like: a}, d: {like: a}, coarse: {like: a}}
programs: {twice: twice.frag}
commands:
  - upload: {from: x, to: a, lanes: 1}
  - upload: {from: x, to: b, lanes: 1}
  - upload: {from: x, to: coarse, lanes: 1}
  - read: {from: b, to: early, lanes: 1}
  - repeat: 2
    commands:
      - draw: {program: twice, textures: {data: b}, uniforms: {turns: 1}, to: c}
      - draw: {program: twice, textures: {data: coarse}, uniforms: {turns: 1}, to: b}
  - draw: {program: twice, textures: {data: a}, uniforms: {turns: 2}, to: d}
  - read: {from: c, to: late, lanes: 1}
  - read: {from: d, to: apart, lanes: 1}
END
expect 0 glstep migrate "my port/three.yaml" --step pack --pack coarse=fixed16:0.3 -o three
expect 0 python3 -c 'import yaml
print({name: "bound" in output for name, output in yaml.safe_load(open("three/pipeline.yaml"))["outputs"].items()})'
says "{'early': False, 'late': True, 'apart': False}"

# Where the source itself does what GL does not define, or not as GL says, the step tells.
cat >"my port/odd.yaml" <<'END'
version: 1
inputs: {x: {random: 1, shape: [2, 2, 4]}}
outputs: {y: {}}
textures: {a: {size: [2, 2], filter: [linear, nearest]}, b: {like: a}, c: {like: a}}
programs: {first: first.frag}
commands:
  - upload: {from: x, to: a}
  - draw: {program: first, textures: {data: a}, to: [b, c]}
  - read: {from: b, to: y}
END
echo 'uniform sampler2DRect data; void main() { gl_FragData[0] = texture2DRect(data, gl_TexCoord[0].st); }' \
    >"my port/first.frag"
expect 0 glstep migrate "my port/odd.yaml" --step split,normalize -o odd
says '1 target: left alone'
says '1 rectangle: two filters'

# A source that misses its own golden is not migrated.
sed 's/y: {like: x}/y: {like: x, golden: [0.5, -6, 201, 15]}/' "my port/pipeline.yaml" >"my port/wrong.yaml"
expect 1 glstep migrate "my port/wrong.yaml" --to gl20 -o wrong
says "at the stage 'source', the output 'y' is off its golden"

# An input with no data gets noise that its encoding can hold, and keeps having no data.
sed 's/{data: .*, type/{shape: [4], type/' "my port/pipeline.yaml" >"my port/open.yaml"
expect 0 glstep migrate "my port/open.yaml" --step pack --pack uint8 -o open
says "seeded noise"
expect 2 glstep run open -o result
says "--input x="

expect 2 glstep migrate "my port" --to gl20 -o "my port/"
says "overwrite its own source"
expect 2 glstep migrate "my port" -o new
says "--to LEVEL or --step STEP"
expect 2 glstep migrate "my port" --step pick -o new
says "The steps are " && says " retained, glsl, " && says " essl, offline"
expect 2 glstep migrate new --to gl20 -o back
says "later level"

# GLSL ES is held to the loop and indexing limits of its Appendix A.
glslangValidator -c | sed -E 's/^(nonInductiveForLoops|whileLoops|doWhileLoops|general[A-Za-z]*Indexing) 1/\1 0/' >limits.conf
for sample in depth environments flat lighting liveness mipmaps samplers state targets wraps-linear; do
    expect 0 glstep migrate "$samples/$sample.yaml" --to gles2 --keep -o "$sample"
    shopt -s nullglob
    expect 0 glslangValidator "$sample"/stages/*-pack/*.{vert,frag}
    expect 0 glslangValidator limits.conf "$sample"/*.{vert,frag}
done

# A scatter to texels' centres needs no step for its points. One point on a corner does.
echo 'version: 1
outputs: {y: {}}
textures: {t: {size: [4, 4], format: rgba8}}
geometry: {scatter: {arrays: {position: [[0.5, 0.5], [2.5, 1.5]]}, draw: points}}
commands:
  - draw: {geometry: scatter, to: t, state: {projection: {ortho: [0, 4, 0, 4]}}}
  - read: {from: t, to: y}' >scatter.yaml
expect 0 glstep migrate scatter.yaml --to glsc2 -o centres
never_says points
sed -i 's/2.5, 1.5/2, 1/' scatter.yaml
expect 0 glstep migrate scatter.yaml --to glsc2 -o corners
says 'square points became triangles'
