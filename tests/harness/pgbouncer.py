"""A real PgBouncer in transaction mode, in front of a test server."""

import os
import shutil
import signal
import socket
import subprocess

from runtimes import ROOT
from servers import PASSWORD, UNPRIVILEGED, Server, tool

UNPACKED = ROOT / ".tools/pgbouncer"


def program():
    """The one on PATH, or else Debian's, which is unpacked and not installed as a service."""
    if found := shutil.which("pgbouncer"):
        return [found]
    if not (UNPACKED / "usr/sbin/pgbouncer").exists():
        UNPACKED.mkdir(parents=True, exist_ok=True)
        if os.geteuid() == 0:
            subprocess.run([tool("apt-get"), "-qq", "update"], check=True)
        needs = subprocess.check_output([tool("apt-cache"), "depends", "pgbouncer"], text=True)
        libraries = [
            word for word in needs.split() if word.startswith(("libevent", "libc-ares", "libcares"))
        ]
        subprocess.run(
            ["apt-get", "-qq", "download", "pgbouncer", *libraries], cwd=UNPACKED, check=True
        )
        for package in sorted(UNPACKED.glob("*.deb")):
            subprocess.run(["dpkg", "-x", package, UNPACKED], check=True)
    folders = ":".join(map(str, UNPACKED.glob("**/*-linux-gnu")))
    return ["env", f"LD_LIBRARY_PATH={folders}", UNPACKED / "usr/sbin/pgbouncer"]


class PgBouncer(Server):
    crash_signal = signal.SIGKILL

    def __init__(self, postgres, *roles):
        super().__init__()
        self.postgres, self.roles = postgres, roles

    def before(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def command(self):
        (self.folder / "users").write_text(
            "".join(f'"{role}" "{PASSWORD}"\n' for role in self.roles)
        )
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
        )
        return [*UNPRIVILEGED, *program(), "pgbouncer.ini"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
