"""Programs from Debian's packages, which are unpacked into .tools and not installed as services."""

import os
import re
import subprocess
from pathlib import Path

TOOLS = Path(__file__).parents[2] / ".tools"


def unpacked(*packages):
    """The folder that holds them, and the start of a command that finds their libraries."""
    folder = TOOLS / packages[0]
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        if os.geteuid() == 0:
            subprocess.run(["apt-get", "-qq", "update"], check=True)
        plan = ["apt-get", "--simulate", "--no-install-recommends", "install", *packages]
        missing = re.findall(
            r"^Inst (lib\S*\d) ", subprocess.check_output(plan, text=True), re.MULTILINE
        )
        subprocess.run(["apt-get", "-qq", "download", *packages, *missing], cwd=folder, check=True)
        for package in sorted(folder.glob("*.deb")):
            subprocess.run(["dpkg", "-x", package, folder], check=True)
        (folder / "complete").touch()
    libraries = ":".join(map(str, folder.glob("**/*-linux-gnu")))
    return folder, ["env", f"LD_LIBRARY_PATH={libraries}"]
