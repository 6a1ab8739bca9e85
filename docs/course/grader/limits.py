"""Runs a submission's commands within its time and memory, and leaves no process behind.

This guards against accidents. It is no sandbox: the commands have the grader's rights.
"""

import contextlib
import ctypes
import os
import resource
import select
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from verdict import Unable, Wrong

MIB = 1 << 20
MOST_PROCESSES = 64
LARGEST_FILE = 64 * MIB
LARGEST_LOG = 1 << 16  # bytes that are read from each end of a command's output
POLL_SECONDS = 0.1
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Limits:
    seconds: float = 60
    mib: int = 2048
    hidden: tuple[Path, ...] = ()  # from a student's program, and from its compiler


@dataclass(frozen=True)
class Outcome:
    status: int
    lines: list[str]


def read_proc(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().split()
    except OSError:
        return []


def descendants(but: frozenset[int] = frozenset()) -> dict[int, int]:
    """The resident bytes of each process below the grader, by its id."""
    found: dict[int, int] = {}
    parents = [os.getpid()]
    while parents:
        tasks = Path(f"/proc/{parents.pop()}/task")
        with contextlib.suppress(OSError):  # A process can end at any time.
            for task in tasks.iterdir():
                for child in map(int, read_proc(task / "children")):
                    if child not in but and child not in found:
                        sizes = read_proc(Path(f"/proc/{child}/statm"))
                        found[child] = int(sizes[1]) * resource.getpagesize() if sizes else 0
                        parents.append(child)
    return found


def limit_files() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # The grader's own limit is lower.
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))


def read_log(path: Path) -> list[str]:
    data = path.read_bytes()
    if len(data) > 2 * LARGEST_LOG:
        data = data[:LARGEST_LOG] + b"\n" + data[-LARGEST_LOG:]
    return [line for line in data.decode(errors="replace").splitlines() if line.strip()]


class Job:
    """The commands of one submission. They share its limits and its scratch folder."""

    def __init__(self, scratch: Path, limits: Limits) -> None:
        self.scratch = scratch
        self.limits = limits
        self.deadline = time.monotonic() + limits.seconds
        if not os.path.exists("/proc/thread-self/children"):
            raise Unable("this kernel does not list a process's children, so no limit would hold")
        # A process whose parent has ended then stays below the grader, and so within the limits.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # The shell that became the grader may have had children.
        self.strangers = frozenset(descendants())

    def run(self, *command: str, folder: str = ".") -> Outcome:
        log = self.scratch / "log"
        # Make's variables would carry the options of a make that has started the grader.
        environment = os.environ | {"TMPDIR": str(self.scratch), "LC_ALL": "C", "MAKEFLAGS": ""}
        with log.open("wb") as output:
            process = subprocess.Popen(command, cwd=self.scratch / folder, env=environment,
                                       stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                       start_new_session=True, preexec_fn=limit_files)
        try:
            self.watch(process.pid)
        finally:
            self.end(process)
        if log.stat().st_size >= LARGEST_FILE:
            raise Wrong(f"it prints more than {LARGEST_FILE // MIB} MiB")
        return Outcome(process.returncode, read_log(log))

    def watch(self, pid: int) -> None:
        with open(os.pidfd_open(pid), "rb") as ended:
            while not select.select([ended], [], [], POLL_SECONDS)[0]:
                sizes = descendants(self.strangers)
                if sum(sizes.values()) > self.limits.mib * MIB:
                    raise Wrong(f"it takes more than {self.limits.mib} MiB of memory")
                if len(sizes) > MOST_PROCESSES:
                    raise Wrong(f"it starts more than {MOST_PROCESSES} processes")
                if time.monotonic() > self.deadline:
                    raise Wrong(f"it takes more than {self.limits.seconds:g} seconds")

    def end(self, process: "subprocess.Popen[bytes]") -> None:
        # Asked first, glstep takes its X server's lock and socket away.
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.kill()
        process.wait()
        while left := descendants(self.strangers):
            for pid in left:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            for pid in left:
                with contextlib.suppress(ChildProcessError):
                    os.waitpid(pid, 0)
