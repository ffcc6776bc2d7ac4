"""./dev starts on a machine that has only Python 3, git and a shell."""

import shutil

import pytest
from consumer import ROOT

pytestmark = pytest.mark.slow

# With -S, no installed package can be imported.
WITHOUT_PIP = """
import runpy, sys
sys.modules["ensurepip"] = None
runpy.run_path("scripts/tools.py", run_name="__main__")
"""


def test_debians_python_needs_no_pip(user):
    (user.folder / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/tools.py", user.folder / "scripts")
    user.run(["/usr/bin/python3", "-S", "-c", WITHOUT_PIP, "just"])
    assert user.run(".tools/just/bin/just --version").startswith("just 1.48")
