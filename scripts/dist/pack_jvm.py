"""The jar and its POM."""

import shutil
import sys
import zipfile

from .platforms import Platform
from .project import ROOT, TARGET, VERSION
from .release import Release


def resource(platform: Platform) -> str:
    """Where Core.java has JNA look."""
    name = "flakeline_jvm_musl" if platform.system == "musl" else "flakeline_jvm"
    return f"{platform.jna}/{platform.library(name)}"


def jar(release: Release) -> None:
    """Maven's jar, with the release's native libraries in place of the build machine's."""
    name = f"flakeline-{VERSION}"
    built = TARGET / f"jvm/{name}.jar"
    if not built.exists():
        sys.exit(f"{built} is missing: run ./dev jvm build, with pom.xml at version {VERSION}")
    added = {resource(build.platform): build.library("jvm") for build in release.builds}
    added |= {f"META-INF/{path.name}": path for path in (release.work / "licences").iterdir()}
    with (
        zipfile.ZipFile(built) as source,
        zipfile.ZipFile(release.out / built.name, "w", zipfile.ZIP_DEFLATED) as packed,
    ):
        for member in source.infolist():
            if member.filename not in added and not member.filename.endswith("flakeline_jvm.so"):
                packed.writestr(member, source.read(member))
        for member_name, path in added.items():
            packed.write(path, member_name, compresslevel=release.compression)
    shutil.copy(ROOT / "packages/jvm/pom.xml", release.out / f"{name}.pom")
