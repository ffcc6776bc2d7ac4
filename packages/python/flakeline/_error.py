"""The exceptions for refused input, and for trouble with a clock, lease or store."""


class FlakelineError(Exception):
    """The base of `InputError` and `GenerationError`. The message names the cause and the remedy."""

    # Tracebacks and pickles use the public name.
    __module__ = "flakeline"

    code: str
    """The stable name of the cause, one of `ErrorCode`'s values."""
    position: int | None
    """For text: the leftmost fault, in UTF-8 bytes into the input."""
    row: int | None
    """For a column: the bad row, from 0."""
    distance_ms: int | None
    """Where two clocks disagree: by how many milliseconds."""

    def __init__(
        self,
        message: str,
        code: str,
        position: int | None = None,
        row: int | None = None,
        distance_ms: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.position = position
        self.row = row
        self.distance_ms = distance_ms

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.code), self.__dict__


class InputError(FlakelineError, ValueError):
    """Input that Flakeline refuses."""

    __module__ = "flakeline"


class GenerationError(FlakelineError, RuntimeError):
    """A generator, claim or lock cannot go on, because of its clock, lease or store."""

    __module__ = "flakeline"

    def __init__(self, message: str, code: str, distance_ms: int | None = None) -> None:
        super().__init__(message, code, distance_ms=distance_ms)
