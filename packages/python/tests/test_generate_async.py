"""The coroutines let other tasks run, and can be cancelled."""

import asyncio
import fcntl
import socket
import time

import pytest
from flakeline import GenerationError, IdGenerator, InputError, ManualClock, SegmentGenerator

HOUR = 3_600_000
# Two IDs in each hour.
LAYOUT = "epoch=2025-01-01T00:00:00Z,tick=3600s,time:20,worker:2,sequence:1"


@pytest.fixture(params=["ids", "segments"])
def opening(request, store):
    if request.param == "ids":
        return lambda: IdGenerator.open_async("twitter", slot=7, store=store)
    return lambda: SegmentGenerator.open_async("invoices", store=store)


async def cancel_while_waiting(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0.1)
    assert task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task


def test_tasks_and_plain_calls_share_one_generator(opening):
    async def work(generator):
        return [await generator.next_async(), generator.next(), *await generator.take_async(20_000)]

    async def main():
        async with opening() as generator:
            assert await generator.take_async(0) == []
            return await asyncio.gather(*(work(generator) for _ in range(4)))

    results = asyncio.run(main())
    assert all(values == sorted(values) for values in results)
    assert len(set().union(*results)) == 4 * 20_002


def test_each_way_to_close(opening):
    async def main():
        async with opening() as first:
            pass
        async with await opening() as second:
            pass
        third = await asyncio.create_task(opening())
        await third.close_async()
        for generator in (first, second, third):
            with pytest.raises(GenerationError, match="closed"):
                await generator.next_async()

    asyncio.run(main())


def test_errors_are_those_of_the_plain_calls(store):
    async def main():
        async with IdGenerator.open_async("twitter", slot=7, store=store) as ids:
            with pytest.raises(InputError):
                await ids.take_async(10_000_001)
            with pytest.raises(GenerationError) as caught:
                await IdGenerator.open_async("twitter", slot=7, store=store, open_timeout_ms=50)
            assert (caught.value.code, ids.stats().issued) == ("slot_busy", 0)
        with pytest.raises(TypeError, match="worker"):
            await IdGenerator.open_async("twitter", worker=7)

    asyncio.run(main())


def test_a_large_take_lets_other_tasks_run():
    async def main():
        async with SegmentGenerator.open_async("large", store="memory:") as numbers:
            task, turns = asyncio.create_task(numbers.take_async(500_000)), 0
            while not task.done():
                turns += 1
                await asyncio.sleep(0)
            return task.result(), turns

    values, turns = asyncio.run(main())
    assert values == list(range(1, 500_001))
    assert turns > 25


def test_a_cancelled_wait_leaves_the_generator_usable_and_a_cancelled_open_frees_its_slot(store):
    clock = ManualClock(1741064400000)
    options = {"slot": 0, "store": store, "clock": clock}

    async def main():
        async with IdGenerator.open_async(LAYOUT, **options) as ids:
            first, _ = await ids.take_async(2)
            await cancel_while_waiting(ids.next_async())
            await cancel_while_waiting(ids.take_async(2))
            clock.advance(HOUR)
            assert await ids.next_async() == first + 8
        # This one gets the slot, and waits for the clock to pass the ceiling.
        await cancel_while_waiting(IdGenerator.open_async(LAYOUT, **options))
        clock.advance(HOUR)
        async with IdGenerator.open_async(LAYOUT, **options) as ids:
            assert await ids.next_async() == first + 16

    asyncio.run(main())


def test_cancelling_an_open_does_not_wait_for_a_silent_server():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        opening = IdGenerator.open_async("twitter", store=url, timeout_ms=60_000)
        start = time.monotonic()
        asyncio.run(cancel_while_waiting(opening))
        assert time.monotonic() - start < 30


def test_taking_and_closing_while_the_store_is_stuck(store, tmp_path):
    async def main():
        numbers = await SegmentGenerator.open_async("invoices", store=store, timeout_ms=HOUR)
        (path,) = tmp_path.rglob("*.lock")
        with path.open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            await cancel_while_waiting(numbers.take_async(100_000))
            await cancel_while_waiting(numbers.close_async())
        await numbers.close_async()

    asyncio.run(main())
