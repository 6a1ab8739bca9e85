"""Prints a bitonic sort of 1,024 keys as a capture has it: every draw written out, with a copy after."""
import json
import random

SIDE = 32
PROGRAM = """!!ARBfp1.0
# local[0]: the distance to the partner, its reciprocal / 2, and that of the run's length.
PARAM step = program.local[0];
TEMP at, index, side, own, other;
FLR at, fragment.texcoord[0];
MAD index, at.y, 32, at.x;
MUL side, index, step.yzzz;
FRC side, side;
SGE side, side, 0.5;
MAD side, side, -2, 1;
MAD index, side.x, step.x, index;
MUL at.y, index, 0.03125;
FLR at.y, at;
MAD at.x, at.y, -32, index;
ADD at, at, 0.5;
TEX own, fragment.texcoord[0], texture[0], RECT;
TEX other, at, texture[0], RECT;
MUL side, side.x, side.y;
MIN at, own, other;
MAX own, own, other;
CMP result.color, side, own, at;
END
"""

keys = random.Random(1).sample(range(10000), SIDE * SIDE)
commands: list[object] = [{"upload": {"from": "keys", "to": "old", "lanes": 1}}]
for run in (2 ** power for power in range(1, 11)):
    for distance in (run >> shift for shift in range(1, run.bit_length())):
        local = {0: [distance, 0.5 / distance, 0.5 / run, 0]}
        commands.append({"draw": {"program": "exchange", "textures": ["old"], "to": "new", "local": local}})
        commands.append({"copy": {"from": "new", "to": "old"}})
commands.append({"read": {"from": "old", "to": "sorted", "lanes": 1}})
print(json.dumps({
    "version": 1, "name": "sort",
    "inputs": {"keys": {"type": "float32", "data": keys}}, "outputs": {"sorted": sorted(keys)},
    "textures": {"old": {"size": [SIDE, SIDE], "format": "luminance32f"}, "new": {"like": "old"}},
    "programs": {"exchange": PROGRAM}, "commands": commands}))
