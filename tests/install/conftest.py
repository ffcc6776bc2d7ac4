"""The packages as a user gets them: installed from FLAKELINE_DIST or a git URL."""

import importlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from consumer import ROOT, Consumer

sys.path += [str(ROOT / folder) for folder in (".", "tests/harness", "tests/docs")]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")
    parser.addoption("--machines", default="this", help="names in machines.py, split by commas")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: compiles much, or installs more tools")
    config.addinivalue_line("markers", "on(*machines): the only machines that can run the test")


def pytest_generate_tests(metafunc):
    if "machine" in metafunc.fixturenames:
        names = metafunc.config.getoption("machines").split(",")
        metafunc.parametrize("machine", names, indirect=True, scope="session")


def pytest_collection_modifyitems(config, items):
    def left_out(item):
        if config.getoption("quick") and item.get_closest_marker("slow"):
            return True
        on = item.get_closest_marker("on")
        return on and item.callspec.params["machine"] not in on.args

    config.hook.pytest_deselected(items=[item for item in items if left_out(item)])
    items[:] = [item for item in items if not left_out(item)]


@pytest.fixture
def user():
    with tempfile.TemporaryDirectory(prefix="consumer-") as folder:
        yield Consumer(Path(folder))


@pytest.fixture(scope="session")
def machine(request):
    return getattr(importlib.import_module("machines"), request.param)()


@pytest.fixture
def cargo(user):
    """Lets builds from source share their compiled dependencies, and nothing of Flakeline's."""
    shared = ROOT / "target/install"
    home, target = shared / "cargo-home", shared / "cargo-target"
    # Cargo judges by modification times, so it would take an unpacked sdist for already built.
    for stale in [*target.glob("**/.fingerprint/flakeline-*"), *home.glob("git")]:
        shutil.rmtree(stale)
    home.mkdir(parents=True, exist_ok=True)
    # The machine's settings may name a mirror.
    settings = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"), "config.toml")
    (home / settings.name).unlink(missing_ok=True)
    (home / settings.name).symlink_to(settings)
    user.env |= {"CARGO_HOME": str(home), "CARGO_TARGET_DIR": str(target)}
    # The question is whether the sources are complete, and optimising would take most of the time.
    user.env["CARGO_PROFILE_RELEASE_OPT_LEVEL"] = "0"
