"""The coroutines of claims: they never block the loop, and each can be cancelled."""

import asyncio
import fcntl
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from flakeline import Claims, GenerationError, InputError

HOUR = 3_600_000


@pytest.fixture
def claims(store):
    with Claims.open("payments", store=store, timeout_ms=HOUR) as claims:
        claims.issue_token()
        yield claims


@contextmanager
def stuck(folder):
    """Keeps a store of files from answering."""
    (path,) = folder.rglob("fence.lock")
    with path.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


async def times_out(call):
    # The timeout can fire only if the loop is running.
    with pytest.raises(TimeoutError) as caught:
        await asyncio.wait_for(call, 0.05)
    return caught


def test_every_call_has_a_twin(store):
    async def main():
        async with Claims.open_async("payments", store=store) as claims:
            claim = await claims.begin_async("key", "pay 5", lease_ms=HOUR)
            assert await claim.extend_async() is None
            await claim.abandon_async()
            await (await claims.begin_async("key", "pay 5")).finish_async("paid")
            assert (await claims.begin_async("key", "pay 5")).result == b"paid"

            token = await claims.issue_token_async(ttl_ms=HOUR)
            assert [await claims.spend_token_async(token) for _ in "12"] == [True, False]

            async with claims.lock_async("nightly") as first:
                assert first.held
            async with await claims.lock_async("nightly") as second:
                assert (first.held, second.held) == (False, True)
            with pytest.raises(InputError):
                await claims.begin_async("")
        with pytest.raises(GenerationError) as caught:
            await claims.begin_async("key")
        assert caught.value.code == "claims_closed"

    asyncio.run(main())


def test_many_tasks_on_several_loops_get_one_first():
    async def crowd():
        return await asyncio.gather(*(claims.begin_async("key") for _ in range(500)))

    with Claims.open("crowd", store="memory:crowd") as claims, ThreadPoolExecutor(4) as pool:
        crowds = list(pool.map(lambda _: asyncio.run(crowd()), range(4)))
    assert Counter(claim.verdict for each in crowds for claim in each) == {
        "first": 1,
        "running": 1999,
    }


def test_a_cancelled_begin_gives_its_claim_back(claims, tmp_path):
    async def main():
        before = len(list(tmp_path.rglob("*")))
        with stuck(tmp_path):
            # Its traceback, which is kept, must not keep the claim.
            caught = await times_out(claims.begin_async("key", lease_ms=HOUR))
        async with asyncio.timeout(30):
            while len(list(tmp_path.rglob("*"))) == before:
                await asyncio.sleep(0.01)
            while (claim := await claims.begin_async("key")).verdict == "running":
                pass
        assert (caught.type, claim.verdict, claim.fence) == (TimeoutError, "first", 3)

    asyncio.run(main())


def test_a_cancelled_wait_for_a_lock_leaves_it_free(claims):
    async def main():
        async with claims.lock_async("nightly"):
            await times_out(claims.lock_async("nightly", lease_ms=HOUR, wait_ms=HOUR))
        await asyncio.sleep(0.1)
        async with claims.lock_async("nightly", wait_ms=30_000) as lock:
            assert lock.held

    asyncio.run(main())


def test_a_cancelled_finish_and_unlock_go_on_after_their_loop_has_closed(claims, tmp_path):
    claim, lock = claims.begin("key"), claims.lock("nightly", lease_ms=HOUR)
    dropped = claims.lock("weekly", lease_ms=HOUR)
    with stuck(tmp_path):
        asyncio.run(times_out(claim.finish_async("paid")))
        asyncio.run(times_out(lock.unlock_async()))
        del dropped  # Nor does a finalizer wait for the store.

    async def main():
        async with asyncio.timeout(30):
            while (again := await claims.begin_async("key")).verdict == "running":
                pass
        assert again.result == b"paid"
        for name in ("nightly", "weekly"):
            assert (await claims.lock_async(name, wait_ms=30_000)).held

    asyncio.run(main())
