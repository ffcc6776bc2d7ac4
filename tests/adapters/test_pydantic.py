import json
from decimal import Decimal
from typing import Annotated

import pytest
from flakeline import PublicIds
from flakeline.pydantic import Id, PublicId, StrictId
from pydantic import BaseModel, TypeAdapter, ValidationError

ID, TEXT = 175928847299117063, "ord_70478m70cdw6qqr786hxc3kftw"
KEY = "k" * 32
orders = PublicIds("ord", keys=[KEY])


class Request(BaseModel):
    id: StrictId  # Only text.
    link: Annotated[int, PublicId(orders)]  # Only text, such as "ord_70478m70cdw6qqr786hxc3kftw".


class Reply(BaseModel):
    id: Id  # Text, or an int from your code.
    link: Annotated[int, PublicId(orders, from_int=True)]


def errors(call, value):
    with pytest.raises(ValidationError) as caught:
        call(value)
    assert KEY not in caught.value.json()
    return [error["type"] for error in caught.value.errors()]


def test_an_id_is_an_int_in_python_and_text_in_json():
    reply = Reply(id=ID, link=ID)
    assert json.loads(reply.model_dump_json()) == {"id": str(ID), "link": TEXT}
    assert reply.model_dump() == {"id": ID, "link": ID}
    assert Reply(**reply.model_dump()) == reply == reply.model_copy(deep=True)
    for model in Request, Reply:
        assert model.model_validate_json(reply.model_dump_json()).model_dump() == reply.model_dump()
        assert model.model_validate_strings(reply.model_dump(mode="json")).link == ID


@pytest.mark.parametrize("model", [Request, Reply])
@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_the_schema_says_string(model, mode):
    assert model.model_json_schema(mode=mode)["properties"] == {
        "id": {"type": "string", "pattern": "^[0-9]+$", "title": "Id"},
        "link": {"type": "string", "pattern": "^ord_[0-9a-z]{26}$", "title": "Link"},
    }


@pytest.mark.parametrize("number", ["175928847299117060", "1.7592884729911706e17", "7", "true"])
def test_a_clients_number_is_refused_whoever_parses_the_json(number):
    body = f'{{"id": {number}, "link": {number}}}'
    assert errors(Reply.model_validate_json, body) == ["string_type"] * 2
    assert errors(Request.model_validate, json.loads(body)) == ["string_type"] * 2


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (float(ID), "id_lost_precision"),
        ("1.75929E+17", "id_lost_precision"),
        (Decimal("1.75929E+17"), "id_lost_precision"),
        (-1, "id_negative"),
        (2**64, "id_too_large"),
        ("", "id_empty"),
        (TEXT, "id_invalid_character"),
        (True, "string_type"),
        (None, "string_type"),
    ],
)
def test_what_is_no_id_is_refused_with_its_code(value, code):
    assert errors(TypeAdapter(Id).validate_python, value) == [code]


@pytest.mark.parametrize("text", [str(ID), TEXT[:-1] + "0", TEXT.replace("ord", "usr")])
def test_a_public_id_must_be_one_of_ours(text):
    assert errors(Reply.model_validate, {"id": ID, "link": text}) == ["public_id_invalid"]


def test_ids_work_inside_other_types():
    adapter = TypeAdapter(dict[Id, list[Id | None]])
    text = f'{{"{ID}":["{2**64 - 1}",null]}}'.encode()
    assert adapter.validate_json(text) == {ID: [2**64 - 1, None]}
    assert adapter.dump_json(adapter.validate_json(text)) == text
    assert TypeAdapter(Id | str).dump_json("seven") == b'"seven"'
