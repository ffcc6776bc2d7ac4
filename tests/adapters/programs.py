"""How to run the programs that the justfile builds."""

import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
OUT = ROOT / "target/adapters"


def java(*arguments):
    folder = Path(os.environ.get("FLAKELINE_TEST_SPRING", OUT))
    path = f"{folder / 'classes'}{os.pathsep}{(folder / 'classpath').read_text()}"
    return ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", path, *arguments]


def jdbc(mysql):
    url = urlsplit(mysql.url)
    query = f"user={url.username}&password={url.password}"
    return f"jdbc:mysql://{url.hostname}:{url.port}{url.path}?{query}"


def node(name, *arguments):
    return ["node", HERE / "node" / f"{name}.mjs", *arguments]


def go(recipe):
    return [OUT / "go-recipes", recipe]


def run(command, cwd=None, **env):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | env,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
