"""The wheels and the sdist."""

import re
import shutil

from .native import glibc_needed
from .project import ROOT, Build, copy, output
from .release import Release


def wheel(release: Release, build: Build) -> None:
    """maturin writes the metadata. It cannot pack a library that it did not compile itself."""
    folder = release.work / f"wheel-{build.platform.arch}"
    library = build.cargo / "libflakeline_python.so"
    compiled = shutil.ignore_patterns("__pycache__", "*.so")
    shutil.copytree(ROOT / "packages/python/flakeline", folder / "flakeline", ignore=compiled)
    copy(library, folder / "flakeline/_native.abi3.so")
    if build.cargo.name == "release":
        # What users get is stripped by its profile, and the size limit is for that.
        output("strip", folder / "flakeline/_native.abi3.so")

    info = folder / output("maturin", "pep517", "write-dist-info", "--metadata-directory", folder)
    release.add_licences(info / "licenses")
    major, minor = glibc_needed(library)
    tag = f"manylinux_{major}_{minor}_{build.platform.arch}"
    (info / "WHEEL").write_text(re.sub(r"linux_\w+", tag, (info / "WHEEL").read_text()))
    output("uvx", "--quiet", "wheel@0.48.0", "pack", folder, "--dest-dir", release.out)


def sdist(release: Release) -> None:
    output("maturin", "sdist", "--out", release.out)
