"""Java's copies."""

import textwrap

from .tables import CODES, Code
from .text import NOTICE


def codes() -> str:
    def row(code: Code) -> str:
        """Wrapped as google-java-format would."""
        comment = f"  /** {code.doc} */"
        if len(comment) > 100:
            lines = textwrap.wrap(code.doc, 95, break_on_hyphens=False)
            comment = "\n   * ".join(["  /**", *lines]) + "\n   */"
        return f"{comment}\n  {code.name.upper()}"

    rows = ",\n".join(map(row, CODES))
    return (
        f"// {NOTICE}\n\npackage io.github.flakeline;\n\n"
        f"/** Why a call failed. */\npublic enum ErrorCode {{\n{rows};\n\n"
        "  /** The snake_case name, as in every language. */\n  @Override\n"
        "  public String toString() {\n    return Convert.name(this);\n  }\n}\n"
    )


def outputs() -> dict[str, str]:
    return {"packages/jvm/src/main/java/io/github/flakeline/ErrorCode.java": codes()}
