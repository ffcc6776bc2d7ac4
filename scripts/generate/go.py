"""Go's copies."""

import re

from .c import KINDS, constant, type_name
from .tables import ANOMALIES, CODES, ENUMS, OPTIONS, STATS, Enum, Option, Value
from .text import NOTICE, camel, comment, formatted, pascal, with_regions

CGO = '// #include "flakeline.h"\nimport "C"\n'
# These enums are C's numbers. The others are their names.
NUMBERED = {"Encoding", "Dialect", "Partitioner"}
PREFIXES = {"OnRollback": "Rollback", "ClaimVerdict": "Claim"}
SPELLINGS = {"DuckDb": "DuckDB", "MySql": "MySQL", "Crc32": "CRC32", "Fnv1a": "FNV1a"}
# The call that takes each kind of option.
CALLS = {
    "id": "[OpenIDGenerator]",
    "segment": "[OpenSegmentGenerator]",
    "claim": "[OpenClaims]",
    "begin": "[Claims.Begin]",
    "lock": "[Claims.Lock]",
}
RENAMED = {"start": "WithSegmentStart"}
# The type of an option that several calls take, if it is not named after the option.
SHARED = {"store": "StoreOption", "timeout_ms": "StoreOption", "max_lead_ms": "LeadOption"}
HYBRID_LEAD = (
    "For [NewHybridClock]: How far ahead of the wall clock it may be and still make stamps."
    " The default is 60,000, or its maximum offset if that is more."
)


def initialisms(name: str) -> str:
    return re.sub(r"(Id|Url|Ms)(?![a-z])", lambda word: word[0].upper(), name)


def exported(name: str) -> str:
    return initialisms(pascal(name))


def with_name(option: str) -> str:
    return RENAMED.get(option, f"With{exported(option)}")


def doc(text: str) -> str:
    known = {o.name for kind in KINDS for o in OPTIONS[kind]}
    text = re.sub(r"`(\w+)`", lambda m: f"[{with_name(m[1])}]" if m[1] in known else m[0], text)
    return comment(text.replace("`", ""), "// ", 96)


def go_file(body: str) -> str:
    return formatted(f"// {NOTICE}\n\npackage flakeline\n\n{body}", "gofmt")


def codes() -> str:
    names = [f"Err{initialisms(code.variant)}" for code in CODES]
    rows = "\n".join(
        f'// {name}: {code.doc}\n{name} Code = "{code.name}"\n'
        for name, code in zip(names, CODES, strict=True)
    )
    return f"// The codes, for errors.Is.\nconst (\n{rows})\n"


def enum(e: Enum) -> str:
    def name(v: Value) -> str:
        return PREFIXES.get(e.name, "") + SPELLINGS.get(v.variant, v.variant)

    def row(v: Value) -> str:
        value = f"C.{constant(e, v.name)}" if e.name in NUMBERED else f'"{v.name}"'
        return f"{doc(f'{name(v)}: {v.doc}')}{name(v)} {e.name} = {value}\n"

    about = f"{e.name} is {e.doc[0].lower()}{e.doc[1:]}"
    if e.name in NUMBERED and not e.default:
        about += " There is no default: the zero value is none of them."
    text = f"""
        {doc(about)}type {e.name} {"uint32" if e.name in NUMBERED else "string"}

        // The values of [{e.name}].
        const (\n{"".join(map(row, e.values))})
    """
    if not e.unknown:
        entries = "".join(f"C.{constant(e, v.name)}: {name(v)},\n" for v in e.values)
        return f"{text}\nvar numbered{e.name} = [...]{e.name}{{\n{entries}}}\n"
    result = e.name if e.name in NUMBERED else f"C.{type_name(e.name)}"
    parse = f"Parse{e.name}" if e.name in NUMBERED else f"parse{e.name}"
    names = ", ".join(f'"{v.name}"' for v in e.values)
    return f"""{text}
        {doc(f"{parse} reads a name: one of {names}.")}func {parse}(name string) ({result}, error) {{
            var out C.{type_name(e.name)}
            var e C.flakeline_error
            status := C.{type_name(e.name)}_parse(chars(name), size(name), &out, &e)
            return {f"{e.name}(out)" if e.name in NUMBERED else "out"}, check(status, &e)
        }}
    """


def anomalies() -> str:
    def row(v: Value) -> str:
        sentence = v.doc if v.doc.startswith("the ") else f"a timing header {v.doc}"
        name = f"Anomaly{v.variant}"
        return f'{doc(f"{name}: {sentence}.")}{name} AnomalyCode = "{v.name}"\n'

    return f"""
        // AnomalyCode is the kind of an [Anomaly]. Codes are stable and the same in every language.
        type AnomalyCode string

        // The kinds of anomaly.
        const (\n{"".join(map(row, ANOMALIES))})
    """


def uses() -> dict[str, dict[str, Option]]:
    """Each option's rows in the table, by kind."""
    found: dict[str, dict[str, Option]] = {}
    for kind in KINDS:
        for o in OPTIONS[kind]:
            found.setdefault(o.name, {})[kind] = o
    return found


def field(name: str) -> str:
    return initialisms(camel(name))


def option_type(name: str, rows: dict[str, Option]) -> str:
    own = next(iter(rows)) if len(rows) == 1 else name.removesuffix("_ms")
    return SHARED.get(name, f"{exported(own)}Option")


def option_types() -> str:
    text = ""
    for kind, call in CALLS.items():
        name = exported(kind)
        text += f"""
            // {name}Option is an option of {call}.
            type {name}Option interface {{\nanyOption\nfor{name}()\n}}

            func (option) for{name}() {{}}
        """
    shared = {
        option_type(name, rows): [f"{exported(kind)}Option" for kind in rows]
        for name, rows in uses().items()
        if len(rows) > 1
    }
    for name, kinds in (shared | {"LeadOption": ["IDOption", "HybridOption"]}).items():
        listed = ", ".join(f"[{kind}]" for kind in kinds)
        text += f"\n{doc(f'{name} serves as each of {listed}.')}"
        text += f"type {name} interface {{\n{';'.join(kinds)}\n}}\n"
    return text


def option(name: str, rows: dict[str, Option]) -> str:
    function, result, o = with_name(name), option_type(name, rows), next(iter(rows.values()))
    paragraphs = [f"For {CALLS[kind]}: {row.doc_with_default}" for kind, row in rows.items()]
    paragraphs += [HYBRID_LEAD] * (name == "max_lead_ms")
    about = "//\n".join(map(doc, [f"{function} sets the option {name}.", *paragraphs]))
    type_ = {"number": "uint64", "text": "string"}.get(o.type, o.type)
    value = "some(value)" if o.type == "number" else "&value"
    text = f"""
        {about}func {function}(value {type_}) {result} {{
            return option(func(s *settings) {{ s.{field(name)} = {value} }})
        }}
    """
    if name.endswith("_ms"):
        twin = function.removesuffix("MS")
        text += f"""
            // {twin} is like [{function}], for a duration.
            func {twin}(d time.Duration) {result} {{ return withDuration("{twin}", d, {function}) }}
        """
    return text


def raw_options(kind: str) -> str:
    def row(o: Option) -> str:
        value = f"s.{field(o.name)}"
        if o.type == "number":
            return f"raw.{o.name} = {value}\n"
        if o.type == "text":
            return f"raw.{o.name}, raw.{o.name}_length = lendOptional({value}, pinner)\n"
        parse = f"raw.{o.name}, err = parse{o.type}(string(*{value}))"
        return f"if {value} != nil && err == nil {{\n{parse}\n}}\n"

    name = f"flakeline_{kind}_options"
    own = "s.lendSlotsAndClock(raw, pinner)\n" * (kind == "id")
    pinner = ", pinner *runtime.Pinner" * any(o.type == "text" for o in OPTIONS[kind])
    return f"""
        func raw{exported(kind)}Options(options []{exported(kind)}Option{pinner}) (*C.{name}, error) {{
            s, err := choose(options)
            raw := &C.{name}{{size: C.sizeof_{name}}}
            {"".join(map(row, OPTIONS[kind]))}{own}return raw, err
        }}
    """


def options() -> str:
    types = {"number": "C.flakeline_optional", "text": "*string"}
    fields = {o.name: types.get(o.type, f"*{o.type}") for kind in KINDS for o in OPTIONS[kind]}
    return f"""{CGO}
        import (\n"runtime"\n"time"\n)

        // tableSettings holds the options that every language has.
        type tableSettings struct {{
            {"".join(f"{field(name)} {type_};" for name, type_ in fields.items())}
        }}
        {option_types()}
        {"".join(option(name, rows) for name, rows in uses().items())}
        {"".join(map(raw_options, KINDS))}
    """


def stats() -> str:
    types = {"count": "uint64", "optional": "*uint64", "code": "*Code"}
    convert = {"count": "uint64", "optional": "optional", "code": "optionalCode"}
    fields = "".join(
        comment(f"{exported(s.name)}: {s.doc}", "// ", 96)
        + f'{exported(s.name)} {types[s.type]} `json:"{s.name}"`\n'
        for s in STATS
    )
    values = "".join(f"{exported(s.name)}: {convert[s.type]}(raw.{s.name}),\n" for s in STATS)
    return f"""{CGO}
        // Stats is what a generator has done since it was opened. A figure that is absent is nil.
        type Stats struct {{
            {fields}// Failures counts failed calls by code. Calls that their context cut short have no code.
            Failures map[Code]uint64 `json:"failures"`
        }}

        func newStats(raw *C.flakeline_stats) Stats {{
            return Stats{{
                {values}Failures: newFailures(raw.failures[:raw.failure_count]),
            }}
        }}
    """


def runner_options() -> str:
    """The golden runner's table of options."""
    path = "tests/golden/runners/go/options/options.go"
    rows = "".join(f'"{name}": reader(flakeline.{with_name(name)}),\n' for name in uses())
    return formatted(with_regions(path, options=rows), "gofmt")


def outputs() -> dict[str, str]:
    return {
        "packages/go/generated_codes.go": go_file(codes()),
        "packages/go/generated_enums.go": go_file(
            CGO + "".join(map(enum, ENUMS.values())) + anomalies()
        ),
        "packages/go/generated_options.go": go_file(options()),
        "packages/go/generated_stats.go": go_file(stats()),
        "tests/golden/runners/go/options/options.go": runner_options(),
    }
