"""Tells a fault of this machine from a student's, so that nobody fails for a missing package."""

import functools
import os
import shutil
import tempfile
from pathlib import Path

import programs
from limits import Job, Limits
from pipelines import SUBMISSION, complaint
from verdict import Unable, Wrong

PROBE = Path(__file__).with_name("probe.c")


def require_tools(*tools: str) -> None:
    for tool in tools:
        if not shutil.which(tool):
            raise Unable(f"{tool} is not on the PATH")


def find_glstep() -> None:
    """Lets pkg-config find the SC layer of the glstep on the PATH, built or installed."""
    os.environ["PATH"] = os.pathsep.join(map(os.path.abspath, os.get_exec_path()))
    require_tools("glstep")
    folder = Path(str(shutil.which("glstep"))).resolve().parent
    places = [folder, *folder.parent.glob("lib*/pkgconfig"), *folder.parent.glob("lib/*/pkgconfig")]
    places += map(Path, filter(None, os.environ.get("PKG_CONFIG_PATH", "").split(os.pathsep)))
    os.environ["PKG_CONFIG_PATH"] = os.pathsep.join(str(place.absolute()) for place in places)


@functools.cache
def require_level(level: str) -> None:
    with tempfile.TemporaryDirectory(prefix="grade-") as scratch:
        outcome = Job(Path(scratch), Limits()).run("glstep", "info", "--level", level)
    if outcome.status != 0:
        raise Unable(f"this machine cannot run {level}: {complaint(outcome)}")


@functools.cache
def require_c(level: str, hidden: tuple[Path, ...]) -> None:
    """Builds and captures a program that is known to be right."""
    with tempfile.TemporaryDirectory(prefix="grade-") as scratch:
        job = Job(Path(scratch).resolve(), Limits(hidden=hidden))
        (job.scratch / SUBMISSION).mkdir()
        text = f"#define LEVEL_{level}\n{PROBE.read_text()}"
        (job.scratch / SUBMISSION / "main.c").write_text(text)
        try:
            programs.build(job, level)
            programs.capture(job, [])
        except Wrong as error:
            raise Unable(f"this machine cannot grade C at {level}. A right program fails: {error}")
