"""Compares each public surface with its record. With --record, rewrites the records.

A line that leaves a record is a break, and is recorded only if CHANGELOG.md names it under "Removed".
`uneven.txt` lists the names that only some languages have.
"""

import difflib
import re
import sys
from pathlib import Path

from surfaces import LIBRARIES, adapters, command_line

RECORDS = Path(__file__).parent / "records"
# Words that a language's habits add to a name.
HABITS = {"flakeline", "with", "get", "err", "async", "new", "as", "is"}


def words(name):
    pieces = re.findall(
        r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*[a-z]?\b|[A-Z]?[a-z]+\d*",
        name.replace("_", " ").replace("IDs", "Ids"),
    )
    return "_".join(piece for piece in map(str.lower, pieces) if piece not in HABITS)


def uneven(surfaces):
    """A name counts as present where it is part of a longer one, as in flakeline_layout_decode."""
    names = {
        language: {words(name) for _, name, _ in surface if not name.startswith("__")} - {""}
        for language, surface in surfaces.items()
    }
    joined = {language: " ".join(f"_{name}_" for name in own) for language, own in names.items()}
    # C has no methods, so its long names are looked in, but not for.
    wanted = set().union(*(own for language, own in names.items() if language != "c"))
    for name in sorted(wanted):
        if lacking := [language for language in names if f"_{name}_" not in joined[language]]:
            yield f"{name}: not in {', '.join(lacking)}"


def lines(surface):
    return sorted({f"{owner}: {text}" if owner else text for owner, _, text in surface if text})


def unannounced(recorded, found):
    """Recorded lines that are gone, have not merely gained words, and that the changelog does not name."""
    changelog = (RECORDS.parents[2] / "CHANGELOG.md").read_text()
    removed = "".join(
        re.findall(r"^### Removed\n(.*?)(?=^#|\Z)", changelog, re.MULTILINE | re.DOTALL)
    )
    named = set(re.findall(r"`[^`]*?(\w+)\W*`", removed))
    current = [set(re.findall(r"\w+", line)) for line in found]
    for line in sorted(set(recorded) - set(found)):
        own = set(re.findall(r"\w+", line))
        if not own & named and not any(own <= other for other in current):
            yield line


def main():
    surfaces = {reader.__name__: list(reader()) for reader in LIBRARIES}
    records = {language: lines(surface) for language, surface in surfaces.items()}
    records["adapters"] = lines(adapters())
    records |= {"command_line": lines(command_line()), "uneven": list(uneven(surfaces))}
    failed = 0
    for name, found in records.items():
        path = RECORDS / f"{name}.txt"
        breaks = [] if name == "uneven" else list(unannounced(path.read_text().splitlines(), found))
        if breaks:
            print(
                f'{path.name} loses lines that CHANGELOG.md does not name under "Removed":',
                *breaks,
                sep="\n",
            )
        elif "--record" in sys.argv:
            path.write_text("".join(f"{line}\n" for line in found))
        changes = list(
            difflib.unified_diff(path.read_text().splitlines(), found, path.name, n=0, lineterm="")
        )
        if changes:
            print(
                *changes,
                "If this is meant, run ./dev api --record.",
                sep="\n",
            )
            failed += 1
    print(f"api: {len(records) - failed} passed, {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
