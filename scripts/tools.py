"""Makes .tools/NAME hold these conda-forge packages: tools.py NAME [SPEC...]

With no SPEC, they are those of PINNED. This runs on whatever Python the system has, from 3.8.
"""

import asyncio
import fcntl
import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import Callable  # noqa: UP035

TOOLS = Path(__file__).resolve().parents[1] / ".tools"
# The last release for Python 3.9, which macOS has.
RATTLER = "py-rattler==0.25.0"
# What a recipe can ask for with `need`. common.just puts each one's bin folder on PATH.
PINNED = {
    "just": "just=1.48",
    "rust": "rust=1.94.0 rust-std-wasm32-unknown-unknown=1.94.0"
    " c-compiler=1.11 cxx-compiler=1.11 pkg-config=0.29",
    "python": "python=3.12 uv=0.12",
    "node": "nodejs=22 binaryen=121",
    "go": "go-nocgo=1.26",
    "java": "openjdk=17 maven=3.9",
    "postgres": "postgresql=17",
    "redis": "redis-server=8",
    "mysql": "mysql-server=9.6 mysql-client=9.6",
    "etcd": "etcd=3.4",
    "kcat": "kafkacat=1.7.1",
}


def ensure(name: str, specs: "list[str]", install: "Callable[[Path, list[str]], None]") -> Path:
    """One process installs while others wait. The record comes last, so half an install is redone."""
    folder = TOOLS / name
    # Installed files hold their own path, so a moved checkout installs again.
    record, wanted = folder / ".installed", "\n".join([str(folder), *specs])
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not record.exists() or record.read_text() != wanted:
            print(f"Installing {', '.join(specs)} into .tools/{name}", file=sys.stderr)
            if folder.exists():
                record.unlink(missing_ok=True)
                shutil.rmtree(folder)
            install(folder, specs)
            record.write_text(wanted)
    return folder


def pip_command(scratch: str) -> "list[str]":
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if importlib.util.find_spec("ensurepip"):
        venv.create(scratch, with_pip=True)
        return [f"{scratch}/bin/python", "-m", "pip"]
    # Debian and Ubuntu leave both out. Unpacking their package needs no root.
    unpack = "apt-get -qq download python3-pip && dpkg -x python3-pip_*.deb ."
    if subprocess.run(unpack, shell=True, cwd=scratch, check=False).returncode:
        sys.exit(f"{sys.executable} has no pip, and apt could not fetch it. Install python3-pip.")
    return [sys.executable, f"{scratch}/usr/lib/python3/dist-packages/pip"]


def from_pypi(folder: Path, specs: "list[str]") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [*pip_command(scratch), "install", "--quiet", "--no-user", "--only-binary=:all:"]
        done = subprocess.run([*pip, "--target", folder, *specs], capture_output=True, check=False)
        if done.returncode:
            sys.exit(f"pip could not install {specs[0]}:\n{done.stderr.decode(errors='replace')}")


def from_conda_forge(folder: Path, specs: "list[str]") -> None:
    sys.path.insert(0, str(ensure("rattler", [RATTLER], from_pypi)))
    rattler = importlib.import_module("rattler")

    async def install() -> None:
        client = rattler.Client([rattler.networking.RetryMiddleware()])
        gateway, system = rattler.Gateway(client=client), rattler.VirtualPackage.detect()
        # As for conda, this names another system to install for, such as win-64.
        platform = rattler.Platform(os.environ.get("CONDA_SUBDIR", str(rattler.Platform.current())))
        records = await rattler.solve(
            ["conda-forge"], specs, gateway, [platform, "noarch"], virtual_packages=system
        )
        await rattler.install(
            records, folder, platform=platform, client=client, show_progress=False
        )

    try:
        asyncio.run(install())
    except Exception as error:  # noqa: BLE001 (rattler's errors share no other class)
        sys.exit(
            f"Could not install .tools/{folder.name} from conda-forge: {error}\n"
            "Behind a proxy, set HTTPS_PROXY, and SSL_CERT_FILE if it has its own certificate."
        )


if __name__ == "__main__":
    _, name, *specs = sys.argv
    ensure(name, specs or PINNED[name].split(), from_conda_forge)
    # rattler's threads outlive its calls, and can crash an interpreter that is shutting down.
    os._exit(0)
