"""Holds a level's GL calls and enums against gl.xml: its version's core, and the extensions that
docs/levels.md lists for it. Usage: GL_XML SOURCE_DIR LEVEL SYMBOLS SOURCE..."""
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

VERSIONS = {"gl13": ("gl", 1.3), "gl20": ("gl", 2.0), "gles2": ("gles2", 2.0), "glsc2": ("glsc2", 2.0),
            "gles31": ("gles2", 3.1)}

registry = ElementTree.parse(sys.argv[1]).getroot()
level = sys.argv[3]
api, version = VERSIONS[level]
rows = re.findall(r"^\| `(\w+_\w+)` \| ([^|]*) \|", Path(sys.argv[2], "docs/levels.md").read_text(), re.M)
listed = {"GL_" + name for name, levels in rows if level in levels}

parts = [f for f in registry.iterfind(f"feature[@api='{api}']") if float(f.get("number")) <= version]
parts += [e for e in registry.findall("extensions/extension") + registry.findall("feature") if e.get("name") in listed]
allowed = {item.get("name") for part in parts for item in part.iterfind("require/*")}
known = {command.findtext("proto/name") for command in registry.find("commands")}
known |= {enum.get("name") for enum in registry.iterfind("enums/enum")}

text = Path(sys.argv[4]).read_text().replace("__glew", "gl")
for source in sys.argv[5:]:
    text += re.sub(r"/\*.*?\*/", "", Path(source).read_text(), flags=re.S)
used = set(re.findall(r"\w+", text)) & known - {e.get("name") for e in parts}

assert len(used) > 15, f"{level}: only {sorted(used)} were found"
assert used <= allowed, f"{level} goes beyond its API: {sorted(used - allowed)}"
