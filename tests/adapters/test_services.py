"""The two services of examples/orders, on one MySQL database that is also their store."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from flakeline import Layout, list_slots
from programs import ROOT, java, jdbc, node, run
from servers import PASSWORD, free_port, wait_until

EXAMPLES = ROOT / "examples/orders"


def get(url):
    with urlopen(url, timeout=60) as response:
        return response.read().decode()


@contextmanager
def service(command, database_url, metrics):
    """Yields its address once its metrics answer, and ends it with SIGTERM."""
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    env = {"DATABASE_URL": database_url, "UVICORN_PORT": str(port), "SERVER_PORT": str(port)}

    def answers():
        assert process.poll() is None
        try:
            return get(address + metrics)
        except OSError:
            return False

    with subprocess.Popen(command, env=os.environ | env, cwd=EXAMPLES / "python") as process:
        try:
            wait_until(answers, address, seconds=300)
            yield address
        finally:
            process.terminate()


def test_the_services_share_a_store_and_javascript_reads_their_ids_unchanged(mysql, capfd):
    uvicorn = [sys.executable, "-m", "uvicorn", "orders:app"]
    with (
        service(uvicorn, mysql.url.replace("mysql:", "mysql+pymysql:"), "/metrics/") as python,
        service(java("orders.Application"), jdbc(mysql), "/actuator/prometheus") as spring,
    ):
        seen = json.loads(run(node("shop", python, spring)))
        for metrics in f"{python}/metrics/", f"{spring}/actuator/prometheus":
            assert 'flakeline_issued_total{generator="orders"} 25.0' in get(metrics)
        schema = json.loads(get(f"{python}/openapi.json"))["components"]["schemas"]["Reply"]
        assert schema["properties"]["id"]["type"] == "string"
        assert [bool(slot.holder) for slot in list_slots("twitter", store=mysql.url)] == [True] * 2
    assert not any(slot.holder for slot in list_slots("twitter", store=mysql.url))
    assert PASSWORD not in "".join(capfd.readouterr())

    saved = mysql.sql("SELECT id FROM orders ORDER BY id").split()
    assert sorted(seen[0] + seen[1], key=int) == saved and len(saved) == 50
    # As numbers, JavaScript would have changed some.
    assert any(int(float(id)) != int(id) for id in saved)
    workers = [{Layout("twitter").decode(id).fields["worker"] for id in ids} for ids in seen]
    assert workers == [{0}, {1}]
    # No default, and no AUTO_INCREMENT.
    assert mysql.sql("SHOW COLUMNS FROM orders LIKE 'id'") == "id|bigint|NO|PRI|None|"


@pytest.mark.parametrize("sources", ["python/*.py", "spring/src/**/*.java"])
def test_an_example_has_under_ten_lines_about_flakeline(sources):
    about = re.compile(r"flakeline|\bids\b|: Id\b|IdGenerator|GeneratedId|JsonId")
    lines = [line for path in EXAMPLES.glob(sources) for line in path.read_text().splitlines()]
    assert 0 < sum(bool(about.search(line)) for line in lines) < 10
