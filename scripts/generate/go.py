"""Go's copies."""

import re

from .tables import CODES, Code
from .text import NOTICE


def codes() -> str:
    def row(code: Code) -> str:
        name = "Err" + re.sub(r"(Id|Url)(?![a-z])", lambda word: word[0].upper(), code.variant)
        return f'\t// {name}: {code.doc}\n\t{name} Code = "{code.name}"\n'

    rows = "\n".join(map(row, CODES))
    return f"// {NOTICE}\n\npackage flakeline\n\n// The codes, for errors.Is.\nconst (\n{rows})\n"


def outputs() -> dict[str, str]:
    return {"packages/go/codes.go": codes()}
