"""The order of the steps that make a release."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from . import (
    binaries,
    licences,
    native,
    pack_c,
    pack_crates,
    pack_go,
    pack_jvm,
    pack_npm,
    pack_python,
    repository,
    sizes,
    toolchain,
    versions,
)
from .platforms import LINUX, Platform
from .project import ROOT, TARGET, Build, scratch
from .release import Release


def full(platforms: list[Platform]) -> None:
    """Every package, for these platforms."""
    toolchain.install()
    builds = [native.cross_compile(platform) for platform in platforms]
    for build in builds:
        binaries.check(build)
    with start(builds, ROOT / "dist", compression=9) as release:
        npm, go = pack(release)
        pack_npm.split(release, npm)
        pack_crates.crates(release)
        versions.check(release.out)
        measured = [sizes.wasm(npm), *sizes.wheels(release.out), *sizes.npm(release.out / "npm")]
        if LINUX in platforms:
            sizes.report_import_time(release.out)
            measured.append(sizes.go_growth(go))
        sizes.check(measured)


def quick() -> None:
    """The packages for this machine, with nothing compiled."""
    with start([native.already_compiled()], TARGET / "dist-quick", compression=1) as release:
        npm, _ = pack(release)
        versions.check(release.out)
        sizes.check([sizes.wasm(npm), *sizes.wheels(release.out)])


@contextmanager
def start(builds: list[Build], out: Path, compression: int) -> Iterator[Release]:
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    with scratch() as work:
        licences.gather(builds, work / "licences")
        yield Release(builds, out, work, compression)
    print(f"The packages are in {out.relative_to(ROOT)}")


def pack(release: Release) -> tuple[Path, Path]:
    """Returns the folders of the npm package and the Go module."""
    with ThreadPoolExecutor() as pool:
        npm, go = pool.submit(pack_npm.tarball, release), pool.submit(pack_go.module, release)
        steps = (pack_python.wheel, pack_c.library, pack_c.command)
        others = [pool.submit(step, release, build) for step in steps for build in release.builds]
        others += [pool.submit(step, release) for step in (pack_jvm.jar, pack_python.sdist)]
        repository.create(release, npm.result(), go.result())
        for other in others:
            other.result()
    return npm.result(), go.result()
