import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from flakeline import (
    FlakelineError,
    GenerationError,
    IdGenerator,
    InputError,
    Layout,
    ManualClock,
    SegmentGenerator,
)

NOW = 1741064767120
FIRST = (NOW - 1288834974657) << 22 | 7 << 12


@pytest.fixture(params=["ids", "segments"])
def generator(request, store):
    if request.param == "ids":
        opened = IdGenerator.open("twitter", slot=7, store=store)
    else:
        opened = SegmentGenerator.open("invoices", store=store)
    with opened:
        yield opened


def test_ids_are_plain_ints_text_and_lists(store):
    options = {"slot": np.int8(7), "store": store, "clock": ManualClock(NOW)}
    with IdGenerator.open(Layout("twitter"), **options) as ids:
        assert (ids.next(), ids.next_text()) == (FIRST, str(FIRST + 1))
        assert ids.take(np.int64(2)) == [FIRST + 2, FIRST + 3]
        assert repr(ids) == "<IdGenerator slot=7 issued=4>"


@pytest.fixture
def state_folder(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize(
    "options", [{"slot": 7, "store": None}, {"slots": (7, 9), "store": "file:"}]
)
def test_one_slot_or_a_bare_file_store_is_in_the_state_folder(state_folder, options):
    with IdGenerator.open("twitter", **options):
        assert list(state_folder.rglob("*.state"))


@pytest.mark.parametrize(
    "opening",
    [
        lambda: IdGenerator.open("twitter", slots=(8, 15)),
        lambda: IdGenerator.open("twitter", fields={"datacenter": 1}),
        lambda: SegmentGenerator.open("invoices"),
    ],
)
def test_anything_else_needs_a_store_which_the_variable_may_name(
    opening, state_folder, store, tmp_path, monkeypatch
):
    with pytest.raises(InputError) as caught:
        opening()
    assert caught.value.code == "store_required"
    monkeypatch.setenv("FLAKELINE_STORE", store)
    with opening():
        assert list((tmp_path / "store").rglob("*.state"))


def test_stats_show_the_stores_failure(store, tmp_path):
    with SegmentGenerator.open("invoices", store=store) as numbers:
        (path,) = tmp_path.rglob("*.state")
        path.write_text("damaged")
        with pytest.raises(GenerationError) as caught:
            numbers.take(1_000_000)
        stats = numbers.stats()
    assert stats.last_error == caught.value.code == "store_corrupt"
    assert (stats.renewal_failures > 0, stats.headroom_ms) == (True, None)
    assert "last_error='store_corrupt'" in repr(stats)
    assert pickle.loads(pickle.dumps(stats)) == stats


def test_eight_threads_on_one_generator_all_get_distinct_increasing_values(generator):
    def work(_):
        values = []
        for _ in range(20):
            values += [generator.next() for _ in range(500)] + generator.take(2000)
        return values

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(work, range(8)))
    assert all(values == sorted(values) for values in results)
    assert len(set().union(*results)) == 8 * 20 * 2500 == generator.stats().issued


def test_leaving_the_block_closes_and_lets_an_exception_through(generator):
    with pytest.raises(KeyError), generator:
        raise KeyError
    with pytest.raises(GenerationError) as caught:
        generator.next()
    assert caught.value.code == "generator_closed"


def test_dropping_a_generator_frees_its_slot(store):
    values = {IdGenerator.open("twitter", slot=7, store=store).next() for _ in range(5)}
    assert len(values) == 5


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_a_generator_refuses_to_be_duplicated(generator, duplicate):
    with pytest.raises(TypeError, match=r"same values; call \w+Generator\.open in each process"):
        duplicate(generator)


def test_stats_are_a_value(store):
    clock = ManualClock(NOW)
    with IdGenerator.open("twitter", slot=7, store=store, clock=clock) as ids:
        ids.take(3)
        before = ids.stats()
        clock.set(NOW - 9)
        with pytest.raises(GenerationError):
            ids.next()
        stats = ids.stats()
    assert (stats.issued, stats.max_rollback_ms, stats.slot) == (3, 9, 7)
    assert (before.failures, stats.failures) == ({}, {"clock_rollback": 1})
    attributes = [name for name in dir(stats) if name[0] != "_" and name != "to_dict"]
    attributes.remove("last_error")
    assert stats.to_dict() == {name: getattr(stats, name) for name in attributes}
    restored = pickle.loads(pickle.dumps(stats))
    assert restored == stats != before
    assert hash(restored) == hash(stats)
    assert repr(stats).startswith("Stats(issued=3, rollbacks=1, ")
    assert "failures={'clock_rollback': 1}, last_error=None)" in repr(stats)
    assert (before.renewal_failures, before.headroom_ms > 0) == (0, True)


def test_a_generation_error_is_no_value_error_and_pickles(store):
    clock = ManualClock(NOW)
    with IdGenerator.open("twitter", slot=7, store=store, clock=clock) as ids:
        ids.next()
        clock.set(NOW - 9)
        with pytest.raises(GenerationError) as caught:
            ids.take(2)
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is GenerationError
    assert isinstance(error, FlakelineError) and isinstance(error, RuntimeError)
    assert not isinstance(error, ValueError)
    assert (error.code, error.distance_ms, str(error)) == ("clock_rollback", 9, str(caught.value))


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "slot_required"),
        ({"slot": -1}, "slot_invalid"),
        ({"slots": (0, 2**70)}, "slot_invalid"),
        ({"slot": 1, "slots": (1, 2)}, "slot_invalid"),
        ({"slot": 1, "max_wait_ms": -1}, "argument_invalid"),
        ({"slot": 1, "lease_ms": 10**30}, "argument_invalid"),
        ({"slot": 1, "on_rollback": "ignore"}, "argument_invalid"),
        ({"slot": 1, "pool": "a\ud800"}, "text_not_unicode"),
        ({"slot": 1, "store": "mysql://user:hunter2@127.0.0.1"}, "store_url_invalid"),
    ],
)
def test_a_bad_option_is_refused_input(store, options, code):
    with pytest.raises(InputError) as caught:
        IdGenerator.open("twitter", **{"store": store, **options})
    assert caught.value.code == code
    assert "hunter2" not in repr(caught.value)


@pytest.mark.parametrize(
    "options",
    [{"slot": True}, {"slot": 1.0}, {"slots": range(2)}, {"slots": (1, 2, 3)}, {"worker": 1}],
)
def test_an_option_of_the_wrong_type_is_a_type_error(store, options):
    with pytest.raises(TypeError):
        IdGenerator.open("twitter", store=store, **options)


@pytest.mark.parametrize("count", [-1, 10_000_001, 10**30])
def test_a_count_out_of_range_takes_nothing(generator, count):
    with pytest.raises(InputError) as caught:
        generator.take(count)
    assert (caught.value.code, generator.stats().issued) == ("argument_invalid", 0)
