"""Each language's public surface, read from what its users build against.

A reader yields (owner, name, declaration). The owner is empty for a top-level name, and the
declaration is None for a name that another declaration already covers.
"""

import ast
import re
import subprocess
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True)


def without_comments(source):
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", source, flags=re.DOTALL)


def last_word(text):
    return re.findall(r"\w+", text)[-1]


def python(index="__init__.py", sources="_[a-z]*.py*"):
    folder = ROOT / "packages/python/flakeline"
    listed = re.search(r"__all__ = \[.*?\]", (folder / index).read_text(), re.DOTALL)
    exported = re.findall(r'"(\w+)"', listed[0])

    def declare(owner, node):
        name = getattr(node, "name", None) or ast.unparse(node).split()[0].rstrip(":")
        private = name.startswith("_") and not name.startswith("__")
        if isinstance(node, ast.Expr) or private or not (owner or name in exported):
            return
        yield owner, name, " ".join(re.match(r"(@.*\n)*.*", ast.unparse(node))[0].split())
        if isinstance(node, ast.FunctionDef):
            yield from (
                (name, argument.arg, None) for argument in node.args.args + node.args.kwonlyargs
            )
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                yield from declare(name, member)

    for path in sorted(folder.glob(sources)):
        for node in ast.parse(path.read_text()).body:
            yield from declare("", node)
        for choices in re.findall(r"Literal\[(.*?)\]", path.read_text(), re.DOTALL):
            yield from (("Literal", word, word) for word in re.findall(r"\w+", choices))


def javascript():
    folder = ROOT / "packages/js/dist/types"
    declared = {}
    for path in folder.glob("*.d.ts"):
        source = without_comments(path.read_text())
        for block in re.split(r"\n(?=export |declare |import |interface |type )", source):
            head, *members = block.strip().splitlines() or [""]
            if name := re.search(r"(?:class|function|const|interface|type) (\w+)", head):
                declared.setdefault(name[1], []).append((head, members))
    index = without_comments((folder / "index.d.ts").read_text())
    for name in re.findall(r"\w+", " ".join(re.findall(r"\{(.*?)\} from", index, re.DOTALL))):
        for head, members in declared.get(name, []):
            yield "", name, head
            yield from ((name, word, None) for word in re.findall(r'"(\w+)"', head))
            bases = [declared.get(base, []) for base in re.findall(r"extends (\w+)", head)]
            inherited = [member for base in bases for _, own in base for member in own]
            for member in map(str.strip, members + inherited):
                if re.search(r"\w", member) and not member.startswith(("private ", "#")):
                    yield name, last_word(re.split(r"[(:<]", member)[0] or member), member


def go():
    owner = ""
    for line in run("go", "doc", "-C", "packages/go", "-all").splitlines():
        line = without_comments(line).rstrip()
        if found := re.match(r"func (?:\(\w* ?\*?(\w+).*?\) )?(\w+)", line):
            yield found[1] or "", found[2], line
        elif found := re.match(r"(type|const|var) (\w*)", line):
            owner = found[2] if found[1] == "type" else ""
            if found[2]:
                yield "", found[2], line
        elif found := re.match(r"\t([A-Z]\w*)", line):
            yield owner, found[1], " ".join(line.split())


def c():
    source = without_comments((ROOT / "bindings/c/include/flakeline.h").read_text())
    for found in re.finditer(r"^#define (FLAKELINE_\w+) .*", source, re.MULTILINE):
        yield "", found[1], found[0]
    source = re.sub(r'^(#|extern "C").*', "", source, flags=re.MULTILINE)
    for found in re.finditer(r"[^;{}]+(?:\{([^{}]*)\}[^;{}]*)?;", source):
        name = last_word(found[0] if found[1] else found[0].partition("(")[0])
        # A struct stays on one line, because the order of its fields is part of the ABI.
        yield "", name, " ".join(found[0].split())
        for field in re.findall(r"(\w+)(?:\[\w+\])?;", found[1] or ""):
            yield name, field, None


def jvm(package="io/github/flakeline"):
    jar = ROOT / "target/jvm/lib/flakeline.jar"
    entries = zipfile.ZipFile(jar).namelist()
    classes = [name[:-6] for name in entries if re.fullmatch(rf"{package}/[\w$]+\.class", name)]
    listing = run("javap", "-protected", "-constants", "-cp", jar, *sorted(classes))
    for head, body in re.findall(r"^(public .*?) \{\n(.*?)^\}", listing, re.MULTILINE | re.DOTALL):
        owner = last_word(re.search(r"(?:class|interface) ([\w.$]+)", head)[1])
        short = re.sub(r"\b[a-z]+\.(?=[a-zA-Z])", "", f"{head}\n{body}").splitlines()
        yield "", owner, short[0]
        for member in short[1:]:
            yield owner, last_word(re.split(r"[(=;]", member)[0]), member.strip()


def rust():
    """As cargo-public-api lists it, without the modules' paths."""
    # Only an unstable option makes rustdoc write JSON.
    flags = "RUSTC_BOOTSTRAP=1", "RUSTDOCFLAGS=-Zunstable-options --output-format=json"
    doc = "cargo doc -q --no-deps -p flakeline -p flakeline-core --features serde,chrono --target-dir target/api"
    run("env", *flags, *doc.split())
    files = (f"target/api/doc/{crate}.json" for crate in ("flakeline", "flakeline_core"))
    for line in run("cargo", "run", "-q", "-p", "flakeline-public-api", *files).splitlines():
        line = re.sub(r"\b(?:[a-z_][a-z_0-9]*::)+", "", line)
        if not re.match(r"impl.* !?(Freeze|Unpin|UnsafeUnpin|UnwindSafe|RefUnwindSafe) for ", line):
            name = re.search(r"pub (?:[a-z]+ )*(?:\w+(?:<.*?>)?::)?(\w+)", line)
            yield "", name[1] if name else "", line


def adapters():
    """The optional modules, whose names follow their frameworks and not the other languages."""
    for module in "django", "prometheus", "pydantic":
        for owner, name, text in python(f"{module}.py", f"{module}.py"):
            yield f"{module} {owner}".strip(), name, text
    yield from jvm("io/github/flakeline/(?!internal)[a-z]+")


def command_line(*path):
    usage = run("target/release/flakeline", *path, "--help")
    for option in re.findall(r"^ +((?:-\w, )?--[\w-]+(?: <\S+>)?)", usage, re.MULTILINE):
        yield " ".join(path), "", option
    commands = re.search(r"^Commands:\n((?:  .*\n)+)", usage, re.MULTILINE)
    for name in re.findall(r"^  (\w+)", commands[1] if commands else "", re.MULTILINE):
        if name != "help":
            yield from command_line(*path, name)


LIBRARIES = [rust, python, javascript, go, c, jvm]
