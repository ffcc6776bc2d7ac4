"""JavaScript's copies."""

from .tables import CODES
from .text import NOTICE


def codes() -> str:
    rows = "".join(f'  /** {c.doc} */\n  {c.variant}: "{c.name}",\n' for c in CODES)
    return (
        f"// {NOTICE}\n\n/** The values of an error's `code`. */\n"
        f"export const ErrorCode = {{\n{rows}}} as const;\n\n"
        "export type ErrorCode = (typeof ErrorCode)[keyof typeof ErrorCode];\n"
    )


def outputs() -> dict[str, str]:
    return {"packages/js/src/codes.ts": codes()}
