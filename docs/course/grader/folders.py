"""Finds the students, and makes the copy of a submission on which all else works."""

import os
import shutil
from collections import deque
from pathlib import Path

from verdict import Wrong

MOST_BYTES = 32 << 20
MOST_FILES = 2000


def is_litter(path: Path) -> bool:
    """What archivers, editors and version control leave around."""
    return path.name.startswith(".") or path.name == "__MACOSX"


def students(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_dir() and not is_litter(path))


def copy_submission(source: Path, target: Path) -> list[str]:
    """Returns a note for each thing that is left out.

    It copies the top folder first, and small files before large ones. So a stray folder or a huge
    file is what does not fit, and it does no harm unless the submission needs it.
    """
    source = source.resolve()
    notes: list[str] = []
    room, count = MOST_BYTES, 0
    target.mkdir()
    queue = deque([Path()])
    while queue:
        folder = queue.popleft()
        try:
            paths = sorted((source / folder).iterdir(), key=lambda path: path.lstat().st_size)
        except OSError as error:
            if folder == Path():
                raise Wrong(f"its folder cannot be read: {error.strerror}") from error
            notes.append(f"{folder} cannot be read")
            continue
        for path in paths:
            name = folder / path.name
            count += 1
            if count > MOST_FILES:
                return notes + [f"files past the first {MOST_FILES} are left out"]
            try:
                if path.is_symlink():
                    end = Path(os.path.realpath(path))
                    if end.is_relative_to(source):
                        (target / name).symlink_to(os.path.relpath(end, path.parent))
                    elif not is_litter(path):
                        notes.append(f"the link {name} leads out of the folder")
                elif path.is_dir():
                    if not is_litter(path):
                        (target / name).mkdir()
                        queue.append(name)
                elif not path.is_file():
                    notes.append(f"{name} is no ordinary file")
                elif path.stat().st_size > room:
                    notes.append(f"{name} does not fit in {MOST_BYTES >> 20} MiB")
                else:
                    room -= path.stat().st_size
                    shutil.copyfile(path, target / name)
            except OSError:
                notes.append(f"{name} cannot be read")
    return notes
