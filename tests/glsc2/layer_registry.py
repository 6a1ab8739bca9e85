"""Holds the SC layer's headers and exports against gl.xml. Usage: GL_XML HEADER EXPORTS EXT"""
import re
import sys
from xml.etree import ElementTree

registry = ElementTree.parse(sys.argv[1]).getroot()
header = open(sys.argv[2]).read().replace("\\\n", "")
feature = registry.find("feature[@api='glsc2']")
commands = {command.findtext("proto/name"): command for command in registry.find("commands")}
values = {enum.get("name"): enum.get("value") for enum in registry.iterfind("enums/enum")}


def squeeze(text):
    return re.sub(r"\s", "", text)


def prototype(command):
    parameters = ",".join("".join(part.itertext()) for part in command.findall("param"))
    return squeeze("".join(command.find("proto").itertext()) + f"({parameters or 'void'})")


def same(what, found, due):
    assert found == due, f"{what}: extra {sorted(found - due)}, missing {sorted(due - found)}"


names = {command.get("name") for command in feature.iter("command")}
assert len(names) == 111
same("exports", set(open(sys.argv[3]).read().split()), names)
same("prototypes", {squeeze(text) for text in re.findall(r"^GL_APICALL ([^;]*);", header, re.M)},
     {prototype(commands[name]) for name in names})
same("enums", {(name, int(value, 0)) for name, value in re.findall(r"#define (\w+) (\d\w*)", header)},
     {(enum.get("name"), int(values[enum.get("name")], 0)) for enum in feature.iter("enum")}
     | {(feature.get("name"), 1)})

# The installed registry may be older than glsc2ext.h, which may then hold more.
defined = {(name, int(value, 0)) for name, value in re.findall(r"#define (\w+) (\d\w*)", open(sys.argv[4]).read())}
for extension in registry.iterfind("extensions/extension"):
    if "glsc2" in extension.get("supported").split("|"):
        due = {(enum.get("name"), int(values[enum.get("name")], 0)) for enum in extension.iter("enum")}
        due.add((extension.get("name"), 1))
        same(extension.get("name"), defined & due, due)
