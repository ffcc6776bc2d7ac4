"""Seeded inputs for every stateless operation and clock script, valid and damaged."""

import json
import random
from datetime import UTC, datetime, timedelta

MIN_MS, MAX_MS = -62135596800000, 253402300799999
PRESETS = [
    *("twitter", "classic", "discord", "instagram", "mastodon", "tiktok", "linkedin"),
    *("sonyflake-v1", "sonyflake-v2", "tsid", "cosid", "baidu", "js-safe"),
    *("yitter", "yitter-dotnet", "shardingsphere"),
]
ALPHABETS = {
    "decimal": ("0123456789", 19),
    "hex": ("0123456789abcdefABCDEF", 16),
    "crockford32": ("0123456789ABCDEFGHJKMNPQRSTVWXYZoil", 13),
    "base62": ("0123456789ABCDEFXYZabcxyz", 11),
    "shortcode": ("ABCOPQabcz0189-_", 10),
}
NOISE = [
    *"0123456789-+:.,=_ TtZzeE\"'\\{}\n\t\0",
    "é",
    "٣",
    "−",
    "\u00a0",
    "\ufeff",
    "\ufffd",
    "😀",
]
NODES = [
    "a",
    "b",
    "node-1",
    "10",
    "9",
    "__proto__",
    "é",
    "😀",
    "\uffff",
    "\ufeff",
    'q"\\\n',
    "x" * 255,
]
TIMING = [
    *("origin-created-at", "created-at", "stage-duration-ms"),
    *("chain-processing-ms", "chain-wait-ms", "chain-total-ms"),
]
FIELDS = ["worker", "sequence", "clock_sequence", "a", "b_2", "constructor", "region", "rack"]


class Inputs(random.Random):
    def chance(self, probability):
        return self.random() < probability

    def damage(self, text, probability=0.35):
        while self.chance(probability):
            at, noise = self.randint(0, len(text)), self.choice(NOISE)
            head, tail = text[:at], text[at:]
            text = self.choice(
                [head + noise + tail, head + noise + tail[1:], head + tail[1:], head]
            )
        return text

    def unix_ms(self):
        edge = self.choice([0, -62167219200000, MAX_MS, 1288834974657, 1420070400000])
        recent = self.randint(10**12, 2 * 10**12)
        return self.choice(
            [self.randint(MIN_MS, MAX_MS), recent, recent, edge + self.randint(-2, 2)]
        )

    def canonical(self, ms):
        time = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=ms)
        return time.isoformat(timespec="milliseconds")[:23] + "Z"

    def timestamp(self):
        text = self.canonical(self.randint(MIN_MS, MAX_MS))
        if self.chance(0.5):
            clock = self.choice([text[11:19]] * 5 + ["23:59:60"])
            fraction = self.choice(["", f".{self.getrandbits(self.randint(1, 50))}"])
            offset = (
                f"{self.choice('+-')}{self.randint(0, 24):02}:{self.choice([0, 30, 59, 60]):02}"
            )
            zone = self.choice(["Z", "z", "-00:00", offset, offset, ""])
            text = text[:10] + self.choice("TTt ") + clock + fraction + zone
        return self.damage(text)

    def integer_id(self):
        return {"int": str(self.getrandbits(self.choice([8, 53, 59, 61, 63, 64])))}

    def id(self):
        number = self.integer_id()
        return number if self.chance(0.5) else self.damage(number["int"])

    def layout(self):
        """Its text, and the widths of its named fields where they are known."""
        if self.chance(0.4):
            return self.damage(self.choice(PRESETS), 0.05), {"worker": 10}
        widths = {name: self.randint(1, 9) for name in self.sample(FIELDS, self.randint(0, 4))}
        ms = self.randint(-(10**11), 10**12)
        items = [
            f"epoch={self.choice([ms, self.canonical(ms)])}",
            f"tick={self.choice(['1ms', '1ms', '10ms', '7s'])}",
            f"time:{self.randint(34, 46)}",
            *(f"{name}:{bits}" for name, bits in widths.items()),
        ]
        widths.pop("sequence", None)
        return self.damage(",".join(items), 0.15), widths

    def node(self):
        return self.damage(self.choice(NODES), 0.05)

    def counter(self):
        return self.choice([0, 1, 2, 3, self.getrandbits(53), 2**53 - 1])

    def entries(self):
        return {self.node(): self.counter() for _ in range(self.randint(0, 4))}

    def vector(self):
        return self.damage(json.dumps(self.entries(), ensure_ascii=self.chance(0.5)), 0.2)

    def stamp(self, kind, near=0):
        if kind == "lamport":
            return self.damage(f"{self.counter():016}-{self.node()}", 0.15)
        time, counter = (
            self.canonical(near + self.randint(-3, 3) ** 3 * 20),
            self.choice([0, 10, 65535]),
        )
        return self.damage(f"{time}-{counter:04x}-{self.node()}", 0.15)

    def column(self, make):
        # Some are long enough for the vector kernels.
        rows = self.randint(0, 150 if self.chance(0.03) else 5)
        return [None if self.chance(0.2) else make() for _ in range(rows)]

    def id_case(self):
        layout, widths = self.layout()
        encoding = self.choice(list(ALPHABETS))
        alphabet, width = ALPHABETS[encoding]
        fields = {
            name: self.randint(0, 2**bits) for name, bits in widths.items() if self.chance(0.95)
        }
        time, sequence = {"unix_ms": self.unix_ms()}, self.choice([0, 0, 1, 5000])
        span = {"start": self.unix_ms(), "end": self.unix_ms(), "unsigned": self.chance(0.5)}
        text = self.damage("".join(self.choices(alphabet, k=width)))
        count = {"count": self.getrandbits(self.choice([2, 10, 32]))}
        ids = {"ids": self.column(self.integer_id), **self.mode()}
        dialect = self.damage(self.choice(["postgres", "DuckDB", "spark"]), 0.1)
        return self.choice([
            ("layout", {"layout": layout}),
            ("decode", {"layout": layout, "id": self.id()}),
            ("decode", {"layout": self.choice(PRESETS), "id": self.id()}),
            ("compose", {"layout": layout, **time, "sequence": sequence, "fields": fields}),
            ("bounds", {"layout": layout, **span}),
            ("guess", {"id": self.id(), "now": self.unix_ms()}),
            ("format_id", {"id": self.id(), "encoding": encoding}),
            ("parse_id", {"text": text, "encoding": encoding}),
            ("shard", {"id": self.id(), **count}),
            ("decode_many", {"layout": layout, **ids}),
            ("shard_many", {**ids, **count}),
            ("sql", {"layout": layout, "dialect": dialect, "column": self.damage("id")}),
        ])  # fmt: skip

    def mode(self):
        return {"errors": self.choice(["raise", "null"])}

    def time_case(self):
        strict = {"strict": self.chance(0.3)}
        if self.chance(0.6):
            return "parse_timestamp", {"text": self.timestamp(), **strict}
        return self.choice([
            ("format_timestamp", {"unix_ms": self.unix_ms()}),
            ("format_timestamps", {"values": self.column(self.unix_ms), **self.mode()}),
            ("parse_timestamps", {"texts": self.column(self.timestamp), **strict, **self.mode()}),
        ])  # fmt: skip

    def vector_case(self):
        one, two = (
            {"json": self.vector(), "node": self.node()},
            {"a": self.vector(), "b": self.vector()},
        )
        return self.choice([
            ("vector", {"json": one["json"]}),
            ("vector_entries", {"entries": self.entries()}),
            ("vector_get", one),
            ("vector_increment", one),
            ("vector_merge", two),
            ("vector_compare", two),
        ])  # fmt: skip

    def stamp_case(self):
        kind, now = self.choice(["lamport", "hybrid"]), self.randint(-(10**12), 2 * 10**12)
        a, b = self.stamp(kind, now), self.stamp(kind, now)
        steps = [{"do": "tick"}, {"do": "observe", "stamp": b}, {"do": "observe", "stamp": a}]
        script = {"start": self.choice([None, a]), "node": self.node()}
        if kind == "hybrid":
            steps += [
                {"do": "set", "unix_ms": now - self.choice([300, 59_990, 86_400_000])},
                {"do": "advance", "ms": self.randint(0, 9) / 4},
            ]
            script |= {"max_offset_ms": self.choice([None, 0, 100]), "unix_ms": now}
            script["max_lead_ms"] = self.choice([None, None, 0, 400, 10**9])
        else:
            script["max_jump"] = self.choice([None, 0, 2, 2**53])
        return self.choice([
            (f"{kind}_stamp", {"text": a}),
            ("compare_stamps", {"kind": kind, "a": a, "b": b}),
            (kind, {**script, "steps": self.choices(steps, k=self.randint(1, 6))}),
        ])  # fmt: skip

    def raw(self, text):
        return text.encode().decode("latin-1")

    def headers(self, now):
        instants = [self.canonical(now - self.choice([-40, 0, 900, 10**9])) for _ in "ab"]
        durations = [str(self.choice([0, 3, 40, 10**9, 2**53 - 1, 2**53])) for _ in "abcd"]
        values = [self.raw(self.damage(text, 0.08)) for text in instants + durations]
        keep = self.choice([0, 0.8, 1, 1])
        spell = self.choice([str.lower, str.lower, str.lower, str.title, str.upper])
        pairs = zip(map(spell, TIMING), values, strict=True)
        headers = [[name, value] for name, value in pairs if self.chance(keep)]
        for _ in range(self.randint(0, 2)):
            name = self.choice([*TIMING, "chain-flags", "Created-At", "tag", "Tag", self.node()])
            value = self.choice([None, "", "7", "header_null,x", "\xff\0\x80", "x" * 257])
            headers.insert(self.randint(0, len(headers)), [name, value])
        return headers

    def chain_case(self):
        now = self.randint(0, 2 * 10**12)
        options = dict(
            self.sample([("max_value_ms", 50), ("tolerance_ms", 10**9)], self.randint(0, 2))
        )
        if self.chance(0.3):
            return "read_headers", {"headers": self.headers(now), "options": options}
        start = self.choice([
            {"kind": "origin"},
            *[{"kind": "begin", "headers": self.headers(now)}] * 4,
            {"kind": "join", "parents": [self.headers(now) for _ in range(self.randint(0, 3))]},
        ])  # fmt: skip
        move = self.choice(
            [
                {"do": "advance", "ms": self.randint(0, 400) / 4},
                {"do": "set", "unix_ms": self.unix_ms()},
            ]
        )
        steps = [{"do": "anomalies"}, move, {"do": "send"}]
        steps += [{"do": "send", "headers": self.headers(now)}] * self.chance(0.4)
        return "stage", {
            **start,
            "options": {**options, "mark": self.chance(0.4)},
            "unix_ms": now,
            "steps": steps,
        }

    def key(self):
        text = self.damage(self.choice(["", "order-17", "payments"]), 0.6)
        return self.choice([text, {"bytes": self.randbytes(self.randint(0, 9)).decode("latin-1")}])

    def order_case(self):
        states = [self.node() for _ in range(self.randint(1, 5))]
        edges = {
            state: [s for s in states[i + 1 :] if self.chance(0.5)]
            for i, state in enumerate(states)
        }
        checks = [[self.choice([None, *states]), self.choice([*states, "z"])] for _ in range(3)]
        a, b, c = ({"int": str(self.choice([0, 1, 2, 3, 2**64 - 2, 2**64 - 1]))} for _ in "abc")
        parts = [self.choice([self.key(), self.integer_id()]) for _ in range(self.randint(0, 3))]
        partitioner = self.damage(self.choice(["murmur2", "crc32", "fnv1a"]), 0.05)
        return self.choice([
            ("lifecycle", {"edges": edges, "checks": checks}),
            ("check_version", {"current": self.choice([None, a]), "incoming": b, "first": self.choice([None, c])}),
            ("idempotency_key", {"parts": parts}),
            ("partition", {"key": self.key(), "count": self.getrandbits(self.choice([3, 32])), "partitioner": partitioner}),
        ])  # fmt: skip

    def public_case(self):
        """The text to damage is the golden one for 175928847299117063 under the first key."""
        keys = self.sample(["k" * 32, "é" * 16, "x" * 99, "k" * 32 + "\0"], self.randint(1, 3))
        args = {"prefix": self.damage("ord", 0.1), "keys": [self.damage(key, 0.05) for key in keys]}
        if self.chance(0.5):
            return "public_encode", {**args, "id": str(self.getrandbits(self.choice([8, 63, 64])))}
        text = self.choice([str.lower, str.upper])("ord_70478m70cdw6qqr786hxc3kftw")
        return "public_decode", {**args, "text": self.damage(text, 0.5)}

    def case(self):
        makers = [self.id_case] * 4 + [self.time_case] * 3 + [self.vector_case, self.stamp_case]
        makers += [self.chain_case, self.order_case, self.public_case]
        op, args = self.choice(makers)()
        return {"op": op, "args": args}
