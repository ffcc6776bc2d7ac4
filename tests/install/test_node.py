import json
import re

import npm
import pytest
from consumer import PUBLISHED_TIME
from tools import conda


@pytest.fixture(params=["22", pytest.param("20", marks=pytest.mark.slow)])
def node(request, user):
    if request.param == "20":
        user.prefer(conda("node-20", "nodejs=20") / "bin")
    assert user.run("node --version").startswith(f"v{request.param}.")
    user.keep_on_path("node", "npm", "npx", "git", "sh", "basename", "sed", "uname")


@pytest.mark.parametrize("source", [npm.TARBALL, npm.GIT_URL], ids=["tarball", "git-url"])
def test_import_and_require_work_with_no_compiler(user, node, source):
    npm.install(user, "node", source=source)
    user.assert_works(user.run("node app.mjs"))
    user.assert_works(user.run("node app.cjs"))


def test_without_the_addon_only_generators_are_refused(user, node):
    npm.install(user, "node")
    for addon in user.folder.glob("node_modules/flakeline/dist/*.node"):
        addon.unlink()
    for program in ("app.mjs", "app.cjs"):
        done = user.attempt(f"node {program}")
        assert (done.returncode, done.stdout.strip()) == (1, PUBLISHED_TIME)
        assert "code: 'unsupported_platform'" in done.stderr
        assert "none is installed for linux-" in done.stderr


@pytest.mark.parametrize("format", ["cjs", "esm"])
def test_a_server_bundle_that_lost_the_addon_names_the_setting(user, format):
    npm.install(user, "node", "esbuild")
    bundle = f"out/app.{'mjs' if format == 'esm' else 'cjs'}"
    esbuild = f"npx --no -- esbuild app.mjs --bundle --platform=node --format={format}"
    user.run(f"{esbuild} --outfile={bundle}")
    done = user.attempt(f"node {bundle}")
    assert (done.returncode, done.stdout.strip()) == (1, PUBLISHED_TIME)
    assert re.search("^FlakelineError: .*bundled.*--external:flakeline", done.stderr, re.MULTILINE)
    user.run(f"{esbuild} --outfile={bundle} --external:flakeline")
    user.assert_works(user.run(f"node {bundle}"))


@pytest.mark.slow
def test_jest_with_jsdom_needs_no_configuration(user):
    npm.install(user, "jest")
    report = json.loads(user.run("npx --no -- jest --json"))
    assert (report["numPassedTests"], report["numFailedTests"]) == (4, 0)


def test_strict_typescript_compiles_to_both_module_systems(user, node):
    npm.install(user, "typescript")
    user.run("npx --no -- tsc")
    user.assert_works(user.run("node out/app.mjs"))
    user.assert_works(user.run("node out/app.cjs"))
    user.run("npx --no -- tsc --noEmit --module preserve --moduleResolution bundler")


@pytest.mark.slow
def test_publint_is_clean(user):
    npm.install(user, "checkers")
    assert "All good!" in user.run(f"npx --no -- publint run --strict {npm.TARBALL}")


@pytest.mark.slow
def test_arethetypeswrong_is_clean(user):
    npm.install(user, "checkers")
    assert "No problems found" in user.run(f"npx --no -- attw --no-definitely-typed {npm.TARBALL}")
