"""The manual's tables."""

from collections.abc import Iterable

from .tables import CODES, OPTIONS, STATS
from .text import with_regions


def table(header: str, rows: Iterable[str]) -> str:
    lines = [header, " | ".join("---" for _ in header.split("|")), *rows]
    return "\n" + "".join(f"| {line} |\n" for line in lines) + "\n"


def options(kind: str) -> str:
    return table("Option | Meaning", (f"`{o.name}` | {o.doc_with_default}" for o in OPTIONS[kind]))


def outputs() -> dict[str, str]:
    codes = (f"`{code.name}` | {code.number} | {code.sentence}" for code in CODES)
    stats = table("In `stats()` | Meaning", (f"`{stat.name}` | {stat.doc}" for stat in STATS))
    pages = {
        "docs/errors.md": {"codes": table("Code | C status | Cause and remedy", codes)},
        "docs/generate.md": {"id": options("id"), "segment": options("segment"), "stats": stats},
        "docs/claims.md": {"begin": options("begin"), "lock": options("lock")},
    }
    return {page: with_regions(page, **regions) for page, regions in pages.items()}
