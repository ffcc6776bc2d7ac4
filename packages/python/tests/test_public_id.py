"""What is particular to Python in public IDs. The golden cases cover the cipher and the text."""

import copy
import pickle
from decimal import Decimal

import numpy as np
import pytest
from flakeline import InputError, PublicIds

KEY = "k" * 32
ID, TEXT = 175928847299117063, "ord_70478m70cdw6qqr786hxc3kftw"
ORDERS = PublicIds("ord", keys=[KEY])


@pytest.mark.parametrize("kind", [int, str, np.int64, Decimal])
def test_an_id_is_taken_as_other_calls_take_it(kind):
    assert ORDERS.encode(kind(ID)) == TEXT


def test_a_float_is_refused():
    with pytest.raises(InputError) as caught:
        ORDERS.encode(float(ID))
    assert caught.value.code == "id_lost_precision"


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_keys_and_text_may_be_bytes(kind):
    assert PublicIds("ord", (kind(KEY.encode()),)).decode(TEXT.encode()) == ID


@pytest.mark.parametrize("keys", [KEY, KEY.encode(), {KEY}, [[KEY]], [KEY[1:]], [KEY + "\ud800"]])
def test_bad_keys_are_refused_and_not_shown(keys):
    with pytest.raises((TypeError, InputError)) as caught:
        PublicIds("ord", keys=keys)
    assert "kkk" not in repr(caught.value)
    assert caught.value.__cause__ is caught.value.__context__ is None


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_no_key_reaches_a_repr_or_a_pickle(duplicate):
    assert repr(ORDERS) == "<PublicIds prefix='ord'>"
    with pytest.raises(TypeError, match="holds keys"):
        duplicate(ORDERS)
