"""JavaScript's copies."""

from collections.abc import Iterable

from .tables import ANOMALIES, CODES, ENUMS, OPTIONS, STATS, Option, Value
from .text import NOTICE, camel, comment, pascal

# What the package refuses by itself, before a value crosses.
REFUSED = [
    "argument_invalid",
    "buffer_too_small",
    "input_too_long",
    "text_not_unicode",
    "internal",
    "id_lost_precision",
    "id_negative",
    "id_too_large",
    "counter_invalid",
    "version_invalid",
    "key_part_negative",
    "unsupported_platform",
    "claim_lost",
]
OPTION_TYPES = {"number": "Integer", "text": "string"}
STAT_TYPES = {"count": "number", "optional": "number | null", "code": "ErrorCode | null"}


def codes() -> str:
    rows = "".join(f'  /** {c.doc} */\n  {c.variant}: "{c.name}",\n' for c in CODES)
    sentences = "".join(f'  {c.name}: "{c.sentence}",\n' for c in CODES if c.name in REFUSED)
    return (
        f"// {NOTICE}\n\n/** The values of an error's `code`. */\n"
        f"export const ErrorCode = {{\n{rows}}} as const;\n\n"
        "export type ErrorCode = (typeof ErrorCode)[keyof typeof ErrorCode];\n\n"
        "/** @internal The core's words for what the package refuses by itself. */\n"
        f"export const REFUSALS = {{\n{sentences}}};\n"
    )


def union(name: str, doc: str, values: list[Value]) -> str:
    meanings = "".join(comment(f"- `{value.name}`: {value.doc}", " * ") for value in values)
    names = " | ".join(f'"{value.name}"' for value in values)
    return f"/**\n{comment(doc, ' * ')} *\n{meanings} */\nexport type {name} = {names};\n"


def interface(name: str, doc: str, members: Iterable[tuple[str, str]]) -> str:
    body = "".join(f"  /** {text} */\n  readonly {member};\n" for text, member in members)
    return f"/** {doc} */\nexport interface {name} {{\n{body}}}\n"


def options(kind: str, table: list[Option]) -> str:
    members, rows = [], ""
    for option in table:
        doc, name = option.doc_with_default, camel(option.name)
        for other in table:
            doc = doc.replace(f"`{other.name}`", f"`{camel(other.name)}`")
        members.append((doc, f"{name}?: {OPTION_TYPES.get(option.type, option.type)} | undefined"))
        rows += (
            f'  {name}: ["{option.name}", "{"number" if option.type == "number" else "text"}"],\n'
        )
    return (
        interface(f"{pascal(kind)}Options", "Options that every language has.", members)
        + f"\n/** @internal */\nexport const {kind.upper()}_OPTIONS = {{\n{rows}}} as const;\n"
    )


def stats() -> str:
    members = [
        # Only a slot can pass 2^53.
        (s.doc, f"{camel(s.name)}: {'Integer | null' if s.name == 'slot' else STAT_TYPES[s.type]}")
        for s in STATS
    ]
    members.append(
        ("Failed calls, by code.", "failures: Readonly<Partial<Record<ErrorCode, number>>>")
    )
    return interface("Stats", "What a generator has done since it was opened.", members)


def tables() -> str:
    return "\n".join(
        [
            f"// {NOTICE}\n",
            'import type { ErrorCode } from "./codes.js";',
            'import type { Integer } from "./convert.js";\n',
            *(union(enum.name, enum.doc, enum.values) for enum in ENUMS.values()),
            union("AnomalyCode", "The kind of an `Anomaly`.", ANOMALIES),
            *(options(kind, table) for kind, table in OPTIONS.items()),
            stats(),
        ]
    )


def outputs() -> dict[str, str]:
    return {"packages/js/src/codes.ts": codes(), "packages/js/src/tables.ts": tables()}
