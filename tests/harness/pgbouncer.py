"""A real PgBouncer in transaction mode, in front of a test server."""

import shutil
import signal
import socket

from debian import unpacked
from servers import PASSWORD, UNPRIVILEGED, Server


def program():
    """The one on PATH, or else Debian's."""
    if found := shutil.which("pgbouncer"):
        return [found]
    folder, env = unpacked("pgbouncer")
    return [*env, folder / "usr/sbin/pgbouncer"]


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
