"""Usage: without_goldens.py PIPELINE.yaml

Takes a pipeline's goldens and test vectors out, and leaves its parameters no other values.
"""
import sys
from pathlib import Path

import yaml

path = Path(sys.argv[1])
pipeline = yaml.load(path.read_text(), yaml.BaseLoader)
pipeline.pop("vectors", None)
for name, output in pipeline["outputs"].items():
    if isinstance(output, dict):
        output.pop("golden", None)
    else:
        pipeline["outputs"][name] = {}
parameters = pipeline.get("parameters", {})
for name, parameter in list(parameters.items()):
    if isinstance(parameter["default"], list):
        pipeline["let"] = {name: parameters.pop(name)["default"], **pipeline.get("let", {})}
    else:
        parameter["range"] = [parameter["default"]] * 2
path.write_text(yaml.dump(pipeline, sort_keys=False))
