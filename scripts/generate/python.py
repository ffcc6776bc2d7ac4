"""Python's copies."""

from .tables import CODES
from .text import NOTICE


def codes() -> str:
    head = f"# {NOTICE}\n\n\nclass ErrorCode:\n"
    head += '    """The values of an error\'s `code`."""\n\n'
    return head + "".join(f'    {c.name.upper()} = "{c.name}"\n' for c in CODES)


def outputs() -> dict[str, str]:
    return {"packages/python/flakeline/_codes.py": codes()}
