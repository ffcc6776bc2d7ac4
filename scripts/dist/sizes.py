"""Measures what the packages cost their users, against the limits."""

import gzip
import re
import statistics
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from .project import VERSION, run, scratch

GO_MODULE = "github.com/flakeline/flakeline/packages/go"
GO_WITHOUT = 'package main\nimport "fmt"\nfunc main() { fmt.Println() }\n'
GO_WITH = f"""package main
import ("fmt"; flakeline "{GO_MODULE}")
func main() {{ fmt.Println(flakeline.MustParseLayout("discord").Decode(175928847299117063)) }}
"""


class Size(NamedTuple):
    subject: str
    size: int
    limit: int


def wasm(npm: Path) -> Size:
    packed = gzip.compress((npm / "dist/flakeline.wasm").read_bytes())
    return Size("flakeline.wasm, gzipped", len(packed), 85_000)


def wheels(out: Path) -> list[Size]:
    return [Size(path.name, path.stat().st_size, 7_000_000) for path in sorted(out.glob("*.whl"))]


def npm(folder: Path) -> list[Size]:
    """What a registry sends each platform: the package, and one addon."""
    shared = (folder / f"flakeline-{VERSION}.tgz").stat().st_size
    return [
        Size(f"{path.name} and the npm package", shared + path.stat().st_size, 10_000_000)
        for path in sorted(folder.glob("flakeline-[a-z]*.tgz"))
    ]


def go_growth(module: Path) -> Size:
    """With plain `go build`. The archive is one object, so any call links all of it."""

    def size(source: str) -> int:
        with scratch() as folder:
            (folder / "main.go").write_text(source)
            (folder / "go.mod").write_text("module program\n\ngo 1.24\n")
            edits = [f"-require={GO_MODULE}@v0.0.0", f"-replace={GO_MODULE}={module}"]
            run("go", "mod", "edit", *edits, cwd=folder)
            run("go", "build", "-buildvcs=false", cwd=folder)
            return (folder / "program").stat().st_size

    return Size("Growth of a Go program", size(GO_WITH) - size(GO_WITHOUT), 8_000_000)


def check(sizes: list[Size]) -> None:
    for subject, size, limit in sizes:
        print(f"{subject}: {size:,} bytes, of at most {limit:,}")
    if over := [subject for subject, size, limit in sizes if size > limit]:
        sys.exit(f"Over the limit: {'; '.join(over)}")


def report_import_time(out: Path) -> None:
    """Only a report, because a time depends on what else the machine is doing."""
    with scratch() as folder:
        (wheel,) = out.glob("*manylinux*_x86_64.whl")
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
        run(sys.executable, "-m", "compileall", "-q", folder)

        def microseconds(name: str) -> int:
            # `os` is what a normal start has imported. -S keeps out whatever .pth files add.
            command = [sys.executable, "-S", "-X", "importtime", "-c", f"import os, {name}"]
            log = subprocess.check_output(command, cwd=folder, stderr=subprocess.STDOUT, text=True)
            return int(re.findall(rf"(\d+) \| {name}$", log, re.MULTILINE)[0])

        pairs = [(microseconds("flakeline"), microseconds("json")) for _ in range(21)]
    ours, theirs = (statistics.median(times) / 1000 for times in zip(*pairs, strict=True))
    print(f"import flakeline: {ours:.1f} ms, {ours / theirs:.2f} of import json's {theirs:.1f} ms")
