"""What is particular to Python in claims, tokens and locks. The golden cases cover the verdicts."""

import copy
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from flakeline import Claims, GenerationError, InputError
from test_generate_wait import INTERRUPTED


@pytest.fixture
def claims(store):
    with Claims.open("payments", store=store) as claims:
        yield claims


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_text_counts_as_its_utf8(claims, kind):
    claims.begin("é", "ü", lease_ms=None).finish("ß")
    assert claims.begin(kind("é".encode()), kind("ü".encode())).result == "ß".encode()


def test_bad_arguments_are_refused_and_store_nothing(claims):
    for arguments in [{"key": 7}, {"fingerprint": None}, {"lease_ms": 1.5}, {"wait_ms": None}]:
        with pytest.raises(TypeError):
            claims.begin(**{"key": "7"} | arguments)
    with pytest.raises(InputError):
        claims.begin("7", lease_ms=-1)
    with pytest.raises(TypeError, match=r"call Claims\.open"):
        Claims("payments")
    assert claims.begin("7").verdict == "first"


def test_threads_get_one_first_and_one_spend(claims):
    token = claims.issue_token()
    with ThreadPoolExecutor(16) as pool:
        verdicts = Counter(pool.map(lambda _: claims.begin("key").verdict, range(50)))
        spends = Counter(pool.map(claims.spend_token, [token] * 50))
    assert (verdicts, spends) == ({"first": 1, "running": 49}, {True: 1, False: 49})


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_no_key_reaches_a_repr_or_a_pickle(claims, duplicate):
    handles = [claims, claims.begin("secret", "secret"), claims.lock("secret")]
    assert repr(handles) == "[<Claims>, <Claim verdict='first' fence=1>, <Lock fence=2 held=True>]"
    for handle in handles:
        with pytest.raises(TypeError, match="in each process"):
            duplicate(handle)


def test_an_exception_leaves_the_block_unlocked(claims):
    with pytest.raises(KeyError), claims.lock("nightly") as lock:
        raise KeyError
    assert not lock.held
    assert claims.lock("nightly").fence > lock.fence


def test_a_lock_that_is_collected_is_unlocked(claims):
    fence = claims.lock("nightly", lease_ms=3_600_000).fence
    assert claims.lock("nightly", wait_ms=30_000).fence > fence


def test_the_store_comes_from_the_variable(monkeypatch, store):
    with pytest.raises((InputError, GenerationError)) as caught:
        Claims.open("payments")
    assert caught.value.code == "store_required"
    monkeypatch.setenv("FLAKELINE_STORE", store)
    with Claims.open("payments") as claims:
        assert claims.begin("key").verdict == "first"


def test_a_forked_child_uses_the_claims_and_leaves_its_parents_lock(run):
    words = run(
        """
        import asyncio

        claims = Claims.open("payments", store=store)
        lock = claims.lock("nightly")
        print(asyncio.run(claims.begin_async("parent")).verdict)
        if os.fork() == 0:
            print(lock.held, claims.begin("parent").verdict)
            print(asyncio.run(claims.begin_async("child")).verdict)
            lock.unlock()
            claims.close()
            del lock
            sys.exit()
        os.wait()
        try:
            claims.lock("nightly")
        except GenerationError as error:
            print(lock.held, error.code)
        """
    )
    assert words == ["first", "False", "running", "first", "True", "lock_busy"]


def test_ctrl_c_interrupts_each_wait_and_gives_back_what_it_got(run):
    words = run(
        INTERRUPTED,
        """
        import time

        silent = socket.create_server(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        interrupted(lambda: Claims.open("payments", store=url, timeout_ms=HOUR))

        claims = Claims.open("payments", store=store, timeout_ms=HOUR)
        with claims.lock("nightly"):
            interrupted(lambda: claims.lock("nightly", wait_ms=HOUR))
        claims.lock("nightly", wait_ms=HOUR).unlock()

        (path,) = pathlib.Path(__file__).parent.rglob("fence.lock")
        with open(path) as stuck:
            fcntl.flock(stuck, fcntl.LOCK_EX)
            interrupted(lambda: claims.begin("key", lease_ms=HOUR))
        time.sleep(0.2)
        while (verdict := claims.begin("key").verdict) == "running":
            pass
        print(verdict)
        """,
    )
    assert words == ["interrupted"] * 3 + ["first"]
