"""The C library and the command, a tarball of each for a platform."""

import re
import shutil

from .platforms import Platform
from .project import ROOT, VERSION, Build, write_tarball
from .release import Release

PKG_CONFIG = """prefix=${{pcfiledir}}/../..
includedir=${{prefix}}/include
libdir=${{prefix}}/lib

Name: flakeline
Description: Snowflake IDs, RFC 3339 millisecond timestamps and logical clocks
Version: {version}
Cflags: -I${{includedir}}
Libs: -L${{libdir}} -lflakeline
Libs.private: {system_libraries}
"""


def system_libraries(platform: Platform) -> str:
    """What the archive must be linked with. The Go package has the one list."""
    source = (ROOT / "packages/go/boundary.go").read_text()
    return str(re.findall(rf"#cgo {platform.go_os} LDFLAGS: (.+)", source)[0])


def library(release: Release, build: Build) -> None:
    folder = release.stage(f"flakeline-c-{VERSION}-{build.platform.triple}")
    for part in ("include", "lib", *(["bin"] if build.platform.system == "windows" else [])):
        shutil.copytree(build.c / part, folder / part)
    (folder / "lib/pkgconfig").mkdir()
    text = PKG_CONFIG.format(version=VERSION, system_libraries=system_libraries(build.platform))
    (folder / "lib/pkgconfig/flakeline.pc").write_text(text)
    write_tarball(folder, release.out / f"{folder.name}.tar.gz", release.compression)


def command(release: Release, build: Build) -> None:
    folder = release.stage(f"flakeline-cli-{VERSION}-{build.platform.triple}")
    shutil.copy(build.command, folder)
    write_tarball(folder, release.out / f"{folder.name}.tar.gz", release.compression)
