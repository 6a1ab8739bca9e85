"""Usage: references.py PAGE...

Fails unless each link of the pages leads to a file and to a heading in it, and each option that
follows `glstep COMMAND` is in that command's --help.
"""

import functools
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^```.*?^```", re.S | re.M)
# A command ends at a comment, an operator, a quote, or the `--` before another program's words.
COMMAND = re.compile(r"(?<![\w/-])glstep ([a-z]+)((?: +(?!--(?: |$))[^\s`'#|&;]+)*)")


@functools.cache
def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@functools.cache
def options(command: str) -> set[str] | None:
    """None if it is no command, as in "glstep moves old programs"."""
    result = subprocess.run(["glstep", command, "--help"], capture_output=True, text=True, check=False)
    rows = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", result.stdout, re.M)
    return {"--help", *(name for row in rows for name in row)} if result.returncode == 0 else None


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\(([^)\s]+)\)", FENCED.sub("", page.read_text())):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if "://" not in link and not (target.exists() and (not anchor or anchor in anchors(target))):
            yield f"{page}: the link to {link} leads nowhere"


def unknown_options(page: Path) -> Iterator[str]:
    for command, words in COMMAND.findall(page.read_text()):
        for option in re.findall(r" (--[\w-]+|-[a-zA-Z])", words):
            if (known := options(command)) is not None and option not in known:
                yield f"{page}: glstep {command} has no {option}"


if __name__ == "__main__":
    pages = [Path(name) for name in sys.argv[1:]]
    sys.exit("\n".join(fault for page in pages for fault in (*broken_links(page), *unknown_options(page))) or None)
