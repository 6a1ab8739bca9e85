"""Grades CLASS/STUDENT/EXERCISE, and prints a row for each student and a reason for each failure.

A submission in C is compiled and run WITH YOUR RIGHTS. The course and the class are hidden from it,
but it can read all else, and change and send whatever you can. Grade a class in a container,
or under an account that holds nothing else."""

import argparse
import functools
import os
import signal
import sys
import tempfile
from enum import Enum
from pathlib import Path

import folders
import hiding
import machine
import pipelines
import programs
import report
from exercises import EXERCISES, Exercise
from limits import Job, Limits
from verdict import Mark, Unable, Verdict, Wrong


class Form(Enum):
    """The file that marks a submission. A folder with both is taken as the first."""

    PIPELINE = "pipeline.yaml"
    C = "main.c"


@functools.cache
def start_on_c() -> None:
    machine.require_tools("make", "cc", "nm", "pkg-config")
    print("grade: submissions in C run with your rights", file=sys.stderr)
    if not hiding.is_possible():
        print("grade: with no Landlock here, they can read the solutions and each other",
              file=sys.stderr)


def grade(folder: Path, exercise: Exercise, forms: list[Form], limits: Limits) -> Verdict:
    form = next((form for form in forms if os.path.exists(folder / form.value)), None)
    if folder.is_symlink():
        return Verdict(Mark.MISSING, "it is a link")
    if not form:
        if not os.path.exists(folder):
            return Verdict(Mark.MISSING)
        return Verdict(Mark.MISSING, "it has no " + " or ".join(form.value for form in forms))
    if form is Form.C:
        start_on_c()
    notes: list[str] = []
    with tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        try:
            notes = folders.copy_submission(folder, scratch / pipelines.SUBMISSION)
            (programs if form is Form.C else pipelines).judge(Job(scratch, limits), exercise)
            return Verdict(Mark.PASS)
        except Wrong as error:
            reason = str(error)
        except (OSError, ValueError) as error:  # A program can spoil its scratch folder.
            reason = f"its results cannot be read: {error}"
    if form is Form.C:
        machine.require_c(exercise.level, limits.hidden)
    machine.require_level(exercise.level)
    for prefix in (f"{scratch}/", f"{pipelines.SUBMISSION}/"):
        reason = reason.replace(prefix, "")
    return Verdict(Mark.FAIL, reason + "".join(f" ({note})" for note in notes[:2]))


def grade_class(students: list[Path], exercises: list[Exercise], forms: list[Form], limits: Limits,
                is_csv: bool) -> None:
    titles = [exercise.name for exercise in exercises] + ["passed"]
    names = ["student"] + [report.readable(student.name) for student in students]
    widths = [max(map(len, names)), *map(len, titles)]

    def print_row(name: str, cells: list[str]) -> None:
        print(report.csv_row(name, cells) if is_csv else report.table_row(name, cells, widths),
              flush=True)

    print_row("student", titles)
    reasons = []
    for student in students:
        verdicts = [grade(student / exercise.name, exercise, forms, limits) for exercise in exercises]
        print_row(student.name, report.cells(verdicts))
        reasons += [report.reason_line(f"{student.name}/{exercise.name}", verdict)
                    for exercise, verdict in zip(exercises, verdicts) if verdict.reason]
    for line in reasons:
        print(line, file=sys.stderr)


def grade_one(folder: Path, exercises: list[Exercise], forms: list[Form], limits: Limits) -> bool:
    verdicts = [grade(folder.resolve(), exercise, forms, limits) for exercise in exercises]
    for exercise, verdict in zip(exercises, verdicts):
        title = f"{verdict.mark.value} {exercise.name}"
        print(report.reason_line(title, verdict) if verdict.reason else title)
    return all(verdict.mark is Mark.PASS for verdict in verdicts)


def answers(class_folder: Path | None) -> tuple[Path, ...]:
    """The course has the solutions and the formulas. So do a source tree's tests and history."""
    course = Path(__file__).resolve().parent.parent
    top = course.parent.parent
    places = [course, top / "tests" / "course", top / ".git", class_folder]
    return tuple(place for place in places if place and place.exists())


def positive(text: str) -> int:
    if not 0 < int(text) <= 1_000_000:
        raise ValueError(text)
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="grade", usage="grade [OPTION]... CLASS [EXERCISE...]", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("folder", metavar="CLASS", type=Path, help="a folder of students' folders")
    parser.add_argument("names", metavar="EXERCISE", nargs="*", default=[], help="default: all")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--csv", action="store_true", help="write CSV, for a gradebook")
    output.add_argument("--one", action="store_true",
                        help="the folder is one submission; exit with 1 unless it passes")
    parser.add_argument("--form", choices=[form.name.lower() for form in Form],
                        help="take only this form; 'pipeline' runs no student's program")
    parser.add_argument("--seconds", metavar="N", type=positive, default=Limits.seconds,
                        help="a submission's time, with its build (default %(default)s)")
    parser.add_argument("--memory", metavar="MIB", type=positive, default=Limits.mib,
                        help="a submission's memory, with glstep's (default %(default)s)")
    return parser


def main() -> int:
    parser = make_parser()
    options = parser.parse_intermixed_args()
    if not os.path.isdir(options.folder) or not os.access(options.folder, os.R_OK | os.X_OK):
        parser.error(f"{options.folder} is no folder that can be read")
    known = {exercise.name: exercise for exercise in EXERCISES}
    names = [name.rstrip("/") for name in options.names]
    for name in names:
        if name not in known:
            parser.error(f"there is no exercise '{name}'. There are {', '.join(known)}")
    exercises = [known[name] for name in names or known]
    forms = [Form[options.form.upper()]] if options.form else list(Form)
    limits = Limits(options.seconds, options.memory, answers(None if options.one else options.folder))
    try:
        machine.find_glstep()
        if options.one:
            return 0 if grade_one(options.folder, exercises, forms, limits) else 1
        students = folders.students(options.folder)
        if not students:
            parser.error(f"{options.folder} has no student's folder")
        grade_class(students, exercises, forms, limits, options.csv)
        return 0
    except Unable as error:
        print(f"grade: {error}", file=sys.stderr)
        return 3


if __name__ == "__main__":
    sys.stdout = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)
    # As exceptions, these end a running submission and remove its copy.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    sys.exit(main())
