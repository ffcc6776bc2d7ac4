"""Runs each fenced example of the README and the manual, alone, in an empty folder."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from pages import PAGES, ROOT, TUTORIAL, examples, steps
from tutorial import follow

EXAMPLES = [example for page in PAGES if page != TUTORIAL for example in examples(page)]
LIBRARY = ROOT / "target/c/lib"
LINK = f"-L'{LIBRARY}' -Wl,-rpath,'{LIBRARY}' -lflakeline"
# Each language's file name, and the shell command that runs it.
PROGRAMS = {
    "python": ("example.py", f"'{sys.executable}' example.py"),
    "js": ("example.mjs", "node example.mjs"),
    "go": ("example.go", "go run example.go"),
    "java": ("Example.java", f"java -ea -cp '{ROOT}/target/jvm/lib/*' Example.java"),
    "c": (
        "example.c",
        f"cc -Wall -Werror example.c -I'{ROOT}/bindings/c/include' {LINK} && ./a.out",
    ),
}
# What short examples leave out, around the lines after their imports.
MAINS = {
    "go": "package main\n{imports}func main() {{\n{body}}}\n",
    "java": "{imports}class Example {{ public static void main(String[] a) {{\n{body}}}}}\n",
    "c": "{imports}int main(void) {{\n{body}}}\n",
}


def each(chosen):
    return pytest.mark.parametrize("example", chosen, ids=lambda example: example.place)


def written_in(*languages):
    return [example for example in EXAMPLES if example.language in languages and not example.source]


@pytest.fixture
def folder():
    # Under tests/, so that Node and Go find the packages. Go's ./... skips names with a dot.
    with tempfile.TemporaryDirectory(prefix=".example-", dir=ROOT / "tests") as path:
        yield Path(path)


def environment(folder):
    path = f"{ROOT / 'target/release'}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, "XDG_STATE_HOME": str(folder / "state")}


def shell(command, folder):
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment(folder),
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


@each(written_in(*PROGRAMS))
def test_program_succeeds(example, folder):
    code = example.code
    if example.language in MAINS and "main(" not in code:
        imports, body = re.fullmatch(r"((?:(?:import|#include) .*\n)*)((?s:.*))", code).groups()
        code = MAINS[example.language].format(imports=imports, body=body)
    name, command = PROGRAMS[example.language]
    (folder / name).write_text(code)
    done = shell(command, folder)
    assert done.returncode == 0, done.stdout + done.stderr


@each(written_in("console"))
def test_commands_print_what_the_page_shows(example, folder):
    for command, shown in steps(example.code):
        done = shell(command, folder)
        assert done.stdout.rstrip() == shown.rstrip(), done.stderr


def test_the_tutorial_works_as_written(folder):
    follow(folder, environment(folder))


def test_each_line_of_an_excerpt_is_in_its_file():
    for example in filter(lambda example: example.source, EXAMPLES):
        source = (ROOT / example.source).read_text()
        missing = [line for line in example.code.splitlines() if line.strip() not in source]
        assert not missing, example.place


def test_rust_examples_are_on_the_page_that_doctests_read():
    assert {example.place.partition(":")[0] for example in written_in("rust")} == {"rust.md"}
