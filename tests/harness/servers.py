"""Real PostgreSQL, Redis, MySQL, MariaDB and etcd servers on loopback, in temporary folders.

As a command, it starts one of each, runs its arguments with their URLs in FLAKELINE_TEST_POSTGRES,
FLAKELINE_TEST_REDIS and so on, and stops them.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pymysql
from debian import unpacked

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
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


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


class Mysql(Server):
    """It has the database `shop`, which the user `app` owns. `sql` runs as root."""

    crash_signal = signal.SIGKILL

    @property
    def url(self):
        return f"mysql://app:{PASSWORD}@127.0.0.1:{self.port}/shop"

    def program(self):
        own = "--mysqlx=off --innodb-redo-log-capacity=16M --performance-schema=off"
        return [tool("mysqld"), "--no-defaults", *own.split(), *self.shared()]

    def shared(self):
        as_root = ["--user=root"] if os.geteuid() == 0 else []
        return [f"--datadir={self.folder}/data", "--innodb-buffer-pool-size=32M", *as_root]

    def installer(self):
        return [*self.program(), "--initialize-insecure", "--innodb-flush-method=nosync"]

    def prepare(self):
        done = subprocess.run(self.installer(), capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        (self.folder / "init.sql").write_text(
            "CREATE DATABASE IF NOT EXISTS shop;\n"
            f"CREATE USER IF NOT EXISTS app@localhost IDENTIFIED BY '{PASSWORD}';\n"
            "GRANT ALL ON shop.* TO app@localhost;\n"
        )

    def command(self):
        fixed = f"--bind-address=127.0.0.1 --port={self.port} --max-connections=1000"
        files = [f"--socket={self.folder}/socket", f"--init-file={self.folder}/init.sql"]
        return [*self.program(), *fixed.split(), *files, *self.settings]

    def connect(self, **options):
        socket = str(self.folder / "socket")
        return pymysql.connect(
            unix_socket=socket, user="root", database="shop", autocommit=True, **options
        )

    def answers(self):
        with suppress(pymysql.OperationalError):
            return self.sql("SELECT 1") == "1"

    def sql(self, statements):
        """The last statement's rows, as psql prints them."""
        several = pymysql.constants.CLIENT.MULTI_STATEMENTS
        with self.connect(client_flag=several) as connection, connection.cursor() as cursor:
            cursor.execute(statements)
            rows = cursor.fetchall()
            while cursor.nextset():
                rows = cursor.fetchall()
        return "\n".join("|".join(map(str, row)) for row in rows)

    def emptied(self):
        self.sql("DROP DATABASE shop; CREATE DATABASE shop")
        return self

    def put(self, name, value):
        self.sql(f"REPLACE INTO flakeline_records VALUES ('{name}', 1, '{value}')")

    def add_user(self, name, grant="ALL ON shop.*"):
        """Returns the user's URL."""
        self.sql(f"DROP USER IF EXISTS {name}@localhost")
        self.sql(
            f"CREATE USER {name}@localhost IDENTIFIED BY '{PASSWORD}'; GRANT {grant} TO {name}@localhost"
        )
        return self.url.replace("//app:", f"//{name}:")


class Mariadb(Mysql):
    def debians(self, program):
        folder, env = unpacked("mariadb-server-core", "mariadb-server", "mariadb-client-core")
        own = [f"--basedir={folder}/usr", "--innodb-log-file-size=16M"]
        return [*env, folder / "usr" / program, "--no-defaults", *own, *self.shared()]

    def program(self):
        # From 11.4 on it would make itself a certificate.
        return [*self.debians("sbin/mariadbd"), "--skip-ssl"]

    def installer(self):
        options = "--auth-root-authentication-method=normal --skip-test-db --force"
        return [*self.debians("bin/mariadb-install-db"), *options.split()]


class Etcd(Server):
    """One member. The user `app` may use the keys under /flakeline/, and `call` runs as root."""

    crash_signal = signal.SIGKILL

    def __init__(self, *settings, more_urls=""):
        super().__init__(*settings)
        self.more_urls = more_urls
        self.peer, self.members = f"http://127.0.0.1:{free_port()}", [self]

    def __enter__(self):
        super().__enter__()
        if self.members == [self]:
            self.add_users()
        return self

    @property
    def url(self):
        hosts = ",".join(f"127.0.0.1:{member.port}" for member in self.members)
        return f"etcd://app:{PASSWORD}@{hosts}"

    def command(self):
        cluster = ",".join(f"{member.port}={member.peer}" for member in self.members)
        client = f"http://127.0.0.1:{self.port}"
        fixed = f"--name {self.port} --data-dir data --initial-cluster {cluster} --bcrypt-cost 4"
        fixed += f" --listen-peer-urls {self.peer} --initial-advertise-peer-urls {self.peer}"
        fixed += f" --listen-client-urls {client}{self.more_urls} --advertise-client-urls {client}"
        return [tool("etcd"), *fixed.split(), *self.settings]

    def answers(self):
        # A member of a cluster can do no more than listen until the others have started.
        with socket.socket() as probe:
            listens = probe.connect_ex(("127.0.0.1", self.port)) == 0
        return listens and (self.members != [self] or self.is_leader())

    def is_leader(self):
        report = json.loads(self.call("endpoint", "status", "-w", "json") or "null") or [{}]
        status = report[0].get("Status")
        return bool(status) and status.get("leader") == status["header"]["member_id"]

    def call(self, *words):
        command = [tool("etcdctl"), f"--endpoints=127.0.0.1:{self.port}", f"--user=root:{PASSWORD}"]
        done = subprocess.run([*command, *words], capture_output=True, text=True, check=False)
        return done.stdout.strip()

    def put(self, name, value):
        assert self.call("put", f"/flakeline/{name}", value) == "OK"

    def add_users(self):
        for words in (
            f"user add root:{PASSWORD}",
            f"user add app:{PASSWORD}",
            "role add flakeline",
            "role grant-permission flakeline --prefix readwrite /flakeline/",
            "user grant-role app flakeline",
            "auth enable",
        ):
            assert self.call(*words.split()), words


class EtcdCluster(ExitStack):
    """Three members. `kill`, `start` and `frozen` act on the leader."""

    def __enter__(self):
        self.members = [Etcd() for _ in range(3)]
        with ExitStack() as stack:
            for member in self.members:
                member.members = self.members
            for member in self.members:
                stack.enter_context(member)
            self.leader().add_users()
            self.push(stack.pop_all())
        self.url = self.members[0].url
        return self

    def leader(self):
        return wait_until(
            lambda: next((m for m in self.members if m.process and m.is_leader()), None), "a leader"
        )

    def kill(self):
        self.leader().kill()

    def start(self):
        for member in self.members:
            member.start()

    def frozen(self):
        return self.leader().frozen()


if __name__ == "__main__":
    with ExitStack() as servers:
        urls = {
            f"FLAKELINE_TEST_{kind.__name__.upper()}": servers.enter_context(kind()).url
            for kind in (Postgres, Redis, Mysql, Mariadb, Etcd)
        }
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls, check=False).returncode)
