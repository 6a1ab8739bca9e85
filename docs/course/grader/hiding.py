"""Runs a command that cannot read some folders: hiding.py OWN HIDDEN... -- COMMAND...

OWN stays readable, wherever it lies. This uses Linux's Landlock, which needs no privilege and binds
every process that the command starts. It also keeps them out of the grader's memory.
"""

import contextlib
import ctypes
import os
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

# From <linux/landlock.h>. The calls have these numbers on every architecture but Alpha and MIPS.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = 1
PATH_BENEATH = 1
READ_FILE = 1 << 2
MOVE_FILE = 1 << 13  # between folders; version 1 always forbids it
PR_SET_NO_NEW_PRIVS = 38

LIBC = ctypes.CDLL(None, use_errno=True)


def call(number: int, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = LIBC.syscall(ctypes.c_long(number), *words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def is_possible() -> bool:
    try:
        return call(CREATE_RULESET, None, 0, ASK_VERSION) >= 2
    except OSError:
        return False


def all_but(hidden: list[Path], folder: Path = Path("/")) -> Iterator[Path]:
    """Landlock only grants, so it gets all that lies beside the way to a hidden folder."""
    if folder in hidden or folder.is_symlink():
        return
    if not any(folder in path.parents for path in hidden):
        yield folder
        return
    with contextlib.suppress(OSError):
        for child in list(folder.iterdir()):
            yield from all_but(hidden, child)


def hide(own: Path, hidden: list[Path]) -> None:
    rules = call(CREATE_RULESET, struct.pack("=Q", READ_FILE | MOVE_FILE), 8, 0)
    for path in [own, *all_but(hidden)]:
        with contextlib.suppress(OSError):  # A file can go at any time.
            place = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            try:
                rights = READ_FILE | MOVE_FILE if path.is_dir() else READ_FILE
                call(ADD_RULE, rules, PATH_BENEATH, struct.pack("=Qi", rights, place), 0)
            finally:
                os.close(place)
    LIBC.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call(RESTRICT_SELF, rules, 0)
    os.close(rules)


def prefix(own: Path, hidden: tuple[Path, ...]) -> list[str]:
    """The words to put before a command."""
    if not hidden or not is_possible():
        return []
    return [sys.executable, "-ISB", __file__, str(own), *(str(path.resolve()) for path in hidden), "--"]


if __name__ == "__main__":
    end = sys.argv.index("--")
    hide(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:end]])
    os.execvp(sys.argv[end + 1], sys.argv[end + 1:])
