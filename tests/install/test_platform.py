"""Each package on each machine: it installs, generates an ID, and answers the golden cases.

These use no shell, so that they also run on Windows.
"""

import json
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import golden
import npm
import pytest
from consumer import DIST, ROOT, VERSION

from scripts.dist import binaries, pack_c, pack_jvm, toolchain

pytestmark = pytest.mark.slow
RUNNERS = ROOT / "tests/golden/runners"


@pytest.fixture
def user(user, machine):
    return machine.prepare(user)


def assert_golden(user, command, *capabilities):
    def run(cases):
        lines = [json.dumps({"op": case["op"], "args": case["args"]}) + "\n" for case in cases]
        return [json.loads(line) for line in user.run(command, "".join(lines)).split("\n")]

    def can_run(case):
        return set(case.get("requires", ())) <= {"native", *capabilities}

    counts = golden.check(SimpleNamespace(name="It", run=run, can_run=can_run), list(golden.load()))
    assert counts["generate"] and not counts["failed"]


@pytest.mark.on("this", "musl", "arm64", "wine")
def test_python(user, machine):
    python = machine.install_wheel(user)
    user.add("python")
    user.assert_works(user.run([*python, "app.py"]))
    assert VERSION in user.run([*python, "-m", "flakeline", "--version"])
    shutil.copy(RUNNERS / "python/runner.py", user.folder)
    assert_golden(user, [*python, "runner.py"], "dynamic")


def npm_install(user, *arguments):
    user.add("node")
    quiet = ["--no-audit", "--no-update-notifier", "--cache=.npm-cache"]
    user.run([shutil.which("npm"), "install", *quiet, *arguments])


def test_node_from_a_file(user, machine):
    npm_install(user, DIST / f"flakeline-{VERSION}.tgz")
    user.assert_works(user.run(machine.command("node", "app.mjs")))
    shutil.copytree(RUNNERS / "js", user.folder / "golden")
    assert_golden(user, machine.command("node", "golden/main.mjs", "napi"), "dynamic")


def test_a_registry_sends_node_one_addon(user, machine):
    target = machine.platform
    pretend = [f"--os={target.node_os}", f"--cpu={target.node_cpu}"] if machine.emulator else []
    pretend += ["--libc=musl"] * (target.system == "musl")
    with npm.registry() as (url, sent):
        npm_install(user, f"--registry={url}", "--noproxy=127.0.0.1", *pretend, "flakeline")
    assert sorted(sent) == [f"flakeline-{VERSION}.tgz", f"flakeline-{target.node}-{VERSION}.tgz"]
    user.assert_works(user.run(machine.command("node", "app.cjs")))


@pytest.mark.on("this", "arm64", "wine")
def test_java(user, machine):
    # The pinned JDK brings its own certificates, which lack those that the system has added.
    cacerts = Path("/etc/ssl/certs/java/cacerts")
    trust = [f"-Djavax.net.ssl.trustStore={cacerts}"] if cacerts.exists() else []
    # Maven writes to the project's own repository, and only reads the machine's.
    own, shared = user.folder / ".m2", Path.home() / ".m2/repository"
    repositories = [f"-Dmaven.repo.local={own}", f"-Dmaven.repo.local.tail={shared}"]
    mvn = [shutil.which("mvn"), "--quiet", "--batch-mode", *trust, *repositories]
    jar = DIST / f"flakeline-{VERSION}.jar"
    user.run(
        [*mvn, "install:install-file", f"-Dfile={jar}", f"-DpomFile={jar.with_suffix('.pom')}"]
    )
    user.add("maven")
    shutil.copytree(RUNNERS / "jvm", user.folder / "src/main/java", dirs_exist_ok=True)
    user.run([*mvn, "compile", "dependency:copy-dependencies", "-DoutputDirectory=lib"])
    assert (user.folder / "lib" / jar.name).read_bytes() == jar.read_bytes()
    path = (";" if machine.platform.system == "windows" else ":").join(["target/classes", "lib/*"])
    java = machine.command("java", "-XX:TieredStopAtLevel=1", "-Djna.tmpdir=jna", "-cp", path)
    user.assert_works(user.run([*java, "App"]))
    assert_golden(user, [*java, "Runner"])


@pytest.mark.on("musl", "arm64_musl")
def test_musl_loads_the_library_for_java(user, machine):
    """Neither Debian nor conda-forge has a Java for musl."""
    user.add("musl")
    user.run([machine.cc, "-dynamic", "load.c", "-o", "load"])
    with zipfile.ZipFile(DIST / f"flakeline-{VERSION}.jar") as jar:
        library = jar.extract(pack_jvm.resource(machine.platform), user.folder)
    assert user.run(machine.command("./load", library, binaries.ENTRIES["jvm"])) == "found"


@pytest.fixture
def go(user, machine):
    """Builds a Go package of the user's project, and returns the command that runs it."""
    target, module = machine.platform, "github.com/flakeline/flakeline"
    user.env |= {"GOOS": target.go_os, "GOARCH": target.go_arch, "CC": machine.cc}
    user.env |= {"CGO_ENABLED": "1", "GOPROXY": "off"}
    user.add("go")
    shutil.copytree(RUNNERS / "go", user.folder / "golden/runners/go")
    user.run(["go", "mod", "init", f"{module}/tests"])
    replace = (
        f"-replace={module}/packages/go=./{user.unpack(f'flakeline-go-{VERSION}.tar.gz').name}"
    )
    user.run(["go", "mod", "edit", f"-require={module}/packages/go@v{VERSION}", replace])

    def build(package, *options):
        user.run(["go", "build", "-o", "app.exe", *options, package])
        return machine.command(user.folder / "app.exe")

    return build


def test_go(user, go):
    user.assert_works(user.run(go(".")))
    assert_golden(user, go("./golden/runners/go"))


def test_c(user, machine):
    """The C tests are written for Linux, so other systems get only the small program."""
    target = machine.platform
    prefix = user.unpack(f"flakeline-c-{VERSION}-{target.triple}.tar.gz")
    shared = [f"-L{prefix}/lib", "-lflakeline"]
    if target.system == "windows":
        shutil.copy(prefix / "bin/flakeline.dll", user.folder)
    else:
        shared.append(f"-Wl,-rpath,{prefix}/lib")
    static = [prefix / "lib/libflakeline.a", *pack_c.system_libraries(target).split()]
    static += machine.env.get("CGO_LDFLAGS", "").split()
    user.add("c")
    cc = [machine.cc, "-std=c99", f"-I{prefix}/include", "-o", "app.exe"]
    for libraries in (shared, static):
        user.run([*cc, "app.c", *libraries])
        user.assert_works(user.run(machine.command(user.folder / "app.exe")))
        if target.go_os == "linux":
            user.run([*cc, "-pthread", *ROOT.glob("bindings/c/tests/api*.c"), *libraries])
            user.run(machine.command(user.folder / "app.exe"))


@pytest.mark.on("arm64")
def test_the_core_passes_its_own_tests_with_neon(user, machine):
    target = machine.platform
    user.env |= toolchain.cargo_environment(target)
    user.env[toolchain.cargo_variable(target, "runner")] = machine.emulator[0]
    options = [f"--manifest-path={ROOT}/core/Cargo.toml", *toolchain.cargo_options(target)]
    user.run(["cargo", "test", "--locked", "--tests", *options])
