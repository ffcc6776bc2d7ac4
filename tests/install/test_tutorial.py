import sys

import npm
import pytest
import tutorial
from test_python import GIT_URL, WHEEL


def assert_tutorial_runs(user, wheel, package):
    user.run(f"'{sys.executable}' -m venv venv && venv/bin/pip install --no-cache-dir {wheel}")
    user.run("npm init --yes")
    npm.install(user, source=package)
    user.prefer(user.folder / "venv/bin")
    tutorial.follow(user.folder, user.env)


def test_tutorial_runs_on_the_packages_in_dist(user):
    assert_tutorial_runs(user, WHEEL, npm.TARBALL)


@pytest.mark.slow
def test_tutorial_runs_on_packages_from_git_urls(user, cargo):
    assert_tutorial_runs(user, GIT_URL, npm.GIT_URL)
