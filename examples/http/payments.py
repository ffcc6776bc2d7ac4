"""Takes each payment once, however often its request is repeated, and answers with a public ID.

    pip install flakeline http-sf
    export FLAKELINE_STORE=file: FLAKELINE_PUBLIC_KEYS=$(flakeline public key)
    python payments.py payments.db --port 8000
    curl -i localhost:8000/payments -H 'X-Caller: shop-7' -H 'Idempotency-Key: "8e03978e"' -d '5 EUR'

It follows the IETF's draft-ietf-httpapi-idempotency-key-header. `X-Caller` stands in for your own
authentication, and the SQLite file for the payment provider, which no transaction of yours covers.
"""

import argparse
import json
import math
import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_sf
from flakeline import Claims, GenerationError, IdGenerator, PublicIds, idempotency_key

MAX_BODY = 65_536
# Each process leases one. A store of files needs to be told which are this host's.
SLOTS = (0, 31)
# The draft asks a service to publish its rules, and to link to them from each error.
POLICY_PATH = "/idempotency"
POLICY = b"""POST /payments needs one Idempotency-Key header: a quoted string, such as a UUID.
Keys are separate for each caller, and are kept for 24 hours.
A repeat gets the first answer, or 409 while that is under way. Another body gets 422.
"""


@dataclass
class Refusal(Exception):
    status: HTTPStatus
    title: str
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Payments:
    database: str
    ids: IdGenerator
    claims: Claims
    public_ids: PublicIds
    lease_ms: int

    def sql(self, statement: str, *values: object) -> list[tuple[int]]:
        with closing(sqlite3.connect(self.database, timeout=30)) as db, db:
            return db.execute(statement, values).fetchall()

    def find(self, reference: str) -> int | None:
        rows = self.sql("SELECT id FROM payments WHERE reference = ?", reference)
        return rows[0][0] if rows else None

    def pay(self, reference: str, amount: bytes) -> int:
        # The unique reference stops a holder that wakes after it has been taken over.
        insert = """INSERT INTO payments VALUES (?, ?, ?)
            ON CONFLICT (reference) DO UPDATE SET id = id RETURNING id"""
        return self.sql(insert, self.ids.next(), reference, amount)[0][0]

    def pay_once(self, caller: str, key: str, amount: bytes) -> bytes:
        # With the caller in the key, nobody can read another's answer.
        scoped = idempotency_key(caller, key)
        claim = self.claims.begin(scoped, fingerprint=amount, lease_ms=self.lease_ms)
        if claim.result is not None:
            return claim.result
        if claim.verdict == "mismatch":
            raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, "This key was used for another payment")
        if claim.retry_after_ms is not None:
            retry = {"Retry-After": str(math.ceil(claim.retry_after_ms / 1000))}
            raise Refusal(HTTPStatus.CONFLICT, "This payment is still under way", retry)

        reference = idempotency_key(scoped, amount)
        # An earlier attempt may have died after it paid.
        paid = self.find(reference) if claim.verdict == "takeover" else None
        payment = self.pay(reference, amount) if paid is None else paid
        answer = json.dumps({"id": self.public_ids.encode(payment)}).encode()
        claim.finish(answer)
        return answer


def read_key(headers: Message) -> str:
    """The header is one Structured Field String, so its value is in double quotes."""
    lines = headers.get_all("Idempotency-Key")
    if not lines:
        raise Refusal(HTTPStatus.BAD_REQUEST, "Idempotency-Key is missing")
    try:
        item = http_sf.parse(", ".join(lines).encode("ascii"), tltype="item")
    except ValueError:
        item = None
    if not (isinstance(item, tuple) and type(item[0]) is str and item[0]):
        raise Refusal(HTTPStatus.BAD_REQUEST, "Idempotency-Key must be one quoted string")
    return item[0]


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    payments: Payments


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        if self.path == POLICY_PATH:
            self.answer(HTTPStatus.OK, POLICY, {"Content-Type": "text/plain"})
        else:
            self.refuse(Refusal(HTTPStatus.NOT_FOUND, "There is no such page"))

    def do_POST(self) -> None:
        try:
            self.answer(HTTPStatus.CREATED, self.payment(), {"Content-Type": "application/json"})
        except Refusal as refusal:
            self.refuse(refusal)
        except (GenerationError, sqlite3.OperationalError) as error:
            # The payment may or may not exist. A retry after the lease takes over, and finds out.
            self.log_error("%s", error)
            self.refuse(Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Try again with the same key"))

    def payment(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "Content-Length must be a number")
        if len(length) > 9 or int(length) > MAX_BODY:
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The limit is {MAX_BODY} bytes")
        amount = self.rfile.read(int(length))
        if len(amount) < int(length):
            raise Refusal(HTTPStatus.BAD_REQUEST, "The body ended early")
        if self.path != "/payments":
            raise Refusal(HTTPStatus.NOT_FOUND, "There is no such page")
        if not (caller := self.headers.get("X-Caller")):
            raise Refusal(HTTPStatus.FORBIDDEN, "X-Caller is missing")
        return self.server.payments.pay_once(caller, read_key(self.headers), amount)

    def refuse(self, refusal: Refusal) -> None:
        problem = json.dumps({"type": POLICY_PATH, "title": refusal.title}).encode()
        headers = {"Content-Type": "application/problem+json", **refusal.headers}
        self.answer(refusal.status, problem, headers)

    def answer(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    parser = argparse.ArgumentParser(description="Takes each payment once.")
    parser.add_argument("database", help="a SQLite file, which is made if it is missing")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--lease-ms", type=int, default=30_000)
    args = parser.parse_args()
    if not (keys := os.environ.get("FLAKELINE_PUBLIC_KEYS")):
        parser.error("set FLAKELINE_PUBLIC_KEYS to a key from `flakeline public key`")
    public_ids = PublicIds("pay", keys=keys.split(","))
    with (
        IdGenerator.open("twitter", slots=SLOTS) as ids,
        Claims.open("payments") as claims,
        Server(("127.0.0.1", args.port), Handler) as server,
    ):
        server.payments = Payments(args.database, ids, claims, public_ids, args.lease_ms)
        server.payments.sql("CREATE TABLE IF NOT EXISTS payments (id, reference UNIQUE, amount)")
        print(f"Listening on port {server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
