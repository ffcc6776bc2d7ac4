"""Installs the cross compilers, and points cargo at them.

gcc builds for glibc and Windows, and Zig's C compiler for musl and macOS. Zig would do for glibc
too, but its unwinder cannot work with the one that glibc uses to end a Python thread.
"""

import os
import sys
from pathlib import Path

from . import apple
from .platforms import OLDEST_GLIBC, OLDEST_MACOS, PLATFORMS, Platform
from .project import ROOT, TARGET, run

RUST = "1.94.0"
GLIBC = ".".join(map(str, OLDEST_GLIBC))
CONDA_PACKAGES = [
    f"rust={RUST}",
    f"rust-src={RUST}",
    f"rust-std-aarch64-unknown-linux-gnu={RUST}",
    f"rust-std-aarch64-apple-darwin={RUST}",
    f"rust-std-x86_64-apple-darwin={RUST}",
    "gcc_impl_linux-64=14",
    "gcc_impl_linux-aarch64=14",
    "gcc_impl_win-64=14",
    f"sysroot_linux-64={GLIBC}",
    f"sysroot_linux-aarch64={GLIBC}",
    "actionlint=1.7",
]
ZIG_PACKAGE = "ziglang==0.15.2"

PREFIX = ROOT / ".tools/dist"
ZIG = ROOT / ".tools/zig/ziglang/zig"
LLVM = PREFIX / "lib/rustlib/x86_64-unknown-linux-gnu/bin"
CROSS_TARGET = TARGET / "cross"
GENERATED = CROSS_TARGET / "toolchain"
LINK = Path(__file__).with_name("link.sh")


def install() -> None:
    if (os.uname().sysname, os.uname().machine) != ("Linux", "x86_64"):
        sys.exit("A release is built on Linux x86-64.")
    run(sys.executable, ROOT / "scripts/tools.py", PREFIX.name, *CONDA_PACKAGES)
    run("uv", "pip", "install", "--quiet", "--target", ZIG.parents[1], ZIG_PACKAGE)
    # These would write the path of .tools/dist into each binary, as a place to load code from.
    for specs in PREFIX.glob("lib/gcc/*-linux-gnu/*/specs"):
        specs.unlink()

    apple.write_stubs(GENERATED / "macos", ZIG.parent / "lib/libc/darwin/libSystem.tbd")
    # napi's build script insists on these for Windows, though the addon looks Node up at run time.
    (GENERATED / "libnode.dll").touch()
    (GENERATED / "libnode.a").write_text("!<arch>\n")
    for platform in PLATFORMS:
        if platform.system == "macos":
            # The target comes last, to override the spelling that build scripts pass.
            write_script(
                compiler(platform), f'"{ZIG}" cc "$@" -target {platform.arch}-macos.{OLDEST_MACOS}'
            )
            real = f'"{LLVM}/rust-lld" -flavor darwin -syslibroot "{GENERATED}/macos"'
        else:
            if platform.system == "musl":
                write_script(
                    compiler(platform), f'"{ZIG}" cc "$@" -target {platform.arch}-linux-musl'
                )
            real = f'"{compiler(platform)}"'
        write_script(linker(platform), f'"{LINK}" {platform.system} {real} "$@"')


def write_script(path: Path, command: str) -> None:
    path.write_text(f"#!/bin/sh\nexec {command}\n")
    path.chmod(0o755)


def binutils(platform: Platform) -> str:
    """What comes before `ld` or `gcc` in the path of a GNU tool."""
    system = "w64-mingw32" if platform.system == "windows" else "conda-linux-gnu"
    return f"{PREFIX}/bin/{platform.arch}-{system}-"


def compiler(platform: Platform) -> Path:
    if platform.system in ("glibc", "windows"):
        return Path(f"{binutils(platform)}gcc")
    return GENERATED / f"{platform.triple}-cc"


def linker(platform: Platform) -> Path:
    """rustc tells from the end of its name which options a linker takes."""
    return GENERATED / f"{platform.triple}-{'ld' if platform.system == 'macos' else 'gcc'}"


def cargo_variable(platform: Platform, setting: str) -> str:
    return f"CARGO_TARGET_{platform.triple}_{setting}".upper().replace("-", "_")


def cargo_options(platform: Platform) -> list[str]:
    # conda-forge has no compiled standard library for these.
    from_source = ["-Zbuild-std"] if platform.system in ("musl", "windows") else []
    return [f"--target={platform.triple}", *from_source]


def cargo_environment(platform: Platform) -> dict[str, str]:
    """What build scripts see is alike for every platform, so that they are compiled once."""
    cargo_home = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    # Panic messages name source files, and should not name the builder's folders.
    flags = [f"--remap-path-prefix={cargo_home}=cargo", f"--remap-path-prefix={PREFIX}=rust"]
    if platform.system == "musl":
        flags += ["-Ctarget-feature=-crt-static", "-Clink-self-contained=no"]
    if platform.system == "windows":
        # Only lld drops unused functions here, and only if each has its own section.
        flags += ["-Zfunction-sections", "-Clink-arg=-fuse-ld=lld", f"-Clink-arg=-B{LLVM}/gcc-ld"]
    if platform.system == "macos":
        # The linker strips instead. rustc's way misaligns a table, and macOS 27 refuses the file.
        flags += ["-Cstrip=none"]
    return {
        "PATH": f"{PREFIX / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "CARGO_TARGET_DIR": str(CROSS_TARGET),
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags),
        **{cargo_variable(each, "linker"): str(linker(each)) for each in PLATFORMS},
        **{f"CC_{each.triple}": str(compiler(each)) for each in PLATFORMS},
        **{f"AR_{each.triple}": str(LLVM / "llvm-ar") for each in PLATFORMS},
        # Allows -Zbuild-std on a stable compiler.
        "RUSTC_BOOTSTRAP": "1",
        "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS,
        "SDKROOT": str(GENERATED / "macos"),
        "LIBNODE_PATH": str(GENERATED),
        # An abi3 extension needs no interpreter to build, and must not link libpython.
        "PYO3_NO_PYTHON": "1",
        "PYO3_BUILD_EXTENSION_MODULE": "1",
    }
