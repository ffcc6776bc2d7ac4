"""The stores as a user meets them: through the command, on real servers and real disks."""

import functools
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "harness"))

from runtimes import ROOT
from servers import PASSWORD, Etcd, Mariadb, Mysql, Postgres, Redis


class Command:
    path = ROOT / "target/release/flakeline"

    def __init__(self, home):
        self.home = home
        own = {k: v for k, v in os.environ.items() if not k.startswith(("PG", "FLAKELINE", "XDG"))}
        self.env = {**own, "HOME": str(home)}

    def run(self, words, store, under=(), **env):
        command = [*under, self.path, *words.split(), "--layout", "twitter"]
        command += ["--store", store] if store else []
        done = subprocess.run(
            command, env=self.env | env, capture_output=True, text=True, timeout=60, check=False
        )
        assert PASSWORD not in done.stdout + done.stderr
        return done

    def output(self, words, store, **env):
        done = self.run(words, store, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def failure(self, words, store, under=(), **env):
        """The error's code and message. No ID comes with it."""
        done = self.run(words, store, under, **env)
        assert (done.returncode, done.stdout) == (2, "")
        return done.stderr.removeprefix("flakeline: ").split(": ", 1)


@pytest.fixture
def flakeline(tmp_path_factory):
    return Command(tmp_path_factory.mktemp("home"))


@pytest.fixture
def postgres(shared):
    shared(Postgres).sql("""
        SET client_min_messages = warning;
        DO $$ DECLARE name text; BEGIN
            FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)' LOOP
                EXECUTE format('DROP SCHEMA %I CASCADE', name);
            END LOOP;
            FOR name IN SELECT rolname FROM pg_roles WHERE rolname !~ '^(pg_|app$)' LOOP
                EXECUTE format('DROP ROLE %I', name);
            END LOOP;
        END $$;
        CREATE SCHEMA public""")
    return shared(Postgres)


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def shared():
    """Gives the session's one server of a kind."""
    with ExitStack() as stack:
        yield functools.cache(lambda kind: stack.enter_context(kind()))


@pytest.fixture
def mysql(shared):
    return shared(Mysql).emptied()


@pytest.fixture
def mariadb(shared):
    return shared(Mariadb).emptied()


@pytest.fixture
def etcd(shared):
    shared(Etcd).call("del", "--prefix", "/")
    return shared(Etcd)


@pytest.fixture(params=["postgres", "redis", "mysql", "etcd"])
def server(request):
    return request.getfixturevalue(request.param)
