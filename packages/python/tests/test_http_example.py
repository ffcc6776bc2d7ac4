"""examples/http/payments.py, against double clicks and kills."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from flakeline import PublicIds

EXAMPLE = Path(__file__).parents[3] / "examples/http/payments.py"
KEY = "k" * 32
# Runs the example so that it is killed as it enters a method.
KILLED_AT = """
import flakeline, os, runpy, signal, sys
flakeline.{} = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


class Service:
    def __init__(self, folder, store):
        self.database, self.port = folder / "payments.db", None
        self.env = os.environ | {"FLAKELINE_STORE": store, "FLAKELINE_PUBLIC_KEYS": KEY}

    @contextmanager
    def running(self, lease_ms=60_000, killed_at=None):
        prelude = ["-c", KILLED_AT.format(killed_at)] if killed_at else []
        options = [self.database, "--port=0", f"--lease-ms={lease_ms}"]
        command = [sys.executable, *prelude, EXAMPLE, *options]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE) as process:
            try:
                self.port = int(process.stdout.readline().split()[-1])
                yield process
            finally:
                process.kill()

    def post(self, keys=('"a"',), amount=b"5 EUR", caller="shop-7"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.putrequest("POST", "/payments")
            for key in keys:
                connection.putheader("Idempotency-Key", key)
            connection.putheader("X-Caller", caller)
            connection.putheader("Content-Length", len(amount))
            connection.endheaders(amount)
            response = connection.getresponse()
            return response.status, json.load(response), response.headers

    def payments(self):
        with closing(sqlite3.connect(self.database)) as db:
            rows = db.execute("SELECT id FROM payments ORDER BY id")
            return [{"id": PublicIds("pay", [KEY]).encode(id)} for (id,) in rows]


@pytest.fixture
def service(tmp_path, store):
    return Service(tmp_path, store)


def test_a_key_is_one_quoted_string_and_belongs_to_its_caller_and_body(service):
    with service.running():
        for keys in [[], ["a"], ['""'], ["7"], ['"a'], ['"é"'], ['"a"', '"a"']]:
            status, _, headers = service.post(keys)
            assert (status, headers["Content-Type"]) == (400, "application/problem+json"), keys
        first, other = service.post(), service.post(caller="shop-8")
        assert service.post(amount=b"6 EUR")[0] == 422
        assert service.post()[:2] == first[:2]
    assert (first[0], other[0]) == (201, 201)
    assert service.payments() == [first[1], other[1]]


def test_clicks_while_the_first_is_at_work_get_409_and_later_ones_its_answer(service):
    with service.running(), ThreadPoolExecutor(10) as pool:
        with closing(sqlite3.connect(service.database)) as slow:
            slow.execute("BEGIN EXCLUSIVE")
            clicks = as_completed([pool.submit(service.post) for _ in range(10)])
            for _ in range(9):
                status, _, headers = next(clicks).result()
                assert (status, 0 < int(headers["Retry-After"]) <= 60) == (409, True)
        assert next(clicks).result()[:2] == service.post()[:2] == (201, *service.payments())


@pytest.mark.parametrize(("killed_at", "paid"), [("IdGenerator.next", 0), ("Claim.finish", 1)])
def test_a_retry_after_a_kill_leaves_one_payment(service, killed_at, paid):
    with service.running(1000, killed_at) as process:
        with pytest.raises(ConnectionError):
            service.post()
        assert process.wait() == -signal.SIGKILL
    assert len(service.payments()) == paid
    with service.running():
        deadline = time.monotonic() + 30
        while (answer := service.post())[0] == 409 and time.monotonic() < deadline:
            time.sleep(0.05)
    assert answer[:2] == (201, *service.payments())
