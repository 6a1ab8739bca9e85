"""The ways in which grading a submission ends."""

from dataclasses import dataclass
from enum import Enum


class Mark(Enum):
    PASS = "pass"
    FAIL = "FAIL"
    MISSING = "missing"


@dataclass(frozen=True)
class Verdict:
    mark: Mark
    reason: str = ""


class Wrong(Exception):
    """The submission fails. The text is the reason that its student gets."""


class Unable(Exception):
    """This machine cannot grade, so no student gets a mark."""
