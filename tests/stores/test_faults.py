"""Each way in which a store can fail has its own error, and gives no ID."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from runtimes import ROOT
from servers import PASSWORD, REDIS_RULES, Postgres, Redis, free_port, tool


@pytest.mark.parametrize(
    ("mount", "code"),
    [("mount -t tmpfs -o ro tmpfs $0", "store_read_only"),
     ("mount -t tmpfs -o size=4k tmpfs $0 && head -c 4096 /dev/zero > $0/filler", "store_full")],
)  # fmt: skip
def test_a_read_only_or_full_disk(flakeline, tmp_path, mount, code):
    # The mount exists only in the command's own namespace.
    under = [
        tool("unshare"),
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        f'{mount} && exec "$@"',
        tmp_path,
    ]
    for words in ("new --slot 1", "new --counter c"):
        found, message = flakeline.failure(words, tmp_path.as_uri(), under)
        assert found == code and str(tmp_path) in message


@pytest.mark.parametrize("scheme", ["postgres", "redis", "mysql", "etcd"])
def test_a_server_that_is_absent_or_silent(flakeline, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (free_port(), silent.getsockname()[1]):
            url = f"{scheme}://app:{PASSWORD}@127.0.0.1:{port}/0"
            assert flakeline.failure("new --timeout-ms 200", url)[0] == "store_unreachable"


def test_a_wrong_or_missing_password(flakeline, server):
    for password in (f":not-{PASSWORD}@", "@"):
        url = server.url.replace(f":{PASSWORD}@", password)
        assert flakeline.failure("new", url)[0] == "store_denied"


@pytest.mark.parametrize("isolation", ["read%5C%20committed", "serializable"])
def test_a_fleet_can_create_the_tables_together(flakeline, postgres, isolation):
    url = f"{postgres.url}?options=-c%20default_transaction_isolation%3D{isolation}"
    with ThreadPoolExecutor(12) as pool:
        ids = "".join(
            pool.map(lambda _: flakeline.output("new -n 9000 --timeout-ms 20000", url), range(12))
        ).split()
    assert len(set(ids)) == len(ids) == 12 * 9000


def test_the_documented_ddl_serves_a_role_that_may_not_create_tables(flakeline, postgres):
    postgres.sql(
        f"CREATE ROLE service LOGIN PASSWORD '{PASSWORD}'; GRANT USAGE ON SCHEMA public TO service"
    )
    url = postgres.url.replace("//app:", "//service:")
    assert flakeline.failure("new", url)[0] == "store_denied"
    ddl, _ = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/stores.md").read_text(), re.DOTALL)
    assert ddl.startswith((ROOT / "bindings/host/src/store/postgres/schema.sql").read_text())
    postgres.sql(ddl)
    assert flakeline.output("new", url) and flakeline.output("new --counter c", url) == "1\n"


def test_postgres_commits_wait_for_the_disk_even_where_the_session_says_not_to(flakeline, postgres):
    flakeline.output("new --counter first", postgres.url)
    postgres.sql("""
        CREATE TABLE seen (op text, name text, setting text);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN INSERT INTO seen VALUES (TG_OP, TG_TABLE_NAME, current_setting('synchronous_commit')); RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER a AFTER INSERT OR UPDATE ON flakeline_slots INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();
        CREATE CONSTRAINT TRIGGER b AFTER UPDATE ON flakeline_counters INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();
    """)
    for words in ("new", "new --counter c"):
        flakeline.output(words, f"{postgres.url}?options=-c%20synchronous_commit%3Doff")
    assert set(postgres.sql("TABLE seen").split()) == {
        "INSERT|flakeline_slots|on",
        "UPDATE|flakeline_slots|on",
        "UPDATE|flakeline_counters|on",
    }


def test_a_read_only_postgres(flakeline, postgres):
    url = f"{postgres.url}?options=-c%20default_transaction_read_only%3Don"
    assert flakeline.failure("new", url)[0] == "store_read_only"


@pytest.mark.parametrize(
    "setting", ["appendonly no", "appendfsync everysec", "maxmemory-policy allkeys-lru"]
)
def test_a_redis_that_may_forget_is_refused_unless_the_user_opts_out(flakeline, redis, setting):
    assert redis.call("CONFIG", "SET", *setting.split()) == "OK"
    code, message = flakeline.failure("new", redis.url)
    assert code == "store_not_durable" and f"Redis has {setting}" in message
    assert flakeline.output("new", redis.url + "?durability=unchecked")


def test_a_redis_that_evicts_only_expiring_keys_is_accepted(flakeline, redis):
    redis.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
    assert flakeline.output("new", redis.url)


@pytest.mark.parametrize("denied", ["-config", "-config -info"])
def test_a_redis_that_hides_its_settings_is_refused(flakeline, redis, denied):
    redis.call("ACL", "SETUSER", "service", "+@all", *denied.split())
    code, message = flakeline.failure("new", redis.acl_url)
    assert code == "store_not_durable" and "allow CONFIG GET" in message
    assert flakeline.output("new", redis.acl_url + "?durability=unchecked")


def test_a_postgres_that_may_forget_is_refused_unless_the_user_opts_out(flakeline, postgres):
    flakeline.output("new", postgres.url)
    postgres.sql("ALTER TABLE flakeline_slots SET UNLOGGED")
    with Postgres("fsync=off") as unsynced:
        for server, cause in ((postgres, "UNLOGGED"), (unsynced, "fsync off")):
            code, message = flakeline.failure("new", server.url)
            assert code == "store_not_durable" and cause in message
            assert flakeline.output("new", server.url + "?durability=unchecked")


@pytest.mark.parametrize("rule", ["-evalsha", "-hset", "resetkeys"])
def test_the_documented_acl_suffices_and_a_refusal_names_it(flakeline, redis, rule):
    assert REDIS_RULES in (ROOT / "docs/stores.md").read_text()
    assert flakeline.output("new", redis.acl_url) and flakeline.output(
        "new --counter c", redis.acl_url
    )
    redis.call("ACL", "SETUSER", "service", rule)
    code, message = flakeline.failure("new", redis.acl_url)
    assert code == "store_denied" and "ACL" in message


class Sentinel(Redis):
    def command(self):
        (self.folder / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport {self.port}\nrequirepass {PASSWORD}\n"
        )
        return [tool("redis-server"), "sentinel.conf", "--sentinel"]


def test_cluster_and_sentinel_are_named(flakeline):
    cluster = Redis("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    with cluster, Sentinel() as sentinel:
        # The ACL user may not run INFO, so there it is the script's refusal that tells.
        for url, mode in (
            (cluster.url, "Cluster"),
            (cluster.acl_url, "Cluster"),
            (sentinel.url, "Sentinel"),
        ):
            assert f"Redis {mode} is not supported" in flakeline.failure("new", url)[1]


def test_a_full_redis(flakeline, redis):
    redis.call("CONFIG", "SET", "maxmemory", "1")
    assert flakeline.failure("new", redis.url)[0] == "store_full"


@pytest.mark.parametrize("kind", ["files", "redis", "mysql", "etcd"])
def test_a_damaged_slot_stops_no_other(flakeline, request, tmp_path, kind):
    server = kind != "files" and request.getfixturevalue(kind)
    url = server.url if server else tmp_path.as_uri()
    flakeline.output("new --pool p --slot 0", url)
    if kind == "files":
        (tmp_path / "pools/p/0.state").write_text("oops")
    elif kind == "redis":
        server.call("HSET", "flakeline:pool:p", "0", "12 oops")
    else:
        server.put("pools/p/0", "oops")
    assert flakeline.failure("new --pool p --slot 0", url)[0] == "store_corrupt"
    assert int(flakeline.output("new --pool p --slots 0-1", url)) // 4096 % 1024 == 1
    assert len(flakeline.run("slots --pool p --format json", url).stdout.splitlines()) == 2
