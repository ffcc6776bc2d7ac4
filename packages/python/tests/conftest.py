import subprocess
import sys
from textwrap import dedent

import pytest
from gil_only import Missing


@pytest.fixture(autouse=True)
def no_named_store(monkeypatch):
    monkeypatch.delenv("FLAKELINE_STORE", raising=False)


@pytest.fixture(autouse=True)
def no_missing_library(request):
    cases = request.node.callspec.params if hasattr(request.node, "callspec") else {}
    if any(isinstance(value, Missing) for value in cases.values()):
        pytest.skip("this library needs the GIL")


@pytest.fixture
def store(tmp_path):
    return (tmp_path / "store").as_uri()


@pytest.fixture
def run(tmp_path, store):
    """Runs a program that has `store` and the package's names, and returns its output's words."""

    def run(*parts):
        path = tmp_path / "program.py"
        head = f"import os, signal, sys\nfrom flakeline import *\nstore = {store!r}"
        path.write_text("\n".join([head, *map(dedent, parts)]))
        command = [sys.executable, "-u", "-W", "ignore::DeprecationWarning", path]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return run
