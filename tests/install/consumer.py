"""A user's project: an empty folder outside the checkout, and a shell in it."""

import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
DIST = Path(os.environ.get("FLAKELINE_DIST", ROOT / "dist")).resolve()

# Discord's documented ID 175928847299117063 and its time. Every program decodes it.
PUBLISHED_ID = 175928847299117063
PUBLISHED_TIME = "2016-04-30T11:18:25.796Z"
TWITTER_EPOCH_MS = 1288834974657

# Through these a program could find the checkout's own build, or another store.
HIDDEN = ("FLAKELINE_", "VIRTUAL_ENV", "PYTHONPATH", "NODE_PATH", "CLASSPATH", "PKG_CONFIG_")


class Consumer:
    def __init__(self, folder):
        assert not folder.resolve().is_relative_to(ROOT), "TMPDIR must be outside the checkout"
        self.folder = folder
        self.began_ms = time.time_ns() // 1_000_000
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(HIDDEN)}
        # The tests' own Python environment has flakeline and maturin in it.
        path = [entry for entry in os.get_exec_path() if Path(entry) != Path(sys.prefix, "bin")]
        self.env |= {
            "PATH": os.pathsep.join(path),
            "XDG_STATE_HOME": str(folder / "state"),
            "LOCALAPPDATA": str(folder / "state"),
            "CHECKOUT": str(ROOT),
            "DIST": str(DIST),
            "V": VERSION,
            "ARCH": platform.machine(),
        }

    def add(self, *fixtures):
        """Copies these folders of fixtures/ in, each over the one before."""
        for name in fixtures:
            shutil.copytree(HERE / "fixtures" / name, self.folder, dirs_exist_ok=True)

    def unpack(self, name):
        """Unpacks a tarball of dist/, and returns the folder that it holds."""
        with tarfile.open(DIST / name) as tarball:
            tarball.extractall(self.folder, filter="data")
            return self.folder / tarball.getnames()[0].split("/")[0]

    def prefer(self, folder):
        self.env["PATH"] = f"{folder}{os.pathsep}{self.env['PATH']}"

    def keep_on_path(self, *programs):
        """Leaves only these on PATH. Dropping folders would not do: Rust shares one with them."""
        folder = self.folder / ".path"
        folder.mkdir()
        for program in programs:
            if found := shutil.which(program, path=self.env["PATH"]):
                (folder / program).symlink_to(found)
        self.env["PATH"] = str(folder)

    def attempt(self, command, given=""):
        """Runs a line of shell, or a list of arguments with no shell, on the input `given`."""
        return subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=self.folder,
            env=self.env,
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=3600,
            check=False,
        )

    def run(self, command, given=""):
        """The standard output of a command that must succeed."""
        done = self.attempt(command, given)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout.strip()

    @contextmanager
    def serving(self, command):
        """Runs a server that listens on 127.0.0.1:$PORT, and yields its URL."""
        with socket.create_server(("127.0.0.1", 0)) as unused:
            address = unused.getsockname()
        env = self.env | {"PORT": str(address[1])}
        server = subprocess.Popen(
            command,
            shell=True,
            cwd=self.folder,
            env=env,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + 300
            while not listens(address):
                assert server.poll() is None and time.monotonic() < deadline, command
                time.sleep(0.1)
            yield f"http://127.0.0.1:{address[1]}/"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()

    def assert_works(self, output):
        """A program prints the published ID's time, then a new Twitter ID from slot 7."""
        timestamp, new_id = output.split()
        assert timestamp == PUBLISHED_TIME
        unix_ms, slot = (int(new_id) >> 22) + TWITTER_EPOCH_MS, int(new_id) >> 12 & 1023
        assert slot == 7
        assert self.began_ms <= unix_ms <= time.time() * 1000
        assert list(self.folder.glob("state/flakeline/pools/*/7.state"))

    def assert_command_works(self, *flakeline):
        decode = [*flakeline, "decode", "--layout=discord", str(PUBLISHED_ID), "--format=csv"]
        row = dict(zip(*(line.split(",") for line in self.run(decode).splitlines()), strict=True))
        new_id = self.run([*flakeline, "new", "--layout=twitter", "--slot=7"])
        self.assert_works(f"{row['timestamp']} {new_id}")


def listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
