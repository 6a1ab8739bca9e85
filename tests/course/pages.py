"""Holds the course's pages against the product: their commands, diffs, excerpts and links.

Its argument is the course's folder, or any one page. It runs in the folder where the reader would
type the commands. In what a page shows, `...` is any text and blanks count as one.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:<!-- excerpt: (\S+) -->\n)?```(\w*)\n(.*?)```\n", re.S)


def fits(shown, line):
    parts = [re.escape(part) for part in " ".join(shown.split()).split("...")]
    return re.fullmatch(".*".join(parts), " ".join(line.split())) is not None


def check_command(page, command, shown):
    status = re.search(r"# exits with (\d)$", command)
    result = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, check=False)
    where = f"{page}: {command}\n{result.stdout}"
    assert result.returncode == (int(status[1]) if status else 0), f"status, in {where}"
    if command.startswith("patch "):
        # patch keeps a file's old text beside it if a hunk did not fit exactly.
        assert not list(Path("work").rglob("*.orig")), f"a diff is out of date, in {where}"
    for line in shown:
        assert any(fits(line, seen) for seen in result.stdout.splitlines()), f"no {line!r} in {where}"


def check_session(page, text):
    assert text.startswith("$ "), f"{page}: a session starts with a command"
    for entry in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, *shown = entry.splitlines()
        check_command(page, command, shown)


def check_excerpt(page, path, text):
    """Each run of lines between two `...` must stand in the file, unbroken and in order."""
    lines = Path(path).read_text().splitlines()
    start = 0
    for run in re.split(r"^ *\.\.\.\n", text, flags=re.M):
        shown = run.splitlines()
        found = [at for at in range(start, len(lines) - len(shown) + 1)
                 if all(map(fits, shown, lines[at:]))]
        assert found, f"{page}: {path} does not have\n{run}"
        start = found[0] + len(shown)


def check_page(page):
    text = page.read_text()
    for path, language, body in BLOCK.findall(text):
        if path:
            check_excerpt(page, path, body)
        elif language == "console":
            check_session(page, body)
        elif language == "diff":
            assert f"< {page}\n" in text, f"{page}: no command applies its diff"
        else:
            assert language == "diagram", f"{page}: a block of {language!r} names no source"
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), f"{page}: the link to {link} leads nowhere"


def main(course):
    lessons = sorted(course.glob("0*.md"))
    assert [page.stem for page in lessons] == sorted(p.stem for p in course.glob("solutions/weave/*"))
    for page in lessons + sorted(set(course.glob("*.md")) - set(lessons)):
        print(page, flush=True)
        check_page(page)


if __name__ == "__main__":
    given = Path(sys.argv[1])
    (main if given.is_dir() else check_page)(given)
