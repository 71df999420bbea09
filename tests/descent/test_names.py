import runpy
import subprocess
import sys

import descent
from macros.paths import ROOT


def test_type_checkers_see_the_names_that_exist():
    stub = runpy.run_path(ROOT / "descent/__init__.pyi")
    assert {name: stub[name] for name in stub["__all__"]} == {
        name: getattr(descent, name) for name in dir(descent)
    }


def test_a_chart_does_not_load_the_rest():
    code = "import sys, descent.plot; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"descent.optimizers", "descent.workbench", "matplotlib"} & {*loaded}
