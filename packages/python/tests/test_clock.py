import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from flakeline import (
    FlakelineError,
    HybridClock,
    HybridStamp,
    LamportClock,
    ManualClock,
    VectorClock,
)

T = 1741064767120


@pytest.mark.parametrize("clock", [LamportClock("a"), HybridClock("a", clock=ManualClock(T))])
def test_threads_sharing_a_clock_get_distinct_stamps(clock):
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda _: [clock.tick() for _ in range(5000)], range(8)))
    assert all(run == sorted(run) for run in runs)
    assert len({stamp for run in runs for stamp in run}) == 40_000


def test_a_hybrid_clock_reads_the_wall_clock_by_default():
    before = time.time_ns() // 10**6
    assert before <= HybridClock("a").tick().unix_ms <= time.time_ns() // 10**6


def test_a_refused_stamp_carries_its_distance():
    clock = HybridClock("a", clock=ManualClock(T - 501))
    with pytest.raises(FlakelineError) as caught:
        clock.observe(HybridStamp.parse(b"2025-03-04T05:06:07.120Z-0000-b"))
    assert (caught.value.code, caught.value.distance_ms) == ("stamp_too_far_ahead", 501)


def test_stamps_of_different_kinds_do_not_mix():
    lamport, hybrid = LamportClock("a").tick(), HybridClock("a").tick()
    assert lamport != hybrid
    with pytest.raises(TypeError):
        sorted([lamport, hybrid])
    with pytest.raises(TypeError):
        LamportClock("a").observe(hybrid)


@pytest.mark.parametrize("entries", [{"a": True}, {"a": 1.0}, {"a": "1"}, {1: 1}, [("a", 1)]])
def test_vector_entries_map_text_to_integers(entries):
    with pytest.raises(TypeError):
        VectorClock(entries)


def test_a_vector_clock_takes_entries_up_to_its_limit():
    entries = {str(node): 1 for node in range(65_536)}
    assert VectorClock(entries).to_dict() == entries
    with pytest.raises(FlakelineError) as caught:
        VectorClock({**entries, "one more": 1})
    assert caught.value.code == "clock_too_large"


@pytest.mark.parametrize("kind", ["LamportClock", "HybridClock"])
def test_a_forked_child_refuses_an_inherited_clock_while_a_thread_ticks(run, kind):
    program = f"""
        import threading

        clock, stop = {kind}("parent"), threading.Event()

        def tick():
            while not stop.is_set():
                clock.tick()

        threading.Thread(target=tick).start()
        for _ in range(10):
            stamp = clock.tick()
            if os.fork() == 0:
                signal.alarm(30)
                for call in (clock.tick, lambda: clock.observe(stamp)):
                    try:
                        call()
                    except FlakelineError as error:
                        print(error.code)
                print({kind}("child").observe(stamp) > stamp)
                os._exit(0)
            os.wait()
        stop.set()
    """
    assert run(program) == ["clock_forked", "clock_forked", "True"] * 10
