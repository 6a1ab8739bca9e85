"""Decides whether a mutant matters: whether a user of the shader would see it go wrong."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from domain import Draw, Floats, ResultKind, Subject, make_draw
from driver import UNWRITTEN, Refused, Rig

DRAWS = 96

# What counts as visible.
COLOUR_STEP = 2.5 / 255  # more than two steps of 8 bits
DATA_SHARE = 1e-3  # of the value, or of the draw's median for that component if that is larger

CLAMPED_OUTPUTS = ("gl_FrontColor", "result.color")


class Effect(Enum):
    INVALID = "does not compile"
    HARMLESS = "no visible change"
    MATTERS = "matters"


@dataclass(frozen=True)
class Ruling:
    effect: Effect
    witness: str = ""


def as_colour(values: Floats) -> Floats:
    return np.where(values == UNWRITTEN, UNWRITTEN, np.nan_to_num(values).clip(0, 1))


def unpack(values: Floats) -> Floats:
    texels = np.round(np.nan_to_num(values).clip(0, 1) * 255).astype(np.uint8)
    return np.where(values[..., :1] == UNWRITTEN, UNWRITTEN, texels.view("<f4").astype(float))


class Oracle:
    """Holds one subject's draws, and what its own text gives for them. It needs a fresh Context."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.draws = [make_draw(subject, number) for number in range(DRAWS)]
        self.rig = Rig(subject, self.draws[0])
        self.rig.check_stated(self.draws[0])
        self.names = self.rig.outputs + ["the depth"]
        self.rig.load(subject.text)
        self.expected = [self.observe(draw) for draw in self.draws]
        self.allowed = [self.allowance(values) for values in self.expected]
        if not all(self.is_written(np.hstack(self.expected), output).any()
                   for output in range(len(self.expected[0]))):
            raise ValueError(f"{subject.name}: an output is never written in its domain")
        if self.judge(subject.text).effect != Effect.HARMLESS:
            raise ValueError(f"{subject.name}: two runs of the same text differ")

    @staticmethod
    def is_written(values: Floats, output: int) -> NDArray[np.bool_]:
        return np.asarray(np.isfinite(values[output]) & (values[output] != UNWRITTEN))

    def is_colour(self, output: int) -> bool:
        return self.subject.result == ResultKind.COLOUR or self.names[output] in CLAMPED_OUTPUTS

    def observe(self, draw: Draw) -> Floats:
        values = self.rig.run(draw)
        if self.subject.result == ResultKind.PACKED:
            with np.errstate(invalid="ignore"):
                return unpack(values)
        return np.array([as_colour(each) if self.is_colour(output) else each
                         for output, each in enumerate(values)])

    def allowance(self, values: Floats) -> Floats:
        """It is infinite where the original gives no number, or a vertex shader writes none."""
        allowed = np.full(values.shape, COLOUR_STEP)
        for output, each in enumerate(values):
            written = self.is_written(values, output)
            if not self.is_colour(output):
                typical = [np.median(abs(column[mask])) if mask.any() else 0
                           for column, mask in zip(each.T, written.T)]
                allowed[output] = np.where(written, np.maximum(abs(each), typical), 0) * DATA_SHARE
            allowed[output][~written if self.subject.is_vertex else ~np.isfinite(each)] = np.inf
        return allowed

    def witness(self, number: int, values: Floats, wrong: NDArray[np.bool_]) -> str:
        output, sample, component = np.argwhere(wrong)[0]
        old, new = ("unwritten" if value == UNWRITTEN else f"{value:.6g}"
                    for value in (each[output, sample, component]
                                  for each in (self.expected[number], values)))
        draw = self.draws[number]
        inputs = set(filter(self.rig.takes, self.subject.inputs))
        if "gl_FragCoord" in self.rig.code or "fragment.position" in self.rig.code:
            inputs.add("gl_FragCoord")
        return (f"{self.names[output]}.{'xyzw'[component]} is {new}, not {old}, in draw {number} "
                f"({wrong.any(axis=(0, 2)).sum()} of its points differ), with "
                f"{draw.describe(sample, inputs)}")

    def judge(self, text: str) -> Ruling:
        try:
            self.rig.load(text)
        except Refused as refusal:
            return Ruling(Effect.INVALID, str(refusal))
        for number, draw in enumerate(self.draws):
            values, allowed = self.observe(draw), self.allowed[number]
            with np.errstate(invalid="ignore"):
                wrong = ~(abs(values - self.expected[number]) <= allowed) & np.isfinite(allowed)
            if wrong.any():
                return Ruling(Effect.MATTERS, self.witness(number, values, wrong))
        return Ruling(Effect.HARMLESS)
