"""The .npy files that glstep writes. The grader needs no library beyond Python's own."""

import array
import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verdict import Wrong

TYPE_CODES = {"f4": "f", "f8": "d", "u1": "B", "i1": "b", "u2": "H", "i2": "h", "u4": "I", "i4": "i"}
HEADER_AT = 10  # after the magic, the version and the header's size


@dataclass
class Array:
    header: bytes
    values: "array.array[Any]"

    def save(self, path: Path) -> None:
        path.write_bytes(self.header + self.values.tobytes())


def load(path: Path) -> Array:
    data = path.read_bytes()
    end = HEADER_AT + int.from_bytes(data[HEADER_AT - 2:HEADER_AT], "little")
    code = TYPE_CODES.get(ast.literal_eval(data[HEADER_AT:end].decode())["descr"][1:])
    if not code:
        raise Wrong(f"'{path.stem}' does not hold real numbers")
    return Array(data[:end], array.array(code, data[end:]))


def to_float32(value: float) -> float:
    return array.array("f", [value])[0]
