"""Checks that each binary will load on its platform: its processor, imports and exports."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from . import apple
from .native import BINDINGS, c_functions
from .platforms import OLDEST_GLIBC, OLDEST_MACOS, Platform
from .project import Build, output
from .toolchain import LLVM

# The libraries that every machine of a kind has.
SYSTEM_LIBRARIES = {
    "glibc": r"(lib(c|m|dl|rt|util|pthread|gcc_s)|ld-linux-[\w-]+)\.so\.\d",
    "musl": r"libc\.so",
    "macos": r"/usr/lib/libSystem\.B\.dylib|/System/Library/Frameworks/.+",
    "windows": r"(?i)(api-ms-win-[\w-]+|advapi32|bcrypt|bcryptprimitives|combase|crypt32|kernel32"
    r"|ncrypt|ntdll|ole32|oleaut32|python3|secur32|shell32|user32|userenv|ws2_32)\.dll",
}
# What each runtime looks up first.
ENTRIES = {
    "python": "PyInit__native",
    "node": "napi_register_module_v1",
    "jvm": "ffi_flakeline_jvm_uniffi_contract_version",
}
# Exports beyond this many are Rust's own, which could clash with another library's.
MOST_EXPORTS = 500


def check(build: Build) -> None:
    wanted = {build.command: [], **{build.library(name): entries(name) for name in BINDINGS}}
    for binary, functions in wanted.items():
        if found := list(faults(build.platform, binary, functions)):
            sys.exit(f"{binary} {'; '.join(found)}")
    print(f"The binaries for {build.platform.triple} have the right imports and exports")


def entries(binding: str) -> list[str]:
    return c_functions() if binding == "c" else [ENTRIES[binding]]


def faults(platform: Platform, binary: Path, functions: list[str]) -> Iterator[str]:
    summary = output(LLVM / "llvm-readobj", "--needed-libs", binary)
    if f"Arch: {platform.arch}\n" not in summary:
        yield f"is not for {platform.arch}"
    libraries = summary.partition("NeededLibraries [")[2].rstrip("]").split()
    for library in libraries:
        is_own_name = library.startswith("@rpath/libflakeline")
        if not is_own_name and not re.fullmatch(SYSTEM_LIBRARIES[platform.system], library):
            yield f"needs {library}, which not every such machine has"

    if functions:
        exported = exports(platform, binary)
        yield from (f"does not export {name}" for name in functions if name not in exported)
        if len(exported) > MOST_EXPORTS:
            yield f"exports {len(exported)} names"
    elif platform.system == "musl" and libraries:
        yield "is not static"

    if platform.system == "macos":
        yield from macos_faults(binary)
    elif platform.system != "windows":
        if (needed := glibc_needed(binary)) > OLDEST_GLIBC:
            yield f"needs glibc {needed[0]}.{needed[1]}"
        if re.search(r"\((RPATH|RUNPATH)\)", output("readelf", "--dynamic", binary)):
            yield "looks for libraries in a folder of the build machine"


def exports(platform: Platform, binary: Path) -> list[str]:
    if platform.system == "windows":
        return re.findall(r"Name: (\S+)", output(LLVM / "llvm-readobj", "--coff-exports", binary))
    if platform.system == "macos":
        trie = output(LLVM / "llvm-objdump", "--macho", "--exports-trie", binary)
        return re.findall(r"^0x\w+ +_(\S+)", trie, re.MULTILINE)
    return output(LLVM / "llvm-nm", "--dynamic", "--defined-only", "-j", binary).split()


def macos_faults(binary: Path) -> Iterator[str]:
    commands = output(LLVM / "llvm-objdump", "--macho", "--private-headers", binary)
    if not re.search(rf"minos {re.escape(OLDEST_MACOS)}\b", commands):
        yield f"is not marked for macOS {OLDEST_MACOS}"
    if "LC_RPATH" in commands:
        yield "looks for libraries in a folder of the build machine"
    for table, offset in re.findall(r"(symoff|stroff) (\d+)\n", commands):
        if int(offset) % 8:
            yield f"has its {table} at an offset that the loader may refuse"
    imports = output(LLVM / "llvm-nm", "-m", "--undefined-only", binary)
    for name in re.findall(r"(\S+) \(dynamically looked up\)", imports):
        if not re.match("__?Py", name):
            yield f"imports {name} from no library"
    signature = re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", commands)
    if not signature or not apple.signature_holds(binary.read_bytes(), int(signature[1])):
        yield "has no valid signature"


def glibc_needed(binary: Path) -> tuple[int, int]:
    versions = re.findall(r"GLIBC_(\d+)\.(\d+)", output("readelf", "--version-info", binary))
    return max([OLDEST_GLIBC, *((int(major), int(minor)) for major, minor in versions)])
