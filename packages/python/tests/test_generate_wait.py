"""Every wait releases the GIL and answers Ctrl-C. Each one here would last about an hour."""

import pytest

INTERRUPTED = """
    import fcntl, pathlib, socket, threading

    HOUR = 3_600_000
    LAYOUT = "epoch=2025-01-01T00:00:00Z,tick=3600s,time:20,worker:2,sequence:1"
    clock = ManualClock(1741064400000)
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupted(call):
        # With no forced switches, the other thread can signal only once `call` lets go of the GIL.
        sys.setswitchinterval(3600)
        go = threading.Event()
        threading.Thread(target=lambda: (go.wait(), os.kill(os.getpid(), signal.SIGINT))).start()
        go.set()
        try:
            call()
        except KeyboardInterrupt:
            print("interrupted")
"""


@pytest.mark.parametrize("call", ["ids.next", "ids.next_text", "lambda: ids.take(2)"])
def test_waiting_for_the_next_tick(run, call):
    words = run(
        INTERRUPTED,
        f"""
        ids = IdGenerator.open(LAYOUT, slot=0, store=store, clock=clock)
        first, _ = ids.take(2)
        interrupted({call})
        clock.advance(HOUR)
        print(ids.next() - first)
        """,
    )
    assert words == ["interrupted", "8"]


def test_opening_below_the_last_holders_ceiling(run):
    words = run(
        INTERRUPTED,
        """
        def open_ids():
            return IdGenerator.open(LAYOUT, slot=0, store=store, clock=clock)

        with open_ids() as ids:
            ids.next()
        interrupted(open_ids)
        """,
    )
    assert words == ["interrupted"]


def test_opening_and_listing_on_a_silent_server(run):
    words = run(
        INTERRUPTED,
        """
        silent = socket.create_server(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        interrupted(lambda: IdGenerator.open("twitter", store=url, timeout_ms=HOUR))
        interrupted(lambda: list_slots("twitter", store=url, timeout_ms=HOUR))
        os._exit(0)
        """,
    )
    assert words == ["interrupted", "interrupted"]


def test_taking_and_closing_while_the_store_is_stuck(run):
    words = run(
        INTERRUPTED,
        """
        numbers = SegmentGenerator.open("invoices", store=store, timeout_ms=HOUR)
        (path,) = pathlib.Path(__file__).parent.rglob("*.lock")
        with open(path) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            interrupted(lambda: numbers.take(100_000))
            interrupted(numbers.close)
        numbers.close()
        """,
    )
    assert words == ["interrupted", "interrupted"]
