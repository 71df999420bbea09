"""Runs notebooks cell by cell, with nothing of the course but what they fetch for themselves.

Prints, for each, what its checks said as handed out and then with the solutions in place.
"""

import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import matplotlib.pyplot as plt


def verdicts(cells):
    names, said = {"__name__": "__main__"}, []

    def run(source):
        with redirect_stdout(io.StringIO()) as output:
            exec("".join(source), names)
        plt.close("all")
        return output.getvalue().strip()

    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for before, cell in zip([None, *code], code, strict=False):
        output = run(cell["source"])
        if "check" in cell["metadata"].get("tags", []):
            run(before["metadata"]["solution"])
            said.append([output, run(cell["source"])])
    return said


if __name__ == "__main__":
    # As in Jupyter, the folder that the notebook runs in is searched for modules.
    sys.path.insert(0, "")
    results = {}
    for file in sys.argv[1:]:
        print("Running", file, file=sys.stderr)
        results[file] = verdicts(json.loads(Path(file).read_bytes())["cells"])
    print(json.dumps(results))
