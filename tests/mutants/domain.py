"""The shaders of the study, and random inputs from the domain that shaders.yaml states for each."""

import random
import zlib
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

TILE = 32  # a draw is a square of this many points a side
SAMPLES = TILE * TILE


class ResultKind(Enum):
    COLOUR = "colour"  # shown in 8 bits a channel
    DATA = "data"  # kept as floats
    PACKED = "packed"  # one float in the four bytes of a colour


@dataclass(frozen=True)
class Subject:
    """A shader under study."""

    parts: list[tuple[str, str]]  # each file's path and text, in the order in which they are joined
    result: ResultKind
    window: tuple[int, int]
    inputs: dict[str, str]

    @property
    def name(self) -> str:
        return self.parts[0][0]

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.parts)

    @property
    def is_vertex(self) -> bool:
        return self.name.endswith((".vp", ".vert"))

    @property
    def is_assembly(self) -> bool:
        return self.name.endswith((".vp", ".fp"))

    def place(self, offset: int) -> str:
        """The file and line of an offset into the joined text."""
        for path, text in self.parts:
            if offset < len(text):
                line = text.count("\n", 0, offset) + 1
                return f"{path}:{line}"
            offset -= len(text)
        raise IndexError(offset)


class OrderedLoader(yaml.SafeLoader):
    """Merges `<<: [a, b]` as a and then b, since a formula may use those before it."""

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        for key, value in node.value:
            if key.value == "<<" and isinstance(value, yaml.SequenceNode):
                value.value.reverse()
        super().flatten_mapping(node)


def load_subjects(root: Path) -> list[Subject]:
    subjects = []
    for entry in yaml.load((Path(__file__).parent / "shaders.yaml").read_text(), OrderedLoader):
        for file in entry["files"]:
            paths = [file] + ([str(Path(file).with_name(entry["append"]))] if "append" in entry else [])
            width, height = entry.get("window", (TILE, TILE))
            subjects.append(Subject([(path, (root / path).read_text()) for path in paths],
                                    ResultKind(entry["result"]), (width, height), entry["inputs"]))
    return subjects


class Target(Enum):
    LINE = "1D"
    FLAT = "2D"
    RECTANGLE = "rectangle"
    CUBE = "cube"
    SHADOW = "shadow"


@dataclass(frozen=True, eq=False)
class Texture:
    target: Target
    texels: Floats  # (height, width, 4), or six of those
    smooth: bool = False
    repeat: bool = False

    def __str__(self) -> str:
        return f"a {self.texels.shape[-2]}x{self.texels.shape[-3]} {self.target.value} texture"


class Formulas:
    """What a formula in shaders.yaml may call. `each` gives every point of a draw its own value."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)

    ones = staticmethod(np.ones)
    floor = staticmethod(np.floor)

    def between(self, low: float, high: float, count: int | None = None) -> Any:
        return self._random.uniform(low, high, count)

    def whole(self, low: int, high: int, count: int | None = None) -> Any:
        """Both ends are included."""
        return self._random.integers(low, high + 1, count)

    def pick(self, *choices: Any) -> Any:
        return choices[self._random.integers(len(choices))]

    def each(self, low: float, high: float, count: int = 1) -> Floats:
        return self._random.uniform(low, high, (SAMPLES, count))

    def each_whole(self, low: int, high: int, count: int = 1) -> Floats:
        return self._random.integers(low, high + 1, (SAMPLES, count)).astype(float)

    def each_of(self, *choices: list[float]) -> Floats:
        return np.asarray(self._random.choice(np.array(choices), SAMPLES))

    def join(self, *parts: Floats | float) -> Floats:
        return np.hstack([part * np.ones((SAMPLES, 1)) for part in parts])

    def unit(self, vectors: Floats) -> Floats:
        return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))

    def placement(self, distance: float) -> Floats:
        """Any rotation, and a move to about `distance` in front of the eye."""
        matrix = np.eye(4)
        turn = np.linalg.qr(self._random.normal(size=(3, 3)))[0]
        matrix[:3, :3] = turn * np.linalg.det(turn)
        matrix[:3, 3] = self.between(-1, 1, 3) - [0, 0, distance]
        return matrix

    def perspective(self) -> Floats:
        zoom, near, far = self.between(1, 3), self.between(0.1, 1), self.between(50, 1000)
        return np.array([[zoom * 0.75, 0, 0, 0], [0, zoom, 0, 0],
                         [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)],
                         [0, 0, -1, 0]])

    def data(self, width: int, height: int, low: ArrayLike, high: ArrayLike) -> Floats:
        return np.asarray(low + self._random.random((height, width, 4)) * np.subtract(high, low))

    def picture(self, width: int, height: int) -> Floats:
        """8-bit colours in patches of 4x4: noise, nearly flat, flat, and grey."""
        def patches(channels: int) -> Floats:
            coarse = self._random.random((height // 4 + 1, width // 4 + 1, channels))
            return coarse.repeat(4, 0).repeat(4, 1)[:height, :width]

        kind, base = patches(1), patches(4) * 1.2 - 0.1
        noise = self.data(width, height, 0, 1)
        colours = np.select([kind < 0.4, kind < 0.8, kind < 0.9],
                            [noise, base + (noise - 0.5) * 0.1, base], base[..., :1])
        return np.asarray(np.round(colours.clip(0, 1) * 255) / 255)

    def texel(self, *values: float) -> Floats:
        return np.resize(np.array(values, float), (1, 1, 4))

    def luminance(self, texels: Floats) -> Floats:
        return np.asarray(texels[..., :1] * [1, 1, 1, 0] + [0, 0, 0, 1])

    def packed_floats(self, width: int, height: int, size: float) -> Floats:
        """Floats up to `size` as four bytes each. Some are 0, and some are powers of two."""
        values = self._random.uniform(-size, size, (height, width, 1))
        kind = self._random.random(values.shape)
        values = np.select([kind < 0.05, kind < 0.1], [0, 2 ** np.floor(np.log2(abs(values)))], values)
        return np.asarray(values.astype("<f4").view(np.uint8) / 255)

    def packed_twiddles(self, width: int, height: int) -> Floats:
        values = np.cos(self._random.uniform(0, 2 * np.pi, (height, width, 1)))
        return np.asarray(((2 + values) * 2**30).astype("<u4").view(np.uint8) / 255)

    def line(self, texels: Floats, repeat: bool = False) -> Texture:
        return Texture(Target.LINE, texels, repeat=repeat)

    def flat(self, texels: Floats, smooth: bool = False, repeat: bool = False) -> Texture:
        return Texture(Target.FLAT, texels, smooth, repeat)

    def rectangle(self, texels: Floats, smooth: bool = False) -> Texture:
        return Texture(Target.RECTANGLE, texels, smooth)

    def shadow(self, texels: Floats) -> Texture:
        return Texture(Target.SHADOW, texels)

    def cube(self, side: int) -> Texture:
        return Texture(Target.CUBE, np.array([self.picture(side, side) for _ in range(6)]), True)


@dataclass(frozen=True)
class Draw:
    origin: tuple[int, int]  # of the tile, in the window
    textures: dict[str, Texture]
    points: dict[str, Floats]  # a row for each point
    constants: dict[str, Floats]

    def describe(self, sample: int, inputs: set[str]) -> str:
        values = {name: value[sample] for name, value in self.points.items()} | self.constants
        words = [f"{name} = {show(value)}" for name, value in values.items() if name in inputs]
        words += [f"{name} = {value}" for name, value in self.textures.items() if name in inputs]
        return "; ".join(words)


def show(value: Floats) -> str:
    numbers = [f"{number:.6g}" for number in value.flat[:4]] + ["..."] * (value.size > 4)
    return numbers[0] if value.size == 1 else f"({', '.join(numbers)})"


def make_draw(subject: Subject, number: int) -> Draw:
    seed = zlib.crc32(f"{subject.name} {number}".encode())
    formulas = Formulas(seed)
    x, y = (random.Random(seed + axis).randint(0, size - TILE)
            for axis, size in enumerate(subject.window))
    pixel = np.indices((TILE, TILE))[::-1].reshape(2, SAMPLES).T + [x + 0.5, y + 0.5]
    scope = {name: getattr(formulas, name) for name in dir(formulas) if not name.startswith("_")}
    scope["pixel"] = pixel
    draw = Draw((x, y), {}, {"gl_FragCoord": pixel}, {})
    for name, formula in subject.inputs.items():
        value = scope[name] = eval(formula, scope)  # the manifest is part of this program
        if isinstance(value, Texture):
            draw.textures[name] = value
        else:
            array = np.array(value, float)
            (draw.points if array.shape[:1] == (SAMPLES,) else draw.constants)[name] = array
    return draw
