"""A store is named as the application already names its server, or by FLAKELINE_STORE."""

import socket

import pytest
from servers import PASSWORD, Postgres, free_port


@pytest.mark.parametrize(
    "words", ["new", "new --slots 8-15", "new --field worker=1", "new --counter c"]
)
def test_with_no_store_only_a_single_slot_opens(flakeline, words):
    for env in ({}, {"FLAKELINE_STORE": ""}):
        code, message = flakeline.failure(words, None, **env)
        assert code == "store_required" and "file:" in message and "start" in message
    assert flakeline.output("new --slot 8", None)
    assert '"slot":8' in flakeline.output("slots --format json", "file:").replace(" ", "")


def test_a_user_with_no_home_folder_needs_only_the_state_variable(flakeline):
    del flakeline.env["HOME"]
    unknown = ["unshare", "--user", "--map-user=54321"]
    for store, expected in ((None, "store_required"), ("file:", "store_url_invalid")):
        for env in ({}, {"XDG_STATE_HOME": "relative"}):
            code, message = flakeline.failure("new --slot 8", store, unknown, **env)
            assert code == expected and "no home folder" in message and "XDG_STATE_HOME" in message
        assert flakeline.output("new --slot 8", store, under=unknown, XDG_STATE_HOME=flakeline.home)
    assert list((flakeline.home / "flakeline").rglob("*.state"))


def test_a_counter_that_moves_by_the_variable_starts_above_the_state_folders(flakeline, redis):
    assert flakeline.output("new --counter c --start 500", "file:") == "500\n"
    moved = int(flakeline.output("new --counter c", None, FLAKELINE_STORE=redis.url + "\n"))
    assert 500 < moved <= int(redis.call("HGET", "flakeline:counter:c", "last"))
    (flakeline.home / ".local/state/flakeline/counters/c.state").write_text("oops")
    assert (
        flakeline.failure("new --counter c", None, FLAKELINE_STORE=redis.url)[0] == "store_corrupt"
    )


@pytest.mark.parametrize(
    "url",
    [
        "postgresql+psycopg://app:{password}@127.0.0.1:{port}/postgres",
        "postgresql+asyncpg://app:{password}@/postgres?host=127.0.0.1:{dead}&host=127.0.0.1:{port}",
        "jdbc:postgresql://127.0.0.1:{port}/postgres?user=app&password={password}&ApplicationName=a+b",
        "host=127.0.0.1 port = {port} dbname=postgres user=app password='{password}' options='-c x.y=\\'z'",
        "postgresql://app:{password}@127.0.0.1:{port}/postgres?schema=public&pgbouncer=true&connection_limit=1",
        "postgres:///postgres?host=127.0.0.1&port={port}&user=app&password={password}",
        "postgres://app:{password}@127.0.0.1:{dead}/postgres?port={port}",
        "postgres://app:{password}@127.0.0.1:{dead},127.0.0.1:{silent},127.0.0.1:{port}/postgres",
    ],
)
def test_other_spellings_of_a_postgres_url(flakeline, postgres, url):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ports = {"port": postgres.port, "dead": free_port(), "silent": silent.getsockname()[1]}
        url = url.format(password=PASSWORD, **ports)
        assert flakeline.output("new --counter c --timeout-ms 2000", url) == "1\n"


def test_a_valkey_url(flakeline, redis):
    assert flakeline.output("new --counter c", redis.url.replace("redis", "valkey") + "/3") == "1\n"
    assert redis.call("-n", "3", "KEYS", "*") == "flakeline:counter:c"


def test_variables_fill_in_only_what_the_url_leaves_out(flakeline, postgres):
    right = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port), "PGDATABASE": "postgres"}
    assert flakeline.output("new", "postgres://", **right, PGUSER="app", PGPASSWORD=PASSWORD)
    wrong = {"PGPORT": str(free_port()), "PGDATABASE": "x", "PGUSER": "x", "PGPASSWORD": "x"}
    assert flakeline.output("new", postgres.url, **wrong)


def test_the_password_file(flakeline, postgres):
    postgres.sql(r"CREATE ROLE a SUPERUSER LOGIN PASSWORD 'x:y\z'")
    url, file = f"postgres://a@127.0.0.1:{postgres.port}/postgres", flakeline.home / ".pgpass"
    file.write_text(
        "#*:*:*:*:no\n*:1:*:*:no\n*:*:*:\\*:no\n127.0.0.1:*:postgres:a:x\\:y\\\\z\r\n*:*:*:*:no\n"
    )
    file.chmod(0o640)
    assert flakeline.failure("new", url)[0] == "store_denied"
    file.chmod(0o600)
    assert flakeline.output("new", url)
    assert flakeline.output("new", url, PGPASSFILE=str(file.rename(flakeline.home / "other")))


def test_a_unix_socket_and_a_first_host_that_is_read_only(flakeline, postgres):
    with Postgres("unix_socket_directories=.", "default_transaction_read_only=on") as standby:
        local = (
            f"postgres://app:{PASSWORD}@/postgres?host={standby.folder}/data&port={standby.port}"
        )
        assert flakeline.failure("new", local, PGSSLMODE="require")[0] == "store_read_only"
        both = postgres.url.replace("@", f"@127.0.0.1:{standby.port},")
        assert flakeline.output("new", both)


@pytest.mark.parametrize(
    ("url", "env", "named"),
    [
        ("postgres://u:{0}@127.0.0.1:{1}?colour={0}", {}, "colour is not supported"),
        ("postgres://u@127.0.0.1:{1}?connect_timeout={0}", {}, "connect_timeout"),
        ("postgres://u@127.0.0.1:{1}?sslmode=require&sslrootcert=system", {}, "verify-full"),
        ("postgres://u@127.0.0.1:{1}", {"PGSERVICE": "x"}, "PGSERVICE"),
        ("postgres://u:a?{0}=b@127.0.0.1:{1}", {}, "percent-encode"),
        ("postgres://127.0.0.1:{1}?password=a&{0}=b", {}, "after password"),
        ("host=127.0.0.1 password=a {0} port={1}", {}, "after password"),
        ("redis://:{0}@127.0.0.1:{1}?protocol=3", {}, "protocol is unknown"),
        ("redis+sentinel://:{0}@127.0.0.1:{1}", {}, "Sentinel"),
    ],
)
def test_a_refused_parameter_is_named_and_no_password_is(flakeline, url, env, named):
    code, message = flakeline.failure("new", url.format(PASSWORD, free_port()), **env)
    assert code == "store_url_invalid" and named in message
