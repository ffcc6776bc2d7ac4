"""Python's copies."""

from .tables import ANOMALIES, CODES, ENUMS, OPTIONS, STATS, Option, Value
from .text import NOTICE, comment, formatted, pascal, with_regions

STUB = "packages/python/flakeline/_native.pyi"
KEYWORDS = "bindings/python/src/options.rs"
STATS_CLASS = "bindings/python/src/stats.rs"


def codes() -> str:
    head = f"# {NOTICE}\n\n\nclass ErrorCode:\n"
    head += '    """The values of an error\'s `code`."""\n\n'
    return head + "".join(f'    {c.name.upper()} = "{c.name}"\n' for c in CODES)


def docstring(text: str, indent: str) -> str:
    return comment(f'"""{text}"""', indent)


def literal(name: str, values: list[Value]) -> str:
    return f"_{name}: TypeAlias = Literal{[value.name for value in values]}\n"


def annotated(option: Option) -> str:
    types = {"number": "SupportsIndex", "text": "str"}
    return f"{option.name}: {types.get(option.type, f'_{option.type}')} | None"


def parameters(kind: str) -> str:
    return "".join(f"        {annotated(option)} = None,\n" for option in OPTIONS[kind])


def typed_dict(kind: str) -> str:
    head = f"\n@type_check_only\nclass _{pascal(kind)}Options(TypedDict, total=False):\n"
    return head + "".join(
        f"    {annotated(option)}\n{docstring(option.doc_with_default, ' ' * 4)}"
        for option in OPTIONS[kind]
    )


def stub() -> str:
    enums = {name: enum.values for name, enum in ENUMS.items()} | {"AnomalyCode": ANOMALIES}
    types = {"count": "int", "optional": "int | None", "code": "str | None"}
    text = with_regions(
        STUB,
        enums="".join(literal(*enum) for enum in enums.items()),
        options="".join(map(typed_dict, ["claim", "begin", "lock"])),
        id_open=parameters("id"),
        id_async=parameters("id"),
        segment_open=parameters("segment"),
        segment_async=parameters("segment"),
        stats="".join(
            f"    @property\n    def {stat.name}(self) -> {types[stat.type]}:\n"
            + docstring(stat.doc, " " * 8)
            for stat in STATS
        ),
    )
    return formatted(text, "ruff", "format", "--stdin-filename", STUB)


def keywords() -> str:
    def names(options: list[Option], numbers: bool) -> str:
        return ", ".join(f'"{o.name}"' for o in options if (o.type == "number") == numbers)

    region = "".join(
        f"impl Keywords for flakeline::{pascal(kind)}Options {{\n"
        f"const TEXTS: &[&str] = &[{names(options, False)}];\n"
        f"const NUMBERS: &[&str] = &[{names(options, True)}];\n}}\n\n"
        for kind, options in OPTIONS.items()
    )
    return formatted(with_regions(KEYWORDS, keywords=region), "rustfmt")


def stats_class() -> str:
    def rows(**endings: str) -> str:
        chosen = (stat for stat in STATS if stat.type in endings)
        return "".join(f"    /// {s.doc}\n    {s.name}{endings[s.type]},\n" for s in chosen)

    numbers = rows(count=": u64", optional=": Option<u64>")
    return with_regions(STATS_CLASS, stats=f"{numbers}    ;\n{rows(code='')}")


def outputs() -> dict[str, str]:
    return {
        "packages/python/flakeline/_codes.py": codes(),
        STUB: stub(),
        KEYWORDS: keywords(),
        STATS_CLASS: stats_class(),
    }
