"""Judges a pipeline: one that was handed in, or the capture of a program.

No golden is ever written to a file. glstep runs the pipeline, and the grader compares.
"""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

import arrays
from exercises import Exercise, Numbers, Table
from limits import Job, Outcome
from verdict import Wrong

SUBMISSION = "submission"  # the copy, in a job's scratch folder
RELATIVE_L2 = 2e-6  # a few roundings of a float


@dataclass(frozen=True)
class Objection:
    """From the JSON report of `glstep check`."""

    kinds: list[str]  # one for each fault
    reason: str


def complaint(outcome: Outcome) -> str:
    """glstep states the cause first."""
    return outcome.lines[0] if outcome.lines else f"glstep ends with status {outcome.status}"


def check_port(job: Job, folder: str, level: str, steps: list[str]) -> Objection | None:
    """The pipeline must run at the level as it is, and leave the steps nothing to do."""
    case = {"name": "port", "pipeline": folder, "demand": {"level": level, "done": steps}}
    (job.scratch / "cases.yaml").write_text(json.dumps({"version": 1, "cases": [case]}))
    # Only this case file is named, so no command in a student's own is run.
    outcome = job.run("glstep", "check", "cases.yaml", "--jobs", "1", "--json", "report.json")
    if outcome.status == 0:
        return None
    report = job.scratch / "report.json"
    results = json.loads(report.read_text())["results"] if report.exists() else []
    if not results or not results[0].get("reason"):
        raise Wrong(complaint(outcome))
    return Objection([fault["kind"] for fault in results[0].get("faults", [])], results[0]["reason"])


def lint(job: Job, folder: str, files: list[str], steps: list[str]) -> None:
    """Finds also what a run would not reach. The files' names begin with `./`."""
    outcome = job.run("glstep", "lint", "--level", "glsc2", "--sarif", "../lint.json", *files,
                      folder=folder)
    if outcome.status not in (0, 1):
        raise Wrong(complaint(outcome))
    for finding in json.loads((job.scratch / "lint.json").read_text())["runs"][0]["results"]:
        if finding["ruleId"] in steps:
            place = finding["locations"][0]["physicalLocation"]
            file = unquote(place["artifactLocation"]["uri"]).removeprefix("./")
            words = finding["message"]["text"].removeprefix("At glsc2, ")
            raise Wrong(f"'{finding['ruleId']}' is not finished: "
                        f"{file}:{place['region']['startLine']}: {words}")


def lint_shaders(job: Job, folder: str, steps: list[str]) -> None:
    """A desktop driver takes loops that ES does not promise, and `essl` leaves GLSL ES alone."""
    text = re.sub(r"#.*", "", (job.scratch / folder / "pipeline.yaml").read_text(errors="replace"))
    names = sorted(set(re.findall(r"\w[\w./-]*\.(?:frag|vert|glsl|fsh|vsh|fs|vs)\b", text)))
    files = [f"./{name}" for name in names if (job.scratch / folder / name).is_file()]
    if "essl" in steps and files:
        lint(job, folder, files, ["essl"])


def replay(job: Job, folder: str, level: str, inputs: dict[str, str], output: str) -> arrays.Array:
    path = job.scratch / "out" / f"{output}.npy"
    path.unlink(missing_ok=True)
    options = [f"--input={name}={file}" for name, file in inputs.items()]
    outcome = job.run("glstep", "run", folder, "--level", level, "-o", "out", *options)
    # With status 1 it has run in spite of a hazard, which check_port() has reported.
    if outcome.status in (0, 1) and path.exists():
        return arrays.load(path)
    raise Wrong(complaint(outcome) if outcome.status else f"it has no output '{output}'")


def difference(got: Sequence[float], want: Table, allowed: float) -> str | None:
    """Words for the first value that is off by more than `allowed`."""
    width, flat = len(want[0]), [value for row in want for value in row]
    if len(got) != len(flat):
        return f"it has {len(got)} values, not {len(flat)}"
    wrong = [i for i, value in enumerate(flat) if not abs(got[i] - value) <= allowed]
    if not wrong:
        return None
    first = wrong[0]
    return (f"{len(wrong)} of {len(flat)} values differ, and ({first % width}, {first // width}) "
            f"is {got[first]:.8g}, not {flat[first]:.8g}")


def judge(job: Job, exercise: Exercise) -> None:
    steps = [exercise.step] if exercise.step else []
    if objection := check_port(job, SUBMISSION, exercise.level, steps):
        raise Wrong(objection.reason)
    lint_shaders(job, SUBMISSION, steps)
    for x in exercise.numbers.inputs():
        (job.scratch / "x.txt").write_text("".join(" ".join(map(repr, row)) + "\n" for row in x))
        got = replay(job, SUBMISSION, exercise.level, {"x": "x.txt"}, "y")
        want = [[exercise.formula(row, i) for i in range(len(row))] for row in x]
        size = 0 if exercise.numbers is Numbers.BYTES else math.hypot(*want[0], *want[1])
        if words := difference(got.values, want, RELATIVE_L2 * size):
            raise Wrong(f"on a fresh input, its draws give a wrong 'y': {words}")
