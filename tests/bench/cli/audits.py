"""Pipes generated rows through each audit, at two sizes, and prints CPU time and peak memory."""

import itertools
import json
import random
import subprocess
import sys

from usage import finish

BLOCK_ROWS = 1000
# Each block is one template with this replaced, so that generating costs little beside the audit.
MARK = b"########"
IDS = ["ids", "--layout", "twitter", "--encoding", "hex"]
ORDER = ["order", "--key", "key", "--time", "at", "--version", "version"]
ORDER_HEADER = b"key,at,version,partition,offset\n"


def order_block(versions):
    """Interleaved UUID keys, each with these versions in this order."""
    return "".join(
        f"########-0000-4000-8000-{key:012x},2025-03-04T05:06:0{version}.120Z,{version},7,{key}\n"
        for version in versions
        for key in range(BLOCK_ROWS // len(versions))
    ).encode()


def chain_of_states(count):
    """Arguments and a block for keys that each go through a row of this many states."""
    names = [f"state{number}" for number in range(count)]
    lifecycle = json.dumps({name: [after] for name, after in itertools.pairwise(names)})
    rows = (f"########-{n // count},{n},{names[n % count]},7,{n}\n" for n in range(BLOCK_ROWS))
    return [*ORDER[:-2], "--state", "version", "--lifecycle", lifecycle], "".join(rows).encode()


def ids_block():
    """Hexadecimal IDs. The mark is their time, so each block is later than the last."""
    low_bits = random.Random(1).sample(range(1 << 32), BLOCK_ROWS)
    return "".join(f"########{low:08x}\n" for low in low_bits).encode()


def headers_block():
    """Lines as `kcat -J` prints them."""
    seeded, lines = random.Random(1), []
    for offset in range(BLOCK_ROWS):
        wait, processing = seeded.randrange(100_000), seeded.randrange(1000)
        headers = {
            "origin-created-at": "2025-03-04T05:06:07.120Z",
            "created-at": "2025-03-04T05:06:08.120Z",
            "stage-duration-ms": processing,
            "chain-processing-ms": processing,
            "chain-wait-ms": wait,
            "chain-total-ms": wait + processing,
        }
        flat = [str(part) for pair in headers.items() for part in pair]
        message = {"topic": "orders", "partition": 7, "offset": offset, "headers": flat}
        message |= {"key": MARK.decode(), "payload": "{}"}
        lines.append(json.dumps(message, separators=(",", ":")) + "\n")
    return "".join(lines).encode()


def measure(command, header, block, rows, expected):
    """Returns CPU seconds and peak bytes, after checking that the audit's summary has `expected`."""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as audit:
        audit.stdin.write(header)
        for number in range(rows // BLOCK_ROWS):
            audit.stdin.write(block.replace(MARK, b"%08x" % (number + 256)))
        audit.stdin.close()
        summary = audit.stderr.read().decode()
        cost = finish(audit)
    if expected not in summary:
        sys.exit(f"expected {expected!r} in the summary, which is {summary!r}")
    return cost


def main(flakeline, most_rows):
    cases = [
        ("ids", IDS, b"", ids_block(), lambda rows: f"rows {rows}, distinct IDs {rows},"),
        ("headers", ["headers"], b"", headers_block(), lambda rows: f"messages {rows}\n"),
        (
            "order, a UUID key for each row",
            ORDER,
            ORDER_HEADER,
            order_block([1]),
            lambda rows: f"rows {rows}, keys {rows}, keys with findings 0;",
        ),
        (
            "order, 5 rows and an inversion for each key",
            ORDER,
            ORDER_HEADER,
            order_block([1, 3, 2, 4, 5]),
            lambda rows: f"inversion {rows // 5}, duplicate 0, gap 0",
        ),
    ]
    for count in (8, 256):
        args, block = chain_of_states(count)
        cases.append((f"order, {count} states", args, ORDER_HEADER, block, "rows {},".format))
    for title, args, header, block, expected in cases:
        print(f"\nCommand line: audit {title}")
        command, first_s = [flakeline, "audit", *args, "--format", "csv"], None
        for rows in (most_rows // 10, most_rows):
            seconds, peak = measure(command, header, block, rows, expected(rows))
            first_s = first_s or seconds
            each = f"{peak / rows:>7.1f} bytes a row" if args in (IDS, ORDER) else ""
            figures = f"{seconds:>8.2f} s CPU{seconds / first_s:>7.1f}x{peak / 1e6:>8.1f} MB"
            print(f"  {rows:>10,} rows{figures}{each}", flush=True)
