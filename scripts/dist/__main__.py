"""The command line that the justfile calls."""

import argparse
import subprocess
import sys

from . import packages, toolchain
from .platforms import BY_TRIPLE, PLATFORMS, Platform


def platform(triple: str) -> Platform:
    if triple not in BY_TRIPLE:
        raise argparse.ArgumentTypeError(f"{triple} is not one of {', '.join(BY_TRIPLE)}")
    return BY_TRIPLE[triple]


parser = argparse.ArgumentParser(prog="dist")
parser.add_argument("command", choices=["packages", "quick", "tools"])
parser.add_argument("targets", nargs="*", type=platform, default=PLATFORMS)
arguments = parser.parse_args()
try:
    if arguments.command == "packages":
        packages.full([each for each in PLATFORMS if each in arguments.targets])
    elif arguments.command == "quick":
        packages.quick()
    else:
        toolchain.install()
except subprocess.CalledProcessError as error:
    sys.exit(f"Exit status {error.returncode} from: {' '.join(map(str, error.cmd))}")
