"""The npm package: whole for a file or a git URL, and split by platform for a registry."""

import json
import shutil
from pathlib import Path

from .project import ROOT, VERSION, copy, output
from .release import Release


def tarball(release: Release) -> Path:
    """Has every addon, since npm could fetch a dependency from nowhere. Returns the packed folder."""
    folder = release.stage("npm")
    source = ROOT / "packages/js"
    shutil.copytree(source / "dist", folder / "dist", ignore=shutil.ignore_patterns("*.node"))
    shutil.copy(source / "package.json", folder)
    shutil.copy(ROOT / "README.md", folder)
    for build in release.builds:
        copy(build.library("node"), folder / f"dist/flakeline.{build.platform.node}.node")
    pack(folder, release.out)
    return folder


def split(release: Release, whole: Path) -> None:
    """Each addon is an optional dependency, which npm installs only on its own platform."""
    out, main = release.out / "npm", release.work / "npm-split"
    out.mkdir()
    shutil.copytree(whole, main, ignore=shutil.ignore_patterns("*.node"))
    manifest = json.loads((main / "package.json").read_text())
    # The loader finds another package with `process.getBuiltinModule`.
    manifest |= {"engines": {"node": ">=20.16"}, "optionalDependencies": {}}
    for build in release.builds:
        platform, name = build.platform, f"flakeline-{build.platform.node}"
        folder = release.stage(name)
        shutil.copy(build.library("node"), folder / "flakeline.node")
        addon = {
            "name": name,
            **{key: manifest[key] for key in ("version", "license", "repository")},
            "description": f"Flakeline's addon for {platform.node}. Install flakeline instead.",
            "main": "flakeline.node",
            "os": [platform.node_os],
            "cpu": [platform.node_cpu],
            **({"libc": [platform.system]} if platform.node_os == "linux" else {}),
            "preferUnplugged": True,
        }
        (folder / "package.json").write_text(json.dumps(addon, indent=2))
        pack(folder, out)
        manifest["optionalDependencies"][name] = VERSION
    (main / "package.json").write_text(json.dumps(manifest, indent=2))
    pack(main, out)


def pack(folder: Path, out: Path) -> None:
    output("npm", "pack", "--loglevel=error", "--pack-destination", out, cwd=folder)
