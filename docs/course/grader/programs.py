"""Judges a submission in C: builds it, lints it, captures it, and replays it on another input."""

import array
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import arrays
import hiding
from exercises import HEIGHT, UNITS, WIDTH, Exercise, Table, weave, weave_input
from limits import Job, Outcome
from pipelines import SUBMISSION, check_port, difference, lint, lint_shaders, replay
from verdict import Wrong

COMMON = Path(__file__).resolve().parent.parent / "common"
CAPTURE = "capture"
COUNT = WIDTH * HEIGHT
LOOK_UPS = {"eglGetProcAddress", "dlopen", "dlmopen", "dlsym", "dlvsym"}


def run_blind(job: Job, *command: str) -> Outcome:
    """For each command through which a student's code could read a file."""
    return job.run(*hiding.prefix(job.scratch, job.limits.hidden), *command, folder=SUBMISSION)


def build_error(outcome: Outcome) -> str:
    for line in outcome.lines:
        if missing := re.search(r"undefined reference to .(\w+)", line):
            return f"the level's libraries have no {missing[1]}"
    errors = [line for line in outcome.lines if re.search(r"error|\*\*\*|\.(frag|vert):", line)]
    return (errors or outcome.lines or ["make fails"])[0]


def build(job: Job, level: str) -> list[str]:
    """Builds `main` with the course's own Makefile, and returns the student's source files."""
    folder = job.scratch / SUBMISSION
    for path in [*(folder / name for name in ("main", "main.d", "Makefile", "course.h")),
                 *folder.glob("*.glsb")]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    for name in ("Makefile", "course.h"):
        shutil.copyfile(COMMON / name, folder / name)
    # With no built-in rules, make has no way to remake a file from a stray one.
    outcome = run_blind(job, "make", "-srf", "Makefile", f"LEVEL={level}",
                        "CFLAGS=-w -MMD -MF main.d")
    if outcome.status != 0:
        raise Wrong(f"it does not build for {level}: {build_error(outcome)}")
    rule = (folder / "main.d").read_text(errors="surrogateescape").replace("\\\n", " ")
    sources = []
    for word in re.findall(r"(?:\\ |\S)+", rule)[1:]:
        name = word.replace("\\ ", " ")
        path = (folder / name).resolve()
        if path.is_relative_to(folder):
            sources.append(f"./{name}")
        elif path.parent.name not in ("GLSC2", "KHR", "EGL"):  # from pkg-config's -I
            raise Wrong(f"it includes {name}, which is outside its folder")
    return sources


def require_no_look_ups(job: Job) -> None:
    """A capture shows the ES calls under the SC layer, so only the linker can hold a program to SC."""
    for line in job.run("nm", "--dynamic", "--undefined-only", "main", folder=SUBMISSION).lines:
        if (name := line.split()[-1].partition("@")[0]) in LOOK_UPS:
            raise Wrong(f"it calls {name}, which can fetch calls that SC 2.0 lacks")


def capture(job: Job, x: Table) -> None:
    file = job.scratch / "input.bin"
    file.write_bytes(array.array("f", [value for row in x for value in row]).tobytes())
    # The job's own limit comes first.
    outcome = run_blind(job, "glstep", "capture", "-o", f"../{CAPTURE}", "--seconds",
                        str(int(job.limits.seconds) + 10), "--", "./main", str(file))
    if outcome.status != 0:
        # The program's own output comes first. glstep indents the details of its last message.
        starts = [at for at, line in enumerate(outcome.lines) if not line.startswith((" ", "note:"))]
        raise Wrong("its run cannot be captured: " + " ".join(outcome.lines[max(starts, default=0):]))
    if status := re.search(r"exit_status: (\d+)", (job.scratch / CAPTURE / "capture.yaml").read_text()):
        raise Wrong(f"it ends with status {status[1]}")


def require_ported(job: Job, level: str, steps: list[str]) -> None:
    """Excuses two things that the capture of a right program has.

    One is a hazard: GL gives no place to an attribute that the fragment shader does not need, so the
    program cannot supply it. The other is a step's tidying, which it reports after its real work:
    it would drop idle state, or rename attribute 0, which desktop GL also takes for the position.
    """
    objection = check_port(job, CAPTURE, level, steps)
    if not objection:
        return
    idle = 0
    for step, work in re.findall(r"'(\w+)' still has work.*\n *(.*)", objection.reason):
        if not re.search(": lost |: attributes got names", work):
            raise Wrong(f"'{step}' is not finished. The step would report: {work}")
        idle += 1
    faults = [kind for kind in objection.kinds if kind != "hazard"]
    if not objection.kinds or faults != ["demand"] * idle:
        raise Wrong(objection.reason)


@dataclass(frozen=True)
class Lane:
    """Where each texel of an upload or read-back has one number: in a float, or in two bytes."""

    data: arrays.Array
    first: int
    stride: int

    def get(self) -> list[float]:
        values = self.data.values
        if values.typecode == "f":
            return list(values[self.first::self.stride])
        return [int.from_bytes(values[at:at + 2], "little", signed=True) / UNITS
                for at in range(self.first, len(values), self.stride)]

    def set(self, numbers: list[float]) -> None:
        values = self.data.values
        for at, number in zip(range(self.first, len(values), self.stride), numbers):
            if values.typecode == "f":
                values[at] = number
            else:
                values[at], values[at + 1] = round(number * UNITS).to_bytes(2, "little", signed=True)


def lanes(data: arrays.Array, is_packed: bool) -> list[Lane]:
    stride, rest = divmod(len(data.values), COUNT)
    if rest or not 1 <= stride <= 4 or data.values.typecode != ("B" if is_packed else "f"):
        return []
    firsts = range(0, stride - 1, 2) if is_packed else range(stride)
    return [Lane(data, first, stride) for first in firsts]


def exchange_input(job: Job, old: Table, new: Table, is_packed: bool) -> dict[str, str]:
    """Writes each upload that holds `old` with `new` in its place. Returns the files by input."""
    old_numbers, new_numbers = ([value for row in table for value in row] for table in (old, new))
    files = {}
    for path in (job.scratch / CAPTURE).glob("input*.npy"):
        data = arrays.load(path)
        for lane in lanes(data, is_packed):
            if lane.get() == old_numbers:
                lane.set(new_numbers)
                data.save(job.scratch / path.name)
                files[path.stem] = path.name
    return files


def judge(job: Job, exercise: Exercise) -> None:
    steps = exercise.steps_so_far()
    lint(job, SUBMISSION, build(job, exercise.level), steps)
    if exercise.level == "glsc2":
        require_no_look_ups(job)
    x, other = weave_input(), weave_input()
    capture(job, x)
    require_ported(job, exercise.level, steps)
    lint_shaders(job, CAPTURE, steps)

    is_packed = "pack" in steps
    form = f"fixed16 with a scale of 1/{UNITS}" if is_packed else "floats"

    def compare(data: arrays.Array, given: Table) -> str | None:
        found = lanes(data, is_packed)
        if not found:
            return f"it is not {WIDTH} by {HEIGHT} texels of {form}"
        # Every right value is a whole number of 64ths.
        return difference(found[0].get(), weave(given), 1 / UNITS if is_packed else 1e-4)

    reads = {int(match[1]): path for path in (job.scratch / CAPTURE).iterdir()
             if (match := re.fullmatch(r"output(\d+)\.golden\.npy", path.name))}
    if not reads:
        raise Wrong("it reads nothing back")
    if words := compare(arrays.load(reads[max(reads)]), x):
        raise Wrong(f"its last read-back is wrong: {words}")

    # What the CPU worked out stays as it was in the replay, and only the draws follow the input.
    files = exchange_input(job, x, other, is_packed)
    if not files:
        raise Wrong(f"its result does not come from drawing the input: it must upload the input "
                    f"unchanged, as {form}")
    if compare(replay(job, CAPTURE, exercise.level, files, f"output{max(reads)}"), other):
        raise Wrong("its result does not come from drawing the input: with another input in its "
                    "upload, the same draws go wrong")
