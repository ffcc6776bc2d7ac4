"""Stands in for Apple's SDK, which may not be copied, and for its check of a signature."""

import hashlib
import shutil
import struct
from pathlib import Path

# What the dependencies call in each framework. The linker names any that is missing.
FRAMEWORKS = {
    "CoreFoundation": """
        CFArrayCreate CFArrayGetCount CFArrayGetValueAtIndex CFDataGetBytePtr CFDataGetLength
        CFDictionaryGetValueIfPresent CFEqual CFNumberGetValue CFRelease CFRetain
        CFStringCreateWithBytesNoCopy CFStringGetBytes CFStringGetCStringPtr CFStringGetLength
        kCFAllocatorDefault kCFAllocatorNull kCFTypeArrayCallBacks
    """,
    "Security": """
        SecCertificateCopyData SecCopyErrorMessageString SecTrustSettingsCopyCertificates
        SecTrustSettingsCopyTrustSettings
    """,
    "SystemConfiguration": "",
}

STUB = """--- !tapi-tbd
tbd-version: 4
targets: [ x86_64-macos, arm64-macos ]
install-name: '{path}'
exports:
  - targets: [ x86_64-macos, arm64-macos ]
    symbols: [ {symbols} ]
...
"""


def write_stubs(root: Path, system_stub: Path) -> None:
    """`system_stub` describes libSystem, and comes with Zig."""
    (root / "usr/lib").mkdir(parents=True, exist_ok=True)
    for name in ("libSystem", "libc", "libm", "libiconv"):
        shutil.copy(system_stub, root / f"usr/lib/{name}.tbd")
    for name, symbols in FRAMEWORKS.items():
        folder = f"System/Library/Frameworks/{name}.framework"
        (root / folder).mkdir(parents=True, exist_ok=True)
        text = STUB.format(
            path=f"/{folder}/Versions/A/{name}",
            symbols=", ".join(f"_{symbol}" for symbol in symbols.split()),
        )
        (root / folder / f"{name}.tbd").write_text(text)


def signature_holds(binary: bytes, offset: int) -> bool:
    """Whether the ad hoc signature at `offset` has the hash of every page before it. On arm64,
    macOS ends a process that loads a page with any other."""
    magic, _, _, _, directory = struct.unpack_from(">5I", binary, offset)
    directory += offset
    hashes, _, _, count, signed, _, _, _, page_bits = struct.unpack_from(
        ">5I4B", binary, directory + 16
    )
    size, start = 1 << page_bits, directory + hashes
    pages = (binary[at : min(at + size, signed)] for at in range(0, signed, size))
    expected = b"".join(hashlib.sha256(page).digest() for page in pages)
    return (magic, signed, binary[start : start + 32 * count]) == (0xFADE0CC0, offset, expected)
