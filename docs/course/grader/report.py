"""The marks as a table or as CSV, and the reasons. Names and reasons are the students' text."""

import os
import re

from verdict import Mark, Verdict

LONGEST_REASON = 400


def readable(text: str, keep: str = "") -> str:
    """No control character reaches a terminal, and a byte that is not UTF-8 becomes \\xNN."""
    text = os.fsencode(text).decode(errors="backslashreplace")
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: found[0] if found[0] in keep else "?", text)


def cells(verdicts: list[Verdict]) -> list[str]:
    marks = [verdict.mark for verdict in verdicts]
    return [mark.value for mark in marks] + [str(marks.count(Mark.PASS))]


def csv_row(student: str, rest: list[str]) -> str:
    name = readable(student, keep="\n")
    # A spreadsheet takes such a cell for a formula, even in quotes. Some take the wide forms too.
    if name.lstrip().startswith(tuple("=+-@＝＋－＠")):
        name = "'" + name
    return ",".join(['"' + name.replace('"', '""') + '"', *rest])


def table_row(student: str, rest: list[str], widths: list[int]) -> str:
    return "  ".join(map(str.ljust, [readable(student), *rest], widths)).rstrip()


def reason_line(title: str, verdict: Verdict) -> str:
    reason = " ".join(verdict.reason.split())
    if len(reason) > LONGEST_REASON:
        reason = reason[:LONGEST_REASON] + "..."
    return f"{readable(title)}: {readable(reason)}"
