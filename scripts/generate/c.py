"""C's copies, as Rust that cbindgen turns into the header."""

from .tables import ANOMALIES, CODES, ROOT
from .text import NOTICE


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


def outputs() -> dict[str, str]:
    return {"bindings/c/src/codes.rs": codes(), "bindings/c/cbindgen.toml": anomalies()}
