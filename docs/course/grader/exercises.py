"""What each exercise demands, and its right answers, which are worked out here on the CPU."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from arrays import to_float32

Table = list[list[float]]  # the bottom row first

# Seeded by the system, so no run has the inputs of another.
RANDOM = random.SystemRandom()

# The exercises in C: exercises/weave, at the size in common/course.h.
WIDTH, HEIGHT = 16, 12
UNITS = 64  # of fixed16 in 1.0, from the lesson on packing onwards


def weave_input() -> Table:
    return [[RANDOM.randint(-128, 128) / 16 for _ in range(WIDTH)] for _ in range(HEIGHT)]


def weave(x: Table) -> Table:
    def woven(cloth: Table, i: int, j: int) -> float:
        here, above = cloth[j][i], cloth[min(j + 1, HEIGHT - 1)][i]
        choose = max if j % 4 in (1, 2) else min
        return (1 if here < -6.01 else choose(here, above)) * (0.5 if i < WIDTH // 2 else 1)

    cloth = [[2 * edge(row, i + 1) - row[i] for i in range(WIDTH)] for row in x]
    for _ in range(2):
        cloth = [[woven(cloth, i, j) for i in reversed(range(WIDTH))] for j in range(HEIGHT)]
    return cloth


# The exercises as pipelines: each row of four numbers gives a row of the output.
class Numbers(Enum):
    FLOATS = "floats"  # with all 24 bits, so that no encoding can do the arithmetic
    SIXTEENTHS = "sixteenths"
    BYTES = "bytes"

    def draw(self, sign: int) -> float:
        match self:
            case Numbers.FLOATS:
                return to_float32(sign * RANDOM.uniform(0.1, 12))
            case Numbers.SIXTEENTHS:
                return sign * RANDOM.randint(1, 400) / 16
            case Numbers.BYTES:
                return 128 + sign * RANDOM.randint(1, 127)

    def row(self) -> list[float]:
        """Four different numbers, half of them low or negative."""
        while True:
            numbers = [self.draw(sign) for sign in RANDOM.sample([-1, -1, 1, 1], 4)]
            if len(set(numbers)) == len(numbers):
                return numbers

    def inputs(self) -> list[Table]:
        """A rising and a falling row show a wrong reach or edge, which chance could hide."""
        return [[sorted(self.row()), sorted(self.row(), reverse=True)], [self.row(), self.row()]]


def edge(row: list[float], i: int) -> float:
    return row[min(max(i, 0), len(row) - 1)]


def border(row: list[float], i: int) -> float:
    return row[i] if 0 <= i < len(row) else 0


def peak(row: list[float], i: int) -> float:
    return max(row[i:i + 3])


@dataclass(frozen=True)
class Exercise:
    name: str
    level: str
    step: str | None
    numbers: Numbers  # of the pipeline form's input
    formula: Callable[[list[float], int], float]  # of the pipeline form's output

    def steps_so_far(self) -> list[str]:
        """One program goes through the exercises in C, so what has gone must stay away."""
        return [other.step for other in EXERCISES[:EXERCISES.index(self) + 1] if other.step]


EXERCISES = [
    Exercise("00-shaders", "gl13", None, Numbers.FLOATS, lambda x, i: 2 * edge(x, i + 1) - x[i]),
    Exercise("01-retained", "gl20", "retained", Numbers.FLOATS,
             lambda x, i: x[i] * (2 if i < 2 else 3)),
    Exercise("02-glsl", "gl20", "glsl", Numbers.FLOATS,
             lambda x, i: 0.25 * x[i] + 0.75 * (8 if x[i] < 0 else x[i] % 1)),
    Exercise("03-split", "gl20", "split", Numbers.FLOATS,
             lambda x, i: x[i] ** 2 - edge(x, i + 1) ** 2),
    Exercise("04-normalize", "gl20", "normalize", Numbers.FLOATS,
             lambda x, i: border(x, i - 1) + 2 * x[i] + border(x, i + 1)),
    Exercise("05-triangles", "gl20", "triangles", Numbers.FLOATS, lambda x, i: 2 * x[i]),
    Exercise("06-builtins", "gl20", "builtins", Numbers.FLOATS, lambda x, i: 0.5 * x[-1 - i]),
    Exercise("07-pack", "gl20", "pack", Numbers.SIXTEENTHS, lambda x, i: x[i] + edge(x, i + 1)),
    Exercise("08-essl", "gles2", "essl", Numbers.BYTES, peak),
    Exercise("09-offline", "glsc2", "offline", Numbers.BYTES, peak),
]
