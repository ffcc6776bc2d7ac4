"""Real PostgreSQL and Redis servers on loopback, in temporary folders.

As a command, it starts both, runs its arguments with their URLs in FLAKELINE_TEST_POSTGRES and
FLAKELINE_TEST_REDIS, and stops them.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

PASSWORD = "s3cret-pw"
# PostgreSQL refuses to run as root. In a user namespace it need not, and can still read the tools.
UNPRIVILEGED = (
    ["unshare", "--user", "--map-user=65534", "--map-group=65534"] if os.geteuid() == 0 else []
)
# The least that a Redis user needs. The manual shows the same.
REDIS_RULES = (
    "~flakeline:* +evalsha +script|load +time +hget +hmget +hgetall +hset +hincrby +config|get"
)


def tool(name):
    return shutil.which(name) or sys.exit(f"{name} is missing from PATH; ./dev installs it")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)


class Server:
    """`with Server() as server` starts it. `kill` and `start` crash and restart it on the same data."""

    def __init__(self, *settings):
        self.settings, self.port, self.process = settings, free_port(), None
        self.folder = Path(tempfile.mkdtemp(prefix="flakeline-server-"))

    def __enter__(self):
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"

        def ready():
            # A killed server's children can hold its memory for a moment longer.
            if self.process is None or self.process.poll() is not None:
                with log.open("a") as out:
                    self.process = subprocess.Popen(
                        self.command(), cwd=self.folder, stdout=out, stderr=out
                    )
            return self.answers()

        try:
            wait_until(ready, type(self).__name__)
        except TimeoutError as error:
            raise TimeoutError(log.read_text()[-2000:]) from error

    def kill(self):
        if self.process:
            self.process.send_signal(self.crash_signal)
            self.process.wait()
            self.process = None

    @contextmanager
    def frozen(self):
        """Stops the server and its children. Connections stay open, and nothing answers."""
        self.process.send_signal(signal.SIGSTOP)
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text()

        def signal_children(number):
            for child in children.split():
                with suppress(ProcessLookupError):
                    os.kill(int(child), number)

        try:
            signal_children(signal.SIGSTOP)
            yield
        finally:
            signal_children(signal.SIGCONT)
            self.process.send_signal(signal.SIGCONT)


class Postgres(Server):
    # Immediate shutdown: every backend dies without a checkpoint, and the next start replays the log.
    crash_signal = signal.SIGQUIT

    @property
    def url(self):
        return f"postgres://app:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def unprivileged(self, name, *arguments):
        return [*UNPRIVILEGED, tool(name), "-D", "data", *arguments]

    def prepare(self):
        (self.folder / "password").write_text(PASSWORD)
        command = self.unprivileged(
            "initdb", "-U", "app", "--pwfile=password", "-A", "scram-sha-256", "--no-sync"
        )
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)

    def command(self):
        fixed = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories="]
        return self.unprivileged(
            "postgres", *(f"--{setting}" for setting in [*fixed, *self.settings])
        )

    def answers(self):
        command = [tool("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(command, check=False).returncode == 0

    def sql(self, statement):
        command = [tool("psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", self.url, "-c", statement]
        return subprocess.check_output(command, text=True).strip()

    def add_role(self, name):
        """A role with a schema of its own, which is first on its search path. Returns its URL."""
        self.sql(
            f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'; CREATE SCHEMA AUTHORIZATION {name}"
        )
        return self.url.replace("//app:", f"//{name}:")


class Redis(Server):
    crash_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}"

    def command(self):
        fixed = f"--bind 127.0.0.1 --port {self.port} --requirepass {PASSWORD} --appendonly yes --appendfsync always"
        fixed += f" --user service on >{PASSWORD} {REDIS_RULES}"
        return [tool("redis-server"), *fixed.split(), *self.settings]

    @property
    def acl_url(self):
        return self.url.replace("//:", "//service:")

    def answers(self):
        return self.call("PING") == "PONG"

    def call(self, *words, script=None):
        command = [tool("redis-cli"), "-h", "127.0.0.1", "-p", str(self.port), *words]
        env = {**os.environ, "REDISCLI_AUTH": PASSWORD}
        return subprocess.run(
            command, env=env, input=script, capture_output=True, text=True, check=False
        ).stdout.strip()


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        urls = {"FLAKELINE_TEST_POSTGRES": postgres.url, "FLAKELINE_TEST_REDIS": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls, check=False).returncode)
