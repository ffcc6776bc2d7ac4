"""What a release stored must open in every later one. Fixtures are added, never changed."""

import json
import shutil
import zlib
from pathlib import Path

import pytest
from flakeline import Claims, FlakelineError
from servers import Mysql

FIXTURES = Path(__file__).parent / "fixtures/format-1"
POOL = "_epoch1288834974657_tick1_time22_sequence0+12"


def store_records(server):
    """Fills MySQL or etcd, which hold the same JSON. Returns the function that advances it."""
    records = [line.split() for line in (FIXTURES / "records.txt").read_text().splitlines()]
    if isinstance(server, Mysql):
        server.sql((FIXTURES / "mysql.sql").read_text())
    for name, value in records:
        server.put(name, value)

    def advance():
        for name, _ in records:
            server.put(name, '{"format":2}')
        if isinstance(server, Mysql):
            server.sql("UPDATE flakeline_claims SET format = 2")

    return advance


@pytest.fixture(params=["files", "postgres", "redis", "mysql", "mariadb", "etcd"])
def stored(request, tmp_path):
    """The fixture's URL, and a function that makes it look like the work of a later release."""
    if request.param == "files":
        root = shutil.copytree(FIXTURES / "files", tmp_path / "files")

        def advance():
            for name in (
                f"pools/{POOL}/pool.state",
                "counters/invoices.state",
                "claims/payments/fence.state",
            ):
                line = '{"format":2}'
                (root / name).write_text(f"{line}\ncrc32 {zlib.crc32(line.encode()):08x}\n")

        return root.as_uri(), advance
    server = request.getfixturevalue(request.param)
    if request.param == "postgres":
        server.sql("".join(path.read_text() for path in FIXTURES.glob("postgres*.sql")))
        update = "".join(
            f"UPDATE flakeline_{name} SET format = 2;" for name in ("pools", "counters", "claims")
        )
        return server.url, lambda: server.sql(update)
    if request.param != "redis":
        return server.url, store_records(server)
    server.call(script="".join(path.read_text() for path in FIXTURES.glob("redis*.txt")))
    return server.url, lambda: [
        server.call("HSET", key, "format", "2") for key in server.call("KEYS", "*").split()
    ]


def test_format_1_opens_whole_and_its_ceiling_binds(flakeline, stored):
    url, _ = stored
    slot = json.loads(flakeline.output("slots --format json", url))
    assert (slot["slot"], slot["ceiling"]) == (7, "2065-01-24T05:20:00.000Z")
    assert flakeline.failure("new --slot 7", url)[0] == "ceiling_ahead"
    assert flakeline.output("new --counter invoices", url) == "9007199254740994\n"
    flakeline.output("slots --repair 7", url)
    assert int(flakeline.output("new --slot 7", url)) // 4096 % 1024 == 7


def test_a_later_format_is_refused(flakeline, stored):
    url, advance = stored
    advance()
    for words in ("new --slot 1", "new --counter invoices", "slots --repair 7"):
        assert flakeline.failure(words, url)[0] == "store_format_unknown"


@pytest.mark.parametrize(
    "stored", ["files", "postgres", "redis", "mysql", "mariadb"], indirect=True
)
def test_format_1_claims_open_whole_and_a_later_format_is_refused(stored):
    url, advance = stored
    with Claims.open("payments", store=url) as claims:
        assert claims.begin("pay-1", fingerprint=b"pay 5").result == b"receipt\0\xff"
        assert claims.begin("pay-2").fence >= 42
        advance()
        with pytest.raises(FlakelineError) as caught:
            claims.begin("pay-1", fingerprint=b"pay 5")
        assert caught.value.code == "store_format_unknown"
