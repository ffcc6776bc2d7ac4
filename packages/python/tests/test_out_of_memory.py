"""With little memory left, a large result raises `MemoryError` and the process carries on."""

import pytest


@pytest.fixture(autouse=True)
def no_reserved_memory(monkeypatch):
    """A free-threaded Python's allocator would reserve a GiB before the limit is set."""
    monkeypatch.setenv("MIMALLOC_ARENA_RESERVE", "0")


LIMITED = """
    import asyncio, itertools, resource

    twitter, X = Layout("twitter"), 1896789227446759429
    numbers = SegmentGenerator.open("invoices", store="memory:", start=2**40)
    long = twitter.decode_many(itertools.repeat(X, 3_000_000)).unix_ms
    bad = shard(itertools.repeat(-1, 500_000), 4, errors="null")
    loop = asyncio.new_event_loop()

    def leave(megabytes):
        with open("/proc/self/statm") as pages:
            used = int(pages.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), resource.RLIM_INFINITY))
"""


@pytest.mark.parametrize(
    ("megabytes", "call"),
    [
        # Too little for the numbers, for the list, and for the list's objects.
        (40, "numbers.take(10**7)"),
        (120, "numbers.take(10**7)"),
        (200, "numbers.take(10**7)"),
        (40, "loop.run_until_complete(numbers.take_async(10**7))"),
        (40, "twitter.decode_many(X for _ in itertools.count())"),
        (40, "format_timestamps(None for _ in itertools.count())"),
        (40, "shard((-1 for _ in itertools.count()), 4, errors='null')"),
        (40, "format_timestamps(long)"),
        (10, "long.to_list()"),
        (40, "long[:]"),
        (40, "hash(long)"),
        (40, "bad.errors"),
    ],
)
def test_a_result_too_large_for_memory(run, megabytes, call):
    program = f"""
        leave({megabytes})
        try:
            {call}
        except MemoryError:
            print("refused")
        print(len(numbers.take(3)))
        loop.close()
    """
    assert run(LIMITED, program) == ["refused", "3"]
