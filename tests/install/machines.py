"""Where a package's programs run: on this machine, or on one that Linux x86-64 can imitate."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path

from consumer import DIST, HERE, ROOT
from tools import conda, debian, debian_13, debian_arm64, musl_node, musl_python

from scripts.dist import toolchain
from scripts.dist.platforms import Platform


@dataclass
class Machine:
    platform: Platform
    cc: str
    # The commands that run its `python`, `node` and `java`.
    programs: dict = field(default_factory=dict)
    # What goes before one of its programs on a command line.
    emulator: tuple = ()
    env: dict = field(default_factory=dict)
    # Its folder for users' state, if the environment cannot move that.
    state: Path | None = None

    def prepare(self, user):
        user.env |= self.env
        if self.state:
            shutil.rmtree(self.state / "flakeline", ignore_errors=True)
            (user.folder / "state").symlink_to(self.state)
        return user

    def command(self, program, *arguments):
        return [*self.programs.get(program, [*self.emulator, program]), *arguments]

    def install_wheel(self, user):
        """Has the machine's own pip choose a wheel. Returns the command that runs Python."""
        source = ["--no-index", "--only-binary=:all:", "--find-links", self.file_url(DIST)]
        python = self.command("python")
        if not self.emulator:
            # The tests' own environment has no pip, and may have another Flakeline.
            user.run([*python, "-m", "venv", "venv"])
            python = [user.folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"]
        user.run([*python, "-m", "pip", "install", "--target=.", *source, "flakeline"])
        return python

    def file_url(self, path):
        is_wine = self.emulator[:1] == ("wine",)
        return path.as_uri().replace("file://", "file:///Z:") if is_wine else path.as_uri()


def this():
    arch = "aarch64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"
    linux = "musl" if "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "") else "glibc"
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, linux)
    programs = {"python": [sys.executable], "node": ["node"], "java": ["java"]}
    return Machine(Platform(arch, system), "gcc" if system == "windows" else "cc", programs)


def imitated(arch, system, **parts):
    toolchain.install()
    machine = Machine(
        Platform(arch, system), str(toolchain.compiler(Platform(arch, system))), **parts
    )
    if system == "musl":
        # gcc links its unwinder by itself, and Zig has to be asked.
        machine.env["CGO_LDFLAGS"] = "-lunwind"
    return machine


def musl():
    debian("musl")
    # This Node needs musl 1.2.4, and Debian 12 has 1.2.3.
    loader = debian_13("amd64", "musl") / "lib/ld-musl-x86_64.so.1"
    programs = {"python": [musl_python()], "node": [loader, musl_node("x86_64")]}
    return imitated("x86_64", "musl", programs=programs)


def qemu():
    debian("qemu-user")
    # The variable keeps the C tests from forking, which qemu-user cannot do beside threads.
    env = {"QEMU_LD_PREFIX": str(debian_arm64()), "FLAKELINE_TEST_EMULATED": "1"}
    # Compiling pip takes a minute here, so keep the result.
    env["PYTHONDONTWRITEBYTECODE"] = ""
    return {"emulator": ("qemu-aarch64",), "env": env}


def arm64():
    usr = debian_arm64() / "usr"
    paths = {"python": "bin/python3", "node": "bin/node", "java": "lib/jvm/default-java/bin/java"}
    programs = {name: ["qemu-aarch64", usr / path] for name, path in paths.items()}
    return imitated("aarch64", "glibc", programs=programs, **qemu())


def arm64_musl():
    programs = {"node": ["qemu-aarch64", musl_node("aarch64")]}
    return imitated("aarch64", "musl", programs=programs, **qemu())


def wine():
    debian("wine", "wine64")
    # From 3.12, pip makes a call that Wine 8 lacks.
    root = conda("windows", "python=3.11", "pip", "nodejs=22", "openjdk=17", CONDA_SUBDIR="win-64")
    prefix = ROOT / ".tools/wine"
    through_files = [HERE / "fixtures/wine/through-files", "wine"]
    programs = {
        "python": ["wine", root / "python.exe"],
        "node": [*through_files, root / "node.exe"],
        "java": [*through_files, root / "Library/lib/jvm/bin/java.exe"],
    }
    env = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # Microsoft's C library, which conda-forge's Python brings. Wine's `signal` lacks SIG_GET.
        "WINEDLLOVERRIDES": "ucrtbase=n,b",
        "WINEPATH": f"Z:{root};Z:{root}/Library/bin",
    }
    machine = imitated("x86_64", "windows", programs=programs, emulator=("wine",), env=env)
    # Windows 10 has this library, and Wine 8 does not.
    random = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not random.exists():
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | env, check=True)
        # Replaced, not overwritten: Wine's services are running, and have the old one mapped.
        (random.parent / "ucrtbase.dll").unlink()
        shutil.copy(root / "ucrtbase.dll", random.parent)
        source = HERE / "fixtures/wine/bcryptprimitives.c"
        subprocess.run([machine.cc, "-shared", source, "-ladvapi32", "-o", random], check=True)
    (machine.state,) = prefix.glob("drive_c/users/*/AppData/Local")
    return machine
