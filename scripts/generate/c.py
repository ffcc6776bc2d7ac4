"""C's copies, as Rust that cbindgen turns into the header."""

import re

from .rust import doc, rust_file
from .tables import ANOMALIES, CODES, ENUMS, OPTIONS, ROOT, STATS, Enum, Option
from .text import NOTICE, pascal

KINDS = {
    "id": "An ID generator's options. Give at most one of `slot`, the range and `fields`.",
    "segment": "A segment generator's options.",
    "claim": "The options of `flakeline_claims_open`.",
    "begin": "The options of `flakeline_claims_begin`.",
    "lock": "The options of `flakeline_claims_lock`.",
}
# The members that are not in the table, by the option that they follow.
OWN_MEMBERS = {
    ("id", "slot"): """
        /// Leases only a slot from this one to `last_slot`.
        pub first_slot: flakeline_optional,
        /// The end of that range, included.
        pub last_slot: flakeline_optional,
        /// Leases only a slot in which these fields have these values.
        pub fields: *const flakeline_field,
        /// How many there are.
        pub field_count: usize,
    """.strip(),
    ("id", "open_timeout_ms"): """
        /// Read instead of the system's clock. It must live until the generator is freed.
        pub clock: *const flakeline_manual_clock,
    """.strip(),
}
STAT_TYPES = {"count": "u64", "optional": "flakeline_optional", "code": "Status"}


def type_name(enum_name: str) -> str:
    return "flakeline" + re.sub(r"[A-Z]", r"_\g<0>", enum_name).lower()


def constant(e: Enum, name: str) -> str:
    return f"FLAKELINE_{e.c_prefix}_{name.upper()}"


def codes() -> str:
    rows = "".join(
        f"/// {c.doc}\npub const FLAKELINE_{c.name.upper()}: Status = {c.number};\n" for c in CODES
    )
    return f"// {NOTICE}\n\nuse crate::Status;\n\n{rows}"


def anomalies() -> str:
    """The header's anomaly codes, which go in through cbindgen's configuration."""
    rows = "".join(
        f'\n#define FLAKELINE_ANOMALY_{name.upper()} "{name}"' for name, _, _ in ANOMALIES
    )
    head = 'after_includes = """\n'
    config = (ROOT / "bindings/c/cbindgen.toml").read_text().partition(head)[0]
    return f'{config}{head}\n// The codes of a `flakeline_anomaly`, for strcmp.{rows}\\\n"""\n'


def enum(e: Enum) -> str:
    name = type_name(e.name)
    constants = "".join(
        f"{doc(v.doc)}pub const {constant(e, v.name)}: {name} = {number};\n"
        for number, v in enumerate(e.values, e.c_first)
    )
    names = ", ".join(f"`{v.name}`" for v in e.values)
    parse = f"""
        {doc(f"Reads a name in any letter case: one of {names}.")}#[unsafe(no_mangle)]
        pub unsafe extern "C" fn {name}_parse(
            text: *const c_char, text_length: usize, out: *mut {name}, error: *mut flakeline_error,
        ) -> Status {{
            // SAFETY: the header's rules.
            unsafe {{ write_result(out, error, || string(text, text_length)?.parse().map({e.name}::number)) }}
        }}
    """
    return f"""
        {doc(f"{e.doc} It is one of the `{constant(e, '')}` constants.")}pub type {name} = u32;

        {constants}
        impl Numbered for {e.name} {{
            const VALUES: &[Self] = Self::ALL;
            const FIRST: u32 = {e.c_first};
            {f"const UNKNOWN: Error = {e.unknown};" if e.unknown else ""}
        }}
        {parse if e.unknown else ""}
    """


def member(kind: str, o: Option) -> str:
    types = {"number": "flakeline_optional", "text": "*const c_char"}
    text = f"{doc(o.doc_with_default)}pub {o.name}: {types.get(o.type, type_name(o.type))},\n"
    if o.type == "text":
        text += f"/// Its length.\npub {o.name}_length: usize,\n"
    return text + OWN_MEMBERS.get((kind, o.name), "")


def setter(o: Option) -> str:
    value = {
        "number": f"self.{o.name}.get()?",
        "text": f"optional_string(self.{o.name}, self.{o.name}_length)?",
    }.get(o.type, f"Numbered::unless_zero(self.{o.name})?")
    return f"if let Some(value) = {value} {{ options = options.{o.name}(value); }}"


def options(kind: str) -> str:
    name, rows = f"flakeline_{kind}_options", OPTIONS[kind]
    usage = "A member left at zero takes its default, so start from `{.size = sizeof options}`."
    body = "".join(map(setter, rows))
    body += "with_slots_and_clock(self, options)" if kind == "id" else "Ok(options)"
    if any(o.type == "text" for o in rows):
        body = f"// SAFETY: the header's rules.\nunsafe {{ {body} }}"
    return f"""
        {doc(f"{KINDS[kind]} {usage}")}#[repr(C)]
        pub struct {name} {{
            /// `sizeof({name})`.
            pub size: usize,
            {"".join(member(kind, o) + chr(10) for o in rows).replace(chr(10) * 2, chr(10))}
        }}

        impl OptionStruct for {name} {{
            type Options = flakeline::{pascal(kind)}Options;

            unsafe fn read(&self) -> Result<Self::Options> {{
                let mut options = Self::Options::default();
                {body}
            }}
        }}
    """


def stats() -> str:
    absent = {"code": " That is `FLAKELINE_OK`."}
    members = "".join(
        f"{doc(s.doc + absent.get(s.type, ''))}pub {s.name}: {STAT_TYPES[s.type]},\n" for s in STATS
    )
    convert = {"count": "", "optional": ".into()", "code": ".map_or(FLAKELINE_OK, status_of)"}
    values = "".join(f"{s.name}: stats.{s.name}{convert[s.type]}," for s in STATS)
    return f"""
        use crate::error::status_of;
        use crate::generate_stats::{{FLAKELINE_MAX_FAILURES, failures, flakeline_failure}};
        use crate::options::flakeline_optional;
        use crate::{{FLAKELINE_OK, Status}};

        /// Counts since the generator was opened, or since a fork.
        #[repr(C)]
        pub struct flakeline_stats {{
            {members}/// How many of `failures` are set.
            pub failure_count: usize,
            /// Failed calls, by status.
            pub failures: [flakeline_failure; FLAKELINE_MAX_FAILURES],
        }}

        impl From<flakeline::Stats> for flakeline_stats {{
            fn from(stats: flakeline::Stats) -> Self {{
                Self {{ {values} failure_count: stats.failures.len(), failures: failures(&stats) }}
            }}
        }}
    """


def outputs() -> dict[str, str]:
    used = sorted({type_name(o.type) for kind in KINDS for o in OPTIONS[kind] if o.type in ENUMS})
    enum_imports = f"""use std::ffi::c_char;

        use flakeline::{{Error, ErrorCode, {",".join(ENUMS)}}};

        use crate::Status;
        use crate::boundary::{{Numbered, string, write_result}};
        use crate::error::flakeline_error;
    """
    option_imports = f"""use std::ffi::c_char;

        use flakeline::Result;

        use super::enums::{{{",".join(used)}}};
        use crate::boundary::{{Numbered, optional_string}};
        use crate::layout::flakeline_field;
        use crate::manual_clock::flakeline_manual_clock;
        use crate::options::{{OptionStruct, flakeline_optional, with_slots_and_clock}};
    """
    folder = "bindings/c/src/generated"
    return {
        f"{folder}/codes.rs": codes(),
        f"{folder}/enums.rs": rust_file(
            "The enums, as numbers.", enum_imports + "".join(map(enum, ENUMS.values()))
        ),
        f"{folder}/options.rs": rust_file(
            "The option structs.", option_imports + "".join(map(options, KINDS))
        ),
        f"{folder}/stats.rs": rust_file("What a generator has done.", stats()),
        "bindings/c/cbindgen.toml": anomalies(),
    }
