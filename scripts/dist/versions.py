"""Checks that every package names the workspace's version, in its file's name and inside."""

import re
import sys
import tarfile
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from .project import VERSION

# A package, the file in it that states its version, and the statement.
STATEMENTS = [
    ("*.whl", "*.dist-info/METADATA", r"^Version: (.+)"),
    ("flakeline-[0-9]*.tar.gz", "*/PKG-INFO", r"^Version: (.+)"),
    ("**/*.tgz", "package/package.json", r'"version": "(.+)"'),
    ("*.jar", "META-INF/maven/*/flakeline/pom.properties", r"^version=(.+)"),
    ("flakeline-c-*", "*/flakeline.pc", r"^Version: (.+)"),
    ("crates/*", "*/Cargo.toml", r'^version = "(.+)"'),
]


def read_member(package: Path, pattern: str) -> str:
    if package.suffix in (".whl", ".jar"):
        with zipfile.ZipFile(package) as archive:
            return archive.read(next(n for n in archive.namelist() if fnmatch(n, pattern))).decode()
    with tarfile.open(package) as tarball:
        file = tarball.extractfile(next(m for m in tarball if fnmatch(m.name, pattern)))
        return file.read().decode() if file else ""


def check(out: Path) -> None:
    for packages, member, statement in STATEMENTS:
        for package in out.glob(packages):
            found = re.findall(statement, read_member(package, member), re.MULTILINE)[:1]
            if found != [VERSION] or f"-{VERSION}" not in package.name:
                sys.exit(f"{package.name} is at version {found}, and Cargo.toml at {VERSION}")
    print(f"Every package is at version {VERSION}")
