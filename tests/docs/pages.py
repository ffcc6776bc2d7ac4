"""Finds the manual's pages and their fenced examples."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
FENCE = re.compile(r"^```(\w+) ?([^\s=]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    place: str
    language: str
    # A path after the language marks an excerpt of that file, which has tests of its own.
    source: str
    code: str


def examples(page):
    text = page.read_text(encoding="utf-8")
    for match in FENCE.finditer(text):
        line = text.count("\n", 0, match.start()) + 1
        yield Example(f"{page.name}:{line}", *match.groups())


def steps(console):
    """Each command of a console example, and the output shown for it."""
    for step in re.split(r"^\$ ", console, flags=re.MULTILINE)[1:]:
        command, _, output = step.partition("\n")
        yield command, output
