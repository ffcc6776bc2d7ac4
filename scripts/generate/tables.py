"""Reads the tables that every language's copy is written from."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Code(NamedTuple):
    number: int
    variant: str
    name: str
    sentence: str

    @property
    def doc(self) -> str:
        cause = self.sentence.split(";")[0]
        return f"{cause[0].upper()}{cause[1:]}."


class Value(NamedTuple):
    name: str
    variant: str
    doc: str


@dataclass
class Enum:
    name: str
    doc: str
    values: list[Value]
    c_prefix: str
    c_first: int = 1
    closed: bool = False
    default: str | None = None
    unknown: str | None = None
    aliases: dict[str, str] = field(default_factory=dict)

    def variant(self, name: str) -> str:
        return next(value.variant for value in self.values if value.name == name)


@dataclass
class Option:
    name: str
    doc: str
    type: str = "number"
    default: int | str | None = None
    host: bool = False

    @property
    def doc_with_default(self) -> str:
        shown = f"{self.default:,}" if isinstance(self.default, int) else f"`{self.default}`"
        return self.doc if self.default is None else f"{self.doc} The default is {shown}."


@dataclass
class Stat:
    name: str
    doc: str
    type: str = "count"
    gauge: bool = False


def rows(path: str, pattern: str) -> list[tuple[str, ...]]:
    found = re.findall(pattern, (ROOT / path).read_text(), re.MULTILINE)
    return [tuple(cell.replace('\\"', '"') for cell in row) for row in found]


CODES = [
    Code(int(number), *rest)
    for number, *rest in rows("core/src/error.rs", r'^ +(\d+) (\w+) "(\w+)" "(.*)",$')
]
ANOMALIES = [
    Value(name, variant, doc)
    for variant, name, doc in rows("core/src/chain/anomaly.rs", r'^ +(\w+) "(\w+)" "(.*)",$')
]
_TABLES = tomllib.loads((ROOT / "bindings/bridge/tables.toml").read_text())
ENUMS = {
    name: Enum(name, **table | {"values": [Value(*value) for value in table["values"]]})
    for name, table in _TABLES["enums"].items()
}
OPTIONS = {kind: [Option(**row) for row in table] for kind, table in _TABLES["options"].items()}
STATS = [Stat(**row) for row in _TABLES["stats"]["generator"]]
