"""The public crates, each compiled by cargo from its own package."""

from .project import VERSION, copy, run
from .release import Release

CRATES = ("flakeline-core", "flakeline", "flakeline-files", "flakeline-cli")


def crates(release: Release) -> None:
    # A new folder, so that no crate is verified against an earlier run's copy of the same version.
    target = release.work / "crates"
    packages = [f"--package={crate}" for crate in CRATES]
    run("cargo", "package", "--locked", "--allow-dirty", "--target-dir", target, *packages)
    for crate in CRATES:
        name = f"{crate}-{VERSION}.crate"
        copy(target / "package" / name, release.out / "crates" / name)
