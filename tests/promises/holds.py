"""Usage: holds.py keys|values|results|names OLD NEW

Fails unless the JSON, YAML or C file NEW holds all that OLD does. NEW may hold more.
  keys     every key, at the same place and with the same type
  values   every value, at the same place
  results  the same cases and stages of a check, each with its status, errors and tolerance
  names    every name in a header, but for those of parameters
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Leaf = tuple[tuple[str | int, ...], Any]


def leaves(node: Any, place: tuple[str | int, ...] = ()) -> Iterator[Leaf]:
    if not isinstance(node, (dict, list)):
        yield place, node
    elif not node:
        yield place, None
    else:
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, (*place, key))


def keys(document: Any) -> set[Leaf]:
    return {(tuple(key for key in place if isinstance(key, str)), type(value).__name__)
            for place, value in leaves(document)}


def values(document: Any) -> set[Leaf]:
    return set(leaves(document))


def results(report: Any) -> set[Leaf]:
    """Figures are rounded to the thousandth, so that a driver's own rounding does not count."""
    kept = {(r["case"], r["stage"]): [r["status"], r["group"], r.get("points"), r["error"]["count"],
                                      round(r["error"]["max_absolute"], 3),
                                      round(r["error"]["relative_l2"], 3),
                                      {key: f"{bound:.3g}" for key, bound in r["tolerance"].items()}]
            for r in report["results"]}
    return values({"count": len(kept), "results": kept})


def names(header: str) -> set[Leaf]:
    code = re.sub(r"/\*.*?\*/|\([^()]*\)", " ", header, flags=re.S)
    return {((), name) for name in re.findall(r"[A-Za-z_]\w*", code)}


def load(name: str) -> Any:
    text = Path(name).read_text()
    if name.endswith(".h"):
        return text
    return yaml.safe_load(text) if name.endswith(".yaml") else json.loads(text)


if __name__ == "__main__":
    view = {"keys": keys, "values": values, "results": results, "names": names}[sys.argv[1]]
    lost = view(load(sys.argv[2])) - view(load(sys.argv[3]))
    sys.exit("\n".join(sorted(f"lost: {place} {value}" for place, value in lost)) or None)
