import copy
import pickle

import flakeline
import pytest
from flakeline import (
    FlakelineError,
    HybridStamp,
    InputError,
    LamportStamp,
    Layout,
    Lifecycle,
    ManualClock,
    Stage,
    VectorClock,
    read_headers,
)

T = 1741064767120
X = 1896789227446759429

# Each makes equal values from equal numbers, and different ones from 0 and 1.
MAKERS = {
    "Layout": lambda n: Layout(["twitter", "discord"][n]),
    "Capacity": lambda n: Layout(["twitter", "discord"][n]).capacity,
    "Parts": lambda n: Layout(["twitter", "classic"][n]).decode(X),
    "Guess": lambda n: flakeline.guess_layouts(X, T)[n],
    "DecodedColumns": lambda n: Layout("twitter").decode_many([X + n, None]),
    "Column": lambda n: flakeline.format_timestamps([T + n, None]),
    "LamportStamp": lambda n: LamportStamp.parse(f"000000000000000{n}-it's é"),
    "HybridStamp": lambda n: HybridStamp.parse(f"2025-03-04T05:06:07.120Z-000{n}-it's é"),
    "VectorClock": lambda n: VectorClock({"it's é": 1, "b": n}),
    "Figures": lambda n: read_headers({"chain-wait-ms": str(n)}).figures,
    "Anomaly": lambda n: read_headers({"origin-created-at": bytes([255, n])}).anomalies[0],
    "Timing": lambda n: read_headers({"created-at": bytes([255, n])}),
    "Sent": lambda n: Stage.begin({"tag": [b"", None][n]}, clock=ManualClock(T)).send(),
    "Lifecycle": lambda n: Lifecycle({"it's é": ["b", "c"][: n + 1], "b": ["c"]}),
}


@pytest.mark.parametrize("name", MAKERS)
def test_values_compare_and_hash_by_content(name):
    make = MAKERS[name]
    assert make(0) == make(0) != make(1)
    assert make(0) != object()
    assert len({make(0), make(0), make(1)}) == 2


@pytest.mark.parametrize("name", MAKERS)
def test_values_survive_pickling_and_copying(name):
    value = MAKERS[name](1)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == value
    assert copy.deepcopy(value) == value


@pytest.mark.parametrize("name", MAKERS)
def test_values_are_frozen(name):
    value = MAKERS[name](0)
    for attribute in dir(value):
        if not attribute.startswith("_"):
            with pytest.raises(AttributeError):
                setattr(value, attribute, getattr(value, attribute))


@pytest.mark.parametrize("name", MAKERS)
def test_a_repr_names_the_type_and_shows_the_content(name):
    make = MAKERS[name]
    assert repr(make(0)).startswith(name)
    assert repr(make(0)) == repr(make(0)) != repr(make(1))


@pytest.mark.parametrize(
    "name", ["Layout", "LamportStamp", "HybridStamp", "VectorClock", "Lifecycle"]
)
def test_a_repr_rebuilds_the_value(name):
    value = MAKERS[name](1)
    assert eval(repr(value), vars(flakeline).copy()) == value


def test_errors_are_value_errors_that_survive_pickling():
    with pytest.raises(ValueError) as caught:
        Layout("twitter").decode_many(["1", "12x"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is InputError
    assert isinstance(error, FlakelineError)
    assert str(error) == str(caught.value)
    assert (error.code, error.position, error.row) == ("id_invalid_character", 2, 1)
    assert error.distance_ms is None
