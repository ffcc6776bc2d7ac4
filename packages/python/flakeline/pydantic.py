"""pydantic types whose value is an `int`, and whose JSON and schema are a string.

FastAPI parses a request's JSON itself, so a client's number reaches pydantic as an `int`, like one
from your own code. `StrictId`, and `PublicId` by default, therefore take only text.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import PydanticCustomError, core_schema

from flakeline import InputError, PublicIds, format_id, parse_id

__all__ = ["Id", "PublicId", "StrictId"]


@dataclass(frozen=True)
class _Text:
    read: Callable[[str], int]
    write: Callable[[Any], str]
    pattern: str
    from_int: bool

    def _validate(self, value: object, info: core_schema.ValidationInfo) -> int:
        try:
            if isinstance(value, str):
                return self.read(value)
            if self.from_int and info.mode == "python":
                return self.read(self.write(value))
        except InputError as error:
            raise PydanticCustomError(error.code, "{why}", {"why": str(error)}) from error
        except TypeError:
            pass
        raise PydanticCustomError("string_type", "An ID must be a string")

    def __get_pydantic_core_schema__(
        self, _source: object, _handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        text = core_schema.str_schema(pattern=self.pattern)
        return core_schema.with_info_plain_validator_function(
            self._validate,
            json_schema_input_schema=text,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda id: self.write(id), return_schema=text, when_used="json"
            ),
        )


Id = Annotated[int, _Text(parse_id, format_id, "^[0-9]+$", from_int=True)]
"""Takes decimal text, or an `int` from Python. A float and a number in JSON are refused."""

StrictId = Annotated[int, _Text(parse_id, format_id, "^[0-9]+$", from_int=False)]
"""Takes only decimal text. Use it in a request's body, whose numbers may have been rounded."""


class PublicId(_Text):
    """`Annotated[int, PublicId(public_ids)]` takes a public ID's text, and writes the same.

    With `from_int`, for a reply, it also takes an `int` from Python. Never use that in a request:
    a client could send the ID that the text hides.
    """

    def __init__(self, public_ids: PublicIds, *, from_int: bool = False) -> None:
        pattern = f"^{public_ids.prefix}_[0-9a-z]{{26}}$"
        super().__init__(public_ids.decode, public_ids.encode, pattern, from_int)
