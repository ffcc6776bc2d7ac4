"""The wheels and the sdist."""

import re
import shutil

from .binaries import glibc_needed
from .platforms import OLDEST_GLIBC
from .project import ROOT, VERSION, Build, copy, output
from .release import Release


def wheel(release: Release, build: Build) -> None:
    """maturin writes the metadata. It cannot pack a library that it did not compile itself."""
    folder = release.work / f"wheel-{build.platform.triple}"
    library = build.library("python")
    compiled = shutil.ignore_patterns("__pycache__", "*.so")
    shutil.copytree(ROOT / "packages/python/flakeline", folder / "flakeline", ignore=compiled)
    suffix = "pyd" if build.platform.system == "windows" else "abi3.so"
    module = folder / f"flakeline/_native.{suffix}"
    copy(library, module)
    if build.cargo.name == "release":
        # What users get is stripped by its profile, and the size limit is for that.
        output("strip", module)

    info = folder / output("maturin", "pep517", "write-dist-info", "--metadata-directory", folder)
    release.add_licences(info / "licenses")
    glibc = glibc_needed(library) if build.platform.system == "glibc" else OLDEST_GLIBC
    tag = build.platform.wheel(glibc)
    (info / "WHEEL").write_text(re.sub(r"linux_\w+", tag, (info / "WHEEL").read_text()))
    output("uvx", "--quiet", "wheel@0.48.0", "pack", folder, "--dest-dir", release.out)


def sdist(release: Release) -> None:
    """Cargo reads the unpacked workspace, which fails if maturin has left a crate out."""
    output("maturin", "sdist", "--out", release.out)
    name = f"flakeline-{VERSION}"
    shutil.unpack_archive(release.out / f"{name}.tar.gz", release.work, filter="data")
    output("cargo", "metadata", "--format-version=1", "--no-deps", cwd=release.work / name)
