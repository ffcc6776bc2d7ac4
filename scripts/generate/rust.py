"""Rust's copies: in the core, the host and the bridge."""

from .tables import ENUMS, OPTIONS, STATS, Enum, Option
from .text import NOTICE, comment, formatted, pascal

SETTINGS = {kind: "Settings" if kind == "id" else f"{pascal(kind)}Settings" for kind in OPTIONS}
STAT_TYPES = {"count": "u64", "optional": "Option<u64>", "code": "Option<ErrorCode>"}


def doc(text: str) -> str:
    return comment(text, "/// ", 96)


def rust_file(title: str, body: str) -> str:
    return formatted(f"// {NOTICE}\n//! {title}\n\n{body}", "rustfmt", "--edition=2024")


def enum(e: Enum) -> str:
    variants = "".join(
        f"{doc(v.doc)}{'#[default]' * (v.name == e.default)} {v.variant},\n" for v in e.values
    )
    every = "".join(f"Self::{v.variant}," for v in e.values)
    names = "".join(f'Self::{v.variant} => "{v.name}",' for v in e.values)
    aliases = "".join(
        f'if name.eq_ignore_ascii_case("{alias}") {{ return Ok(Self::{e.variant(name)}); }}'
        for alias, name in e.aliases.items()
    )
    from_str = f"""
        /// Reads a name in any letter case.
        impl FromStr for {e.name} {{
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {{
                {aliases}
                let found = Self::ALL.iter().find(|known| known.as_str().eq_ignore_ascii_case(name));
                found.copied().ok_or({e.unknown})
            }}
        }}"""
    return f"""
        {doc(e.doc)}#[derive(Clone, Copy, Debug, {"Default," * bool(e.default)} PartialEq, Eq, Hash)]
        {"#[non_exhaustive]" * (not e.closed)} pub enum {e.name} {{ {variants} }}

        impl {e.name} {{
            /// Every value.
            pub const ALL: &[Self] = &[{every}];

            /// The name, as in every language.
            pub const fn as_str(self) -> &'static str {{ match self {{ {names} }} }}
        }}

        impl fmt::Display for {e.name} {{
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {{ f.pad(self.as_str()) }}
        }}
        {from_str if e.unknown else ""}
    """


def option_type(option: Option) -> str:
    return {"number": "u64", "text": "&str"}.get(option.type, option.type)


def settings(kind: str) -> str:
    fields, defaults = "", ""
    for option in (option for option in OPTIONS[kind] if not option.host):
        type_, default = option_type(option), option.default
        if isinstance(default, str):
            default = f"{type_}::{ENUMS[type_].variant(default)}"
        type_ = f"Option<{type_}>" if default is None else type_
        fields += f"{doc(option.doc)}pub {option.name}: {type_},\n"
        defaults += f"{option.name}: {default},"
    return f"""
        /// The core's part of `flakeline::{pascal(kind)}Options`.
        #[derive(Clone, Copy, Debug)]
        pub struct {SETTINGS[kind]} {{ {fields} }}

        impl Default for {SETTINGS[kind]} {{ fn default() -> Self {{ Self {{ {defaults} }} }} }}
    """


def setters(kind: str) -> str:
    def setter(o: Option) -> str:
        value = f"Some({o.name})" if o.default is None else o.name
        return f"""{doc(o.doc_with_default)}#[must_use]
            pub fn {o.name}(mut self, {o.name}: {option_type(o)}) -> Self {{
                self.settings.{o.name} = {value};
                self
            }}\n\n"""

    body = "".join(setter(option) for option in OPTIONS[kind] if not option.host)
    return f"impl crate::{pascal(kind)}Options {{ {body} }}\n\n"


def by_name(kind: str) -> str:
    def arm(o: Option) -> str:
        case = "Number" if o.type == "number" else "Text"
        value = "value.parse()?" if o.type in ENUMS else "value"
        return f'("{o.name}", Value::{case}(value)) => self.{o.name}({value}),'

    return f"""
        impl Options for flakeline::{pascal(kind)}Options {{
            fn set(self, name: &str, value: Value<'_>) -> Result<Self> {{
                Ok(match (name, value) {{ {"".join(map(arm, OPTIONS[kind]))} _ => return Err(UNKNOWN) }})
            }}
        }}
    """


def stat_fields() -> str:
    return "".join(f"{doc(s.doc)}pub {s.name}: {STAT_TYPES[s.type]},\n" for s in STATS)


def host_stats() -> str:
    copies = "".join(f"{s.name}: counts.{s.name}," for s in STATS)
    counters = "".join(f'("{s.name}", self.{s.name}),' for s in STATS if s.type == "count")
    return f"""
        use std::collections::BTreeMap;

        use flakeline_core::ErrorCode;
        use flakeline_core::generate::Counts;

        /// Counts since the generator was opened, or since a fork.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Stats {{
            {stat_fields()}/// Failed calls, by code.
            pub failures: BTreeMap<ErrorCode, u64>,
        }}

        impl Stats {{
            pub(super) fn new(counts: Counts, failures: BTreeMap<ErrorCode, u64>) -> Self {{
                Self {{ {copies} failures }}
            }}

            /// Every field that is a plain number, by name, for a metrics exporter.
            pub fn counters(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {{
                [{counters}].into_iter()
            }}
        }}
    """


def bridge_stats() -> str:
    values = "".join(f'("{s.name}", Stat::{pascal(s.type)}(stats.{s.name})),' for s in STATS)
    return f"""
        /// Every stat but `failures`, in the table's order.
        pub fn stats(stats: &flakeline::Stats) -> [(&'static str, Stat); {len(STATS)}] {{ [{values}] }}
    """


def outputs() -> dict[str, str]:
    used = sorted({o.type for options in OPTIONS.values() for o in options if o.type in ENUMS})
    return {
        "core/src/enums.rs": rust_file(
            "The enums that every language has.",
            "use core::{fmt, str::FromStr};\n\nuse crate::error::{Error, ErrorCode, Result};\n"
            + "".join(map(enum, ENUMS.values())),
        ),
        "core/src/settings.rs": rust_file(
            "The options that the core reads, and what a generator counts.",
            f"use crate::enums::{{{','.join(used)}}};\nuse crate::error::ErrorCode;\n"
            + "".join(map(settings, SETTINGS))
            + "\n/// What a generator has done so far.\n"
            + "#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]\n"
            + f"pub struct Counts {{ {stat_fields()} }}",
        ),
        "bindings/host/src/setters.rs": rust_file(
            "The options that go straight to the core.",
            f"use crate::{{{','.join(used)}}};\n\n" + "".join(map(setters, SETTINGS)),
        ),
        "bindings/host/src/generate/stats.rs": rust_file(
            "What a generator has done.", host_stats()
        ),
        "bindings/bridge/src/by_name.rs": rust_file(
            "Options and stats, by their names.",
            "use flakeline::Result;\n\nuse crate::generator::{Options, Stat, UNKNOWN, Value};\n"
            + "".join(map(by_name, OPTIONS))
            + bridge_stats(),
        ),
    }
