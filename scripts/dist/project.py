"""What every step needs: the checkout, its version, and running a command."""

import os
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .platforms import Platform

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"
VERSION: str = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]


class Build(NamedTuple):
    """One platform's compiled code."""

    platform: Platform
    cargo: Path
    """Cargo's output folder."""
    c: Path
    """The C library's folders, as users get them."""

    def library(self, binding: str) -> Path:
        """The shared library of `c`, `python`, `node` or `jvm`."""
        return self.cargo / self.platform.library(f"flakeline_{binding}")

    @property
    def command(self) -> Path:
        return self.cargo / self.platform.command


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    """Runs a command in view, with `env` added to the environment."""
    subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})}, check=True)


def output(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> str:
    """Like `run`, but returns the standard output."""
    environment = {**os.environ, **(env or {})}
    return subprocess.check_output(command, cwd=cwd, env=environment, text=True).strip()


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, destination)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="flakeline-dist-") as folder:
        yield Path(folder)


def write_tarball(folder: Path, destination: Path, level: int) -> None:
    """Packs a folder under the tarball's own name, without the builder's user and group."""

    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        return member.replace(uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(destination, "w:gz", compresslevel=level) as tarball:
        tarball.add(folder, destination.name.removesuffix(".tar.gz"), filter=anonymous)
