"""Rewrites the generated files. With --check, only compares them."""

import sys

from . import c, docs, go, java, javascript, metrics, python, rust
from .tables import ROOT


def main() -> None:
    for language in (rust, python, javascript, c, go, java, metrics, docs):
        for name, text in language.outputs().items():
            path = ROOT / name
            if path.exists() and path.read_text() == text:
                continue
            if "--check" in sys.argv:
                sys.exit(f"{name} is stale: run ./dev generate")
            path.write_text(text)


main()
