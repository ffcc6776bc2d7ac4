"""Answers golden cases through the public Python package. See tests/golden/README.md."""

import json
import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import combinations

import flakeline
from flakeline import (
    Claims,
    FlakelineError,
    HybridClock,
    HybridStamp,
    IdGenerator,
    LamportClock,
    LamportStamp,
    Layout,
    Lifecycle,
    ManualClock,
    PublicIds,
    SegmentGenerator,
    Stage,
    VectorClock,
)


def native(value):
    """The Python value that an argument stands for."""
    match value:
        case {"int": digits}:
            return int(digits)
        case {"float": number}:
            return float(number)
        case {"bool": flag}:
            return flag
        case {"bytes": text}:
            return text.encode("latin-1")
    return value


def outcome(call, *args):
    try:
        return {"result": call(*args)}
    except FlakelineError as error:
        return {"error": {**place(error), "distance_ms": error.distance_ms, "message": str(error)}}
    except TypeError:
        return {"error": {"code": "type_error"}}


def place(error):
    return {"code": error.code, "position": error.position, "row": error.row}


def column(values):
    return {"values": values.to_list(), "errors": [place(error) for error in values.errors]}


def layout(a):
    parsed = Layout(a["layout"])
    capacity = parsed.capacity
    return {
        "text": str(parsed),
        "slots": str(capacity.slots),
        "ids_per_tick": capacity.ids_per_tick,
        "expires_at_ms": capacity.expires_at_ms,
        "js_safe_until_ms": capacity.js_safe_until_ms,
    }


def layout_fields(a):
    parsed = Layout(a["layout"])
    return {"epoch_ms": parsed.epoch_ms, "tick_ms": parsed.tick_ms, "fields": parsed.fields}


def bounds(a):
    ids = Layout(a["layout"]).bounds(a["start"], a["end"], unsigned=a["unsigned"])
    return ids and [str(id) for id in ids]


def guess(a):
    guesses = flakeline.guess_layouts(native(a["id"]), a["now"])
    return [[each.preset, each.parts.timestamp] for each in guesses]


def decode_many(a):
    columns = Layout(a["layout"]).decode_many(map(native, a["ids"]), errors=a["errors"])
    return {
        "unix_ms": columns.unix_ms.to_list(),
        "sequence": columns.sequence.to_list(),
        "fields": {name: values.to_list() for name, values in columns.fields.items()},
        "errors": [place(error) for error in columns.errors],
    }


def vector_merge(a):
    left, right = VectorClock.from_json(a["a"]), VectorClock.from_json(a["b"])
    return [clock.to_json() for clock in (left.merge(right), left, right)]


def vector_compare(a):
    left, right = VectorClock.from_json(a["a"]), VectorClock.from_json(a["b"])
    return [left.compare(right), left == right and hash(left) == hash(right)]


def vector_pairs(a):
    clocks = [VectorClock.from_json(text) for text in a["clocks"]]
    return Counter(left.compare(right) for left, right in combinations(clocks, 2))


def lamport_stamp(a):
    stamp = LamportStamp.parse(a["text"])
    return {"text": str(stamp), "counter": stamp.counter, "node": stamp.node}


def hybrid_stamp(a):
    stamp = HybridStamp.parse(a["text"])
    return {
        "text": str(stamp),
        "unix_ms": stamp.unix_ms,
        "counter": stamp.counter,
        "node": stamp.node,
    }


def compare_stamps(a):
    kind = {"lamport": LamportStamp, "hybrid": HybridStamp}[a["kind"]]
    left, right = kind.parse(a["a"]), kind.parse(a["b"])
    return (left > right) - (left < right)


def script(steps, wall, **actions):
    actions["set"] = lambda step: wall.set(step["unix_ms"])
    actions["advance"] = lambda step: wall.advance(step["ms"])
    return [outcome(actions[step["do"]], step) for step in steps]


def clock_script(steps, clock, kind, wall):
    return script(
        steps,
        wall,
        tick=lambda step: str(clock.tick()),
        observe=lambda step: str(clock.observe(kind.parse(step["stamp"]))),
    )


def lamport(a):
    start = None if a["start"] is None else LamportStamp.parse(a["start"])
    clock = LamportClock(a["node"], start, max_jump=a.get("max_jump"))
    return clock_script(a["steps"], clock, LamportStamp, ManualClock(0))


def hybrid(a):
    start = None if a["start"] is None else HybridStamp.parse(a["start"])
    options = {} if a["max_offset_ms"] is None else {"max_offset_ms": a["max_offset_ms"]}
    wall = ManualClock(a["unix_ms"])
    clock = HybridClock(
        a["node"], start=start, clock=wall, max_lead_ms=a.get("max_lead_ms"), **options
    )
    return clock_script(a["steps"], clock, HybridStamp, wall)


def list_slots(step):
    return [
        {
            "slot": each.slot,
            "clock_sequence": each.clock_sequence,
            "held": each.holder is not None,
            "ceiling": None if each.ceiling is None else flakeline.format_timestamp(each.ceiling),
        }
        for each in flakeline.list_slots(step["layout"], **step["options"])
    ]


def generate(a):
    wall, generators, stack = ManualClock(a["unix_ms"]), {}, ExitStack()

    def open_ids(step):
        ids = IdGenerator.open(Layout(step["layout"]), clock=wall, **step["options"])
        generators[step["on"]] = stack.enter_context(ids)

    def open_segments(step):
        options = {k: int(v) if k == "start" else v for k, v in step["options"].items()}
        generators[step["on"]] = stack.enter_context(SegmentGenerator.open(step["name"], **options))

    def take(step):
        values = generators[step["on"]].take(step["count"])
        return [len(values), *map(str, values[:1] + values[-1:])]

    def stats(step):
        now = generators[step["on"]].stats()
        figures = {**now.to_dict(), "last_error": now.last_error}
        del figures["waited_ms"]
        return figures

    with stack:
        return script(
            a["steps"],
            wall,
            open=open_ids,
            open_segments=open_segments,
            next=lambda step: str(generators[step["on"]].next()),
            next_text=lambda step: generators[step["on"]].next_text(),
            take=take,
            stats=stats,
            list_slots=list_slots,
            close=lambda step: generators[step["on"]].close(),
        )


def claims(a):
    made, stack = {}, ExitStack()

    def open_claims(step):
        made[step["on"]] = stack.enter_context(Claims.open(step["name"], **step["options"]))

    def begin(step):
        claim = made[step["on"]].begin(step["key"], step["fingerprint"], **step["options"])
        made[step["as"]] = claim
        return {
            "verdict": claim.verdict,
            "fence": claim.fence,
            "result": None if claim.result is None else claim.result.decode(),
            "retry": claim.retry_after_ms is not None,
        }

    def issue_token(step):
        made[step["as"]] = made[step["on"]].issue_token(step["ttl_ms"])
        return len(made[step["as"]])

    def spend_token(step):
        return made[step["on"]].spend_token(made.get(step["token"], step["token"]))

    def lock(step):
        made[step["as"]] = made[step["on"]].lock(step["name"], **step["options"])
        return made[step["as"]].fence

    with stack:
        return script(
            a["steps"],
            None,
            open=open_claims,
            begin=begin,
            finish=lambda step: made[step["on"]].finish(step["result"] * step.get("times", 1)),
            extend=lambda step: made[step["on"]].extend(),
            abandon=lambda step: made[step["on"]].abandon(),
            sleep=lambda step: time.sleep(step["ms"] / 1000),
            issue_token=issue_token,
            spend_token=spend_token,
            lock=lock,
            held=lambda step: made[step["on"]].held,
            unlock=lambda step: made[step["on"]].unlock(),
            close=lambda step: made[step["on"]].close(),
        )


def headers(pairs):
    return [(name, None if value is None else value.encode("latin-1")) for name, value in pairs]


def anomalies(source):
    return [anomaly.to_dict() for anomaly in source.anomalies]


def timing(source):
    return {"figures": source.figures.to_dict(), "anomalies": anomalies(source)}


def stage(a):
    wall = ManualClock(a["unix_ms"])
    options = {**a["options"], "clock": wall}
    begun = {
        "origin": lambda: Stage.origin(**options),
        "begin": lambda: Stage.begin(headers(a["headers"]), **options),
        "join": lambda: Stage.join(map(headers, a["parents"]), **options),
    }[a["kind"]]()

    def send(step):
        sent = begun.send(headers(step["headers"])) if "headers" in step else begun.send()
        pairs = [
            [name, raw if raw is None else raw.decode("latin-1")] for name, raw in sent.headers
        ]
        return {"headers": pairs, **timing(sent)}

    return script(a["steps"], wall, anomalies=lambda step: anomalies(begun), send=send)


def lifecycle(a):
    states = Lifecycle(a["edges"])
    return [outcome(states.check, *pair) for pair in a["checks"]]


def check_version(a):
    options = {} if a["first"] is None else {"first": native(a["first"])}
    return flakeline.check_version(native(a["current"]), native(a["incoming"]), **options)


OPERATIONS = {
    "layout": layout,
    "layout_fields": layout_fields,
    "presets": lambda a: flakeline.presets(),
    "decode": lambda a: Layout(a["layout"]).decode(native(a["id"])).to_dict(),
    "compose": lambda a: str(Layout(a["layout"]).compose(a["unix_ms"], a["sequence"], a["fields"])),
    "bounds": bounds,
    "guess": guess,
    "format_id": lambda a: flakeline.format_id(native(a["id"]), a["encoding"]),
    "parse_id": lambda a: str(flakeline.parse_id(a["text"], a["encoding"])),
    "shard": lambda a: flakeline.shard(native(a["id"]), a["count"]),
    "decode_many": decode_many,
    "shard_many": lambda a: column(
        flakeline.shard(map(native, a["ids"]), a["count"], errors=a["errors"])
    ),
    "sql": lambda a: Layout(a["layout"]).sql(a["column"], a["dialect"]),
    "format_timestamp": lambda a: flakeline.format_timestamp(a["unix_ms"]),
    "parse_timestamp": lambda a: flakeline.parse_timestamp(a["text"], strict=a["strict"]),
    "format_timestamps": lambda a: column(
        flakeline.format_timestamps(a["values"], errors=a["errors"])
    ),
    "parse_timestamps": lambda a: column(
        flakeline.parse_timestamps(a["texts"], strict=a["strict"], errors=a["errors"])
    ),
    "vector": lambda a: VectorClock.from_json(a["json"]).to_json(),
    "vector_entries": lambda a: VectorClock(a["entries"]).to_json(),
    "vector_get": lambda a: VectorClock.from_json(a["json"]).get(a["node"]),
    "vector_increment": lambda a: VectorClock.from_json(a["json"]).increment(a["node"]).to_json(),
    "vector_merge": vector_merge,
    "vector_compare": vector_compare,
    "vector_pairs": vector_pairs,
    "lamport_stamp": lamport_stamp,
    "hybrid_stamp": hybrid_stamp,
    "compare_stamps": compare_stamps,
    "lamport": lamport,
    "hybrid": hybrid,
    "generate": generate,
    "public_encode": lambda a: PublicIds(a["prefix"], a["keys"]).encode(a["id"]),
    "public_decode": lambda a: str(PublicIds(a["prefix"], a["keys"]).decode(a["text"])),
    "claims": claims,
    "read_headers": lambda a: timing(flakeline.read_headers(headers(a["headers"]), **a["options"])),
    "stage": stage,
    "lifecycle": lifecycle,
    "check_version": check_version,
    "idempotency_key": lambda a: flakeline.idempotency_key(*map(native, a["parts"])),
    "partition": lambda a: flakeline.partition(native(a["key"]), a["count"], a["partitioner"]),
}


def main():
    for line in sys.stdin.buffer:
        case = json.loads(line)
        if case["op"] not in OPERATIONS:
            sys.exit(f"unknown operation: {case['op']}")
        print(json.dumps(outcome(OPERATIONS[case["op"]], case["args"])))


if __name__ == "__main__":
    main()
