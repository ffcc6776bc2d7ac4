"""Java's copies, laid out as google-java-format would."""

import re
from collections.abc import Iterable

from .tables import ANOMALIES, CODES, ENUMS, OPTIONS, STATS, Enum, Option, Stat
from .text import NOTICE, camel, comment, pascal, with_regions

FOLDER = "packages/jvm/src/main/java/io/github/flakeline"
OPTION_USERS = {
    "segment": "a {@link SegmentGenerator}",
    "claim": "{@link Claims#open}",
    "begin": "{@link Claims#begin}",
    "lock": "{@link Claims#lock}",
}
STAT_TYPES = {"count": "long", "optional": "OptionalLong", "code": "Optional<ErrorCode>"}


def javadoc(text: str, indent: str = "  ") -> str:
    text = re.sub(r"`(\w+_ms)`", lambda name: f"`{camel(name[1])}`", text)
    text = re.sub(r"`(.*?)`", r"{@code \1}", text)
    line = f"{indent}/** {text} */"
    if len(line) <= 100:
        return f"{line}\n"
    return f"{indent}/**\n{comment(text, f'{indent} * ')}{indent} */\n"


def method(doc: str, signature: str, *statements: str) -> str:
    body = "".join(f"    {statement};\n" for statement in statements)
    return f"\n{javadoc(doc)}  public {signature} {{\n{body}  }}\n"


def java_file(doc: str, declaration: str, body: str, needs: str | None = None) -> str:
    imports = f"import {needs};\n\n" if needs else ""
    return (
        f"// {NOTICE}\n\npackage io.github.flakeline;\n\n{imports}"
        f"{javadoc(doc, '')}public {declaration} {{\n{body}}}\n"
    )


def enum(name: str, doc: str, values: Iterable[tuple[str, str]], parse: str = "") -> str:
    constants = ",\n".join(f"{javadoc(meaning)}  {value.upper()}" for value, meaning in values)
    to_string = (
        f"\n{javadoc('The name in lower case, as in every language.')}  @Override\n"
        "  public String toString() {\n    return Convert.name(this);\n  }\n"
    )
    needs = "io.github.flakeline.internal.GlueKt" if parse else None
    return java_file(doc, f"enum {name}", f"{constants};\n{parse}{to_string}", needs)


def table_enum(e: Enum) -> str:
    parse = method(
        "Reads a name, in any letter case.",
        f"static {e.name} parse(String name)",
        f"String known = Core.call(() -> GlueKt.parse{e.name}(Convert.text(name)))",
        f"return Convert.constant({e.name}.class, known)",
    )
    values = ((value.name, value.doc) for value in e.values)
    return enum(e.name, e.doc, values, parse if e.unknown else "")


def setters(owner: str, option: Option) -> str:
    name = camel(option.name)
    type_ = {"number": "long", "text": "String"}.get(option.type, option.type)
    text = method(
        option.doc_with_default,
        f"{owner} {name}({type_} {name})",
        f'values.set("{option.name}", {name})',
        "return this",
    )
    if option.name.endswith("_ms"):
        # Every object already has `wait`.
        short = "waitUpTo" if name == "waitMs" else name.removesuffix("Ms")
        text += method(
            f"{{@link #{name}}}, as a duration that is rounded up to the millisecond.",
            f"{owner} {short}(Duration duration)",
            f"return {name}(Convert.ms(duration))",
        )
    return text


def all_setters(kind: str) -> str:
    return "".join(setters(f"{pascal(kind)}Options", option) for option in OPTIONS[kind])


def options_class(kind: str) -> str:
    name = f"{pascal(kind)}Options"
    return java_file(
        f"The options of {OPTION_USERS[kind]}, which reads them once. "
        "Each setter returns this object.",
        f"final class {name}",
        "  final OptionValues values = new OptionValues();\n\n"
        f"{javadoc('The defaults.')}  public {name}() {{}}\n{all_setters(kind)}",
        "java.time.Duration",
    )


def getter(stat: Stat) -> str:
    signature = f"{STAT_TYPES[stat.type]} {camel(stat.name)}()"
    return method(stat.doc, signature, f'return {stat.type}("{stat.name}")')


def anomaly_doc(sentence: str) -> str:
    whole = sentence if sentence.startswith("the ") else f"the header {sentence}"
    return f"{whole[0].upper()}{whole[1:]}."


def outputs() -> dict[str, str]:
    codes = ((code.name, code.doc) for code in CODES)
    anomalies = ((anomaly.name, anomaly_doc(anomaly.doc)) for anomaly in ANOMALIES)
    stats = "".join(map(getter, STATS))
    classes = {
        "ErrorCode": enum("ErrorCode", "Why a call failed.", codes),
        "AnomalyCode": enum("AnomalyCode", "The kind of an {@link Anomaly}.", anomalies),
        **{name: table_enum(e) for name, e in ENUMS.items()},
        **{f"{pascal(kind)}Options": options_class(kind) for kind in OPTION_USERS},
        "IdOptions": with_regions(f"{FOLDER}/IdOptions.java", options=f"{all_setters('id')}\n"),
        "Stats": with_regions(f"{FOLDER}/Stats.java", stats=f"{stats}\n"),
    }
    return {f"{FOLDER}/{name}.java": text for name, text in classes.items()}
