"""Each language decodes published IDs, makes new ones, and passes on a timestamp and a clock."""

import json
import tempfile
import time
from pathlib import Path

from runtimes import RUNTIMES as ALL

# A browser runs the same WebAssembly as node-wasm, and would have to be installed.
RUNTIMES = [runtime for runtime in ALL if runtime.name != "chromium"]

PUBLISHED = {
    "twitter": "1050118621198921728",
    "discord": "175928847299117063",
    "sonyflake-v1": "314948827708654619",
}


def ask(runtime, *calls):
    return [
        outcome["result"]
        for outcome in runtime.run([{"op": op, "args": args} for op, args in calls])
    ]


def decode():
    calls = [("decode", {"layout": layout, "id": id}) for layout, id in PUBLISHED.items()]
    answers = {runtime.name: ask(runtime, *calls) for runtime in RUNTIMES}
    for index, (layout, id) in enumerate(PUBLISHED.items()):
        print(f"\nThe {layout} ID {id}")
        for name, records in answers.items():
            parts = records[index]
            fields = "  ".join(
                f"{field} {value}" for field, value in sorted(parts["fields"].items())
            )
            print(f"  {name:<11}{parts['timestamp']}  sequence {parts['sequence']}  {fields}")


def generate(store):
    print("\nEach takes a slot in one store, and makes two Twitter IDs in the same millisecond")
    unix_ms, issued = time.time_ns() // 1_000_000, []
    for slot, runtime in enumerate(r for r in RUNTIMES if "native" in r.capabilities):
        options = {"store": store, "slot": slot}
        steps = [{"do": "open", "on": "ids", "layout": "twitter", "options": options}]
        steps += [{"do": "next", "on": "ids"}] * 2
        [outcomes] = ask(runtime, ("generate", {"unix_ms": unix_ms, "steps": steps}))
        _, first, second = (outcome["result"] for outcome in outcomes)
        [parts] = ask(runtime, ("decode", {"layout": "twitter", "id": first}))
        print(f"  {runtime.name:<11}{first}  {second}  {parts['timestamp']}  slot {slot}")
        issued += [first, second]
    assert len(set(issued)) == len(issued)


def relay():
    text, clock = "2025-03-04T08:06:07.120999+03:00", "{}"
    print(f"\nEach reads {text} or the last one's text, adds 1 ms, and ticks the vector clock")
    for runtime in RUNTIMES:
        unix_ms, clock = ask(
            runtime,
            ("parse_timestamp", {"text": text, "strict": False}),
            ("vector_increment", {"json": clock, "node": runtime.name}),
        )
        [text] = ask(runtime, ("format_timestamp", {"unix_ms": unix_ms + 1}))
        print(f"  {runtime.name:<11}{text}  {clock}")
    assert len(json.loads(clock)) == len(RUNTIMES)


if __name__ == "__main__":
    decode()
    with tempfile.TemporaryDirectory() as folder:
        generate(Path(folder).as_uri())
    relay()
    print("\nThe demo's packages are unoptimised and have no network store. For use: ./dev build")
