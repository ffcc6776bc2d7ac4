"""Follows the tutorial in one shell, as its reader does. The install tests use this too."""

import re
import shutil
import socket
import subprocess

from pages import TUTORIAL, examples, steps

END = "end of step, status "
# IDs, times and holders, which differ in every run.
VARYING = re.compile(r"\d{13,}|\d{4}-\d\d-\d\dT[\d:.]+Z|[\w.-]+:\d+")


def follow(folder, env):
    """Runs every step in `folder`, with the `python`, `node` and `flakeline` on env's PATH."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        env = {**env, "PORT": str(free.getsockname()[1])}
    with subprocess.Popen(
        [shutil.which("bash")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env=env,
        text=True,
        bufsize=1,
    ) as shell:
        # The service writes to its store as it exits, so read its output to the end.
        shell.stdin.write("trap '{ kill $service; cat <&3; } &>/dev/null' EXIT\n")
        for example in examples(TUTORIAL):
            if example.language in ("python", "js"):
                name = example.code.split()[1]  # The first line is a comment with the file's name.
                (folder / name).write_text(example.code)
            elif example.language == "console":
                for command, shown in steps(example.code):
                    printed = run(shell, command)
                    assert masked(printed) == masked(shown), f"{command} printed:\n{printed}"


def run(shell, command):
    if command.endswith("&"):
        # A service prints one line when it is ready. Through a pipe, one that dies is not waited for.
        shell.stdin.write(f"exec 3< <(exec {command[:-1]}); service=$!\n")
        command = "head -n 1 <&3"
    shell.stdin.write(f"{command.replace('%1', '$service')}\necho {END}$?\n")
    printed = ""
    while (line := shell.stdout.readline()) and not line.startswith(END):
        printed += line
    assert line == f"{END}0\n", f"{command} failed after printing:\n{printed}"
    return printed


def masked(output):
    return VARYING.sub("*", output).split()
