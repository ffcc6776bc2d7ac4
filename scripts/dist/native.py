"""Compiles the native code, and lays the C library out as users link it."""

import os
import re
import shutil
import sys
from pathlib import Path

from . import toolchain
from .platforms import PLATFORMS, Platform
from .project import ROOT, TARGET, Build, copy, run

BINDINGS = ("c", "python", "node", "jvm")
PACKAGES = [f"--package=flakeline-{crate}" for crate in ("cli", *BINDINGS)]
HEADER = ROOT / "bindings/c/include/flakeline.h"


def c_functions() -> list[str]:
    declarations = re.sub(r"/\*.*?\*/|//[^\n]*", "", HEADER.read_text(), flags=re.DOTALL)
    return sorted(set(re.findall(r"\b(flakeline_\w+)\(", declarations)))


def cross_compile(platform: Platform) -> Build:
    """One cargo command for every artefact, so that the dependencies compile once."""
    options = ["--locked", "--profile=dist", *toolchain.cargo_options(platform)]
    run("cargo", "build", *options, *PACKAGES, env=toolchain.cargo_environment(platform))
    cargo = toolchain.CROSS_TARGET / platform.triple / "dist"
    build = Build(platform, cargo, cargo / "c")
    assemble_c(build)
    return build


def assemble_c(build: Build) -> None:
    shutil.rmtree(build.c, ignore_errors=True)
    if build.platform.system in ("glibc", "musl"):
        binutils = {"BINUTILS_PREFIX": toolchain.binutils(build.platform)}
        run(ROOT / "bindings/c/assemble.sh", build.cargo, build.c, env=binutils)
        return
    copy(HEADER, build.c / "include" / HEADER.name)
    copy(build.cargo / "libflakeline_c.a", build.c / "lib/libflakeline.a")
    if build.platform.system == "macos":
        copy(build.library("c"), build.c / "lib/libflakeline.dylib")
    else:
        copy(build.library("c"), build.c / "bin/flakeline.dll")
        # The import library, in the form that both MSVC and MinGW read.
        exports = build.c / "flakeline.def"
        exports.write_text("\n".join(["LIBRARY flakeline.dll", "EXPORTS", *c_functions(), ""]))
        imports = build.c / "lib/flakeline.lib"
        run(toolchain.ZIG, "dlltool", "-m", "i386:x86-64", "-d", exports, "-l", imports)
        copy(imports, build.c / "lib/libflakeline.dll.a")


def already_compiled() -> Build:
    """What `./dev build` left behind."""
    system = os.uname()
    for platform in PLATFORMS:
        if (system.sysname, system.machine, "glibc") == ("Linux", *platform):
            build = Build(platform, TARGET / "release", TARGET / "c")
            paths: list[Path] = [build.c, build.command, *map(build.library, BINDINGS)]
            for path in paths:
                if not path.exists():
                    sys.exit(f"{path} is missing: run ./dev build")
            return build
    sys.exit(f"Packages are made on Linux x86-64 or aarch64, not {system.sysname} {system.machine}")
