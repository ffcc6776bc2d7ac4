import sys

import pytest
from tools import conda

WHEEL = '--no-index --only-binary :all: --find-links "$DIST" flakeline'
SDIST = '"$DIST/flakeline-$V.tar.gz"'
GIT_URL = '"git+file://$CHECKOUT"'
# The oldest and the newest that the package claims.
CLAIMED = ["3.11", "3.15"]


def assert_installs(user, python, source):
    user.add("python")
    user.run(f"'{python}' -m venv venv")
    user.run(f"venv/bin/pip install --no-cache-dir {source}")
    user.assert_works(user.run("venv/bin/python -W error app.py"))
    user.assert_command_works("venv/bin/flakeline")
    (package,) = user.folder.glob("venv/lib/*/site-packages/flakeline")
    assert (package / "py.typed").exists() and (package / "_native.pyi").exists()


@pytest.fixture(params=CLAIMED)
def python(request, user):
    python = conda(f"python-{request.param}", f"python={request.param}", "pip") / "bin/python"
    assert user.run(f"'{python}' --version").startswith(f"Python {request.param}.")
    return python


def test_wheel_installs_on_the_pinned_python_with_no_compiler(user):
    user.keep_on_path()
    assert_installs(user, sys.executable, WHEEL)


@pytest.mark.slow
def test_wheel_installs(user, python):
    assert_installs(user, python, WHEEL)


@pytest.mark.slow
def test_sdist_builds(user, python, cargo):
    assert_installs(user, python, SDIST)


@pytest.mark.slow
def test_git_url_builds(user, python, cargo):
    assert_installs(user, python, GIT_URL)
