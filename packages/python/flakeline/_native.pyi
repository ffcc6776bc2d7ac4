from abc import ABCMeta
from collections.abc import Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime as _datetime
from decimal import Decimal
from types import GenericAlias
from typing import (
    Any,
    Final,
    Generic,
    Literal,
    Protocol,
    Self,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    TypeVar,
    final,
    overload,
    type_check_only,
)

from flakeline._error import InputError

__all__ = [
    "VERSION",
    "Anomaly",
    "Capacity",
    "Column",
    "DecodedColumns",
    "DoneQueue",
    "Figures",
    "Guess",
    "HybridClock",
    "HybridStamp",
    "IdGenerator",
    "Job",
    "LamportClock",
    "LamportStamp",
    "Layout",
    "Lifecycle",
    "ManualClock",
    "Parts",
    "PendingTake",
    "PublicIds",
    "RawClaim",
    "RawClaims",
    "RawLock",
    "SegmentGenerator",
    "Sent",
    "SlotStatus",
    "Stage",
    "Stats",
    "Timing",
    "VectorClock",
    "check_version",
    "close_all",
    "format_id",
    "format_timestamp",
    "format_timestamps",
    "guess_layouts",
    "idempotency_key",
    "list_slots",
    "parse_id",
    "parse_timestamp",
    "parse_timestamps",
    "partition",
    "poll_close",
    "presets",
    "read_headers",
    "run_command",
    "shard",
]

_T = TypeVar("_T")
_T_co = TypeVar("_T_co", covariant=True)
_Id: TypeAlias = SupportsIndex | str | Decimal
_Instant: TypeAlias = SupportsIndex | _datetime
_Errors: TypeAlias = Literal["raise", "null"]
_Bytes: TypeAlias = str | bytes | bytearray | memoryview
_Headers: TypeAlias = Iterable[tuple[str, _Bytes | None]] | Mapping[str, _Bytes | None] | None

# generated: enums
_Encoding: TypeAlias = Literal["decimal", "hex", "crockford32", "base62", "shortcode"]
_Dialect: TypeAlias = Literal["postgres", "duckdb", "spark", "mysql"]
_Causality: TypeAlias = Literal["before", "after", "equal", "concurrent"]
_OnRollback: TypeAlias = Literal["refuse", "hold", "switch"]
_Verdict: TypeAlias = Literal["apply", "duplicate", "stale", "early", "illegal"]
_Partitioner: TypeAlias = Literal["murmur2", "crc32", "fnv1a"]
_ClaimVerdict: TypeAlias = Literal["first", "takeover", "running", "done", "mismatch"]
_AnomalyCode: TypeAlias = Literal[
    "chain_missing",
    "header_missing",
    "header_null",
    "header_empty",
    "header_quoted",
    "header_invalid",
    "header_repeated",
    "value_negative",
    "value_too_large",
    "total_mismatch",
    "clock_invalid",
]
# end of generated

# generated: options

@type_check_only
class _ClaimOptions(TypedDict, total=False):
    store: str | None
    """The store's URL. The default is the variable `FLAKELINE_STORE`; one of the two is needed."""
    timeout_ms: SupportsIndex | None
    """The limit on one connection attempt or request. The default is 3,000."""

@type_check_only
class _BeginOptions(TypedDict, total=False):
    lease_ms: SupportsIndex | None
    """How long the caller has to finish or extend, before another may take over. The default is
    30,000."""
    keep_ms: SupportsIndex | None
    """How long the record is kept after it is finished or its lease ends. The default is
    86,400,000."""

@type_check_only
class _LockOptions(TypedDict, total=False):
    lease_ms: SupportsIndex | None
    """How long the lock stays taken after its holder has gone silent. The default is 30,000."""
    wait_ms: SupportsIndex | None
    """How long to wait for another holder. The default is 0."""

# end of generated

@type_check_only
class _ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...

@type_check_only
class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

_Rows: TypeAlias = Iterable[_T_co | None] | _ArrowArray | _ArrowStream

VERSION: Final[str]

def run_command(args: Sequence[str]) -> int:
    """Runs the `flakeline` command and returns its exit code."""

# Columns

@final
class Column(Generic[_T_co]):
    """An immutable column that equals the list of its rows. polars, pyarrow and numpy take it as
    it is.
    """

    def to_list(self) -> list[_T_co]:
        """The rows as a new list."""

    def to_pandas(self) -> Any:
        """The rows as a new pandas Series of a nullable type, with the input's index if it had
        one.
        """

    @property
    def errors(self) -> list[InputError]:
        """An `InputError` for each row that `errors="null"` made `None`, in row order."""

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        """The column as an Arrow array. A consumer that wants another type casts it."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The column for numpy: its own integers, or objects if it has text or nulls."""

    def __buffer__(self, flags: int, /) -> memoryview: ...
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...
    def __contains__(self, value: object, /) -> bool: ...
    def __reversed__(self) -> Iterator[_T_co]: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _T_co: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[_T_co]: ...
    def __iter__(self) -> Iterator[_T_co]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class DecodedColumns:
    """The columns that `Layout.decode_many` returns. polars, pyarrow and DuckDB take them as a
    table.
    """

    @property
    def unix_ms(self) -> Column[int | None]:
        """The times, in Unix milliseconds."""

    @property
    def sequence(self) -> Column[int | None]:
        """The sequences."""

    @property
    def fields(self) -> dict[str, Column[int | None]]:
        """The column of each other field, by name, from the most significant."""

    @property
    def errors(self) -> list[InputError]:
        """An `InputError` for each row that `errors="null"` made `None`, in row order."""

    def to_pandas(self) -> Any:
        """The table as a new pandas DataFrame of nullable types, with the input's index if it had
        one.
        """

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        """The table as an Arrow struct array, which is also a record batch."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The table as an Arrow stream of one record batch."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

# IDs

@final
class Layout:
    """How an ID's bits are divided: a preset's name, or text such as
    `epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12`.
    """

    def __new__(cls, text: str) -> Self: ...
    def decode(self, id: _Id) -> Parts:
        """Splits an ID, given as an integer or its decimal text, into its parts."""

    def compose(
        self,
        time: _Instant,
        sequence: SupportsIndex = 0,
        fields: Mapping[str, SupportsIndex] | None = None,
    ) -> int:
        """Builds the ID of a time, floored to the tick. `fields` gives every field but `time`
        and `sequence`.
        """

    def decode_many(self, ids: _Rows[_Id], *, errors: _Errors = "raise") -> DecodedColumns:
        """Decodes a column or an iterable of IDs. Nulls stay null. The first bad row raises,
        unless `errors="null"`, which makes bad rows null and reports them.
        """

    def sql(self, column: str, dialect: _Dialect) -> str:
        """A select list that decodes the column of this name in `postgres`, `duckdb` or `spark`."""

    def bounds(
        self, start: _Instant, end: _Instant, *, unsigned: bool = False
    ) -> tuple[int, int] | None:
        """The first and last ID whose time is in `[start, end)`, or `None` if there are none.
        They fit a BIGINT unless `unsigned` is true.
        """

    @property
    def epoch_ms(self) -> int:
        """The time of the first tick, in Unix milliseconds."""

    @property
    def tick_ms(self) -> int:
        """How long one tick lasts."""

    @property
    def fields(self) -> list[tuple[str, int, int]]:
        """Each field as `(name, bits, shift)`, from the most significant, as a new list."""

    @property
    def capacity(self) -> Capacity:
        """How many slots and IDs the layout has, and how long it lasts."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def presets() -> list[str]:
    """The names of the preset layouts."""

@final
class Capacity:
    """What a layout can hold."""

    @property
    def slots(self) -> int:
        """How many values the fields other than `time`, `sequence` and `clock_sequence` have
        together.
        """

    @property
    def ids_per_tick(self) -> int:
        """How many IDs one slot has in one tick."""

    @property
    def expires_at_ms(self) -> int:
        """The first Unix millisecond after the layout's life."""

    @property
    def js_safe_until_ms(self) -> int:
        """The first Unix millisecond whose IDs may not fit a JavaScript number."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Parts:
    """A decoded ID."""

    @property
    def id(self) -> int:
        """The ID itself."""

    @property
    def unix_ms(self) -> int:
        """The start of the ID's tick, in Unix milliseconds."""

    @property
    def timestamp(self) -> str:
        """The same time as canonical text."""

    @property
    def datetime(self) -> _datetime:
        """The same time as an aware `datetime` in UTC. That type has no year 0000:
        `OverflowError`.
        """

    @property
    def sequence(self) -> int:
        """The `sequence` field, or 0 if the layout has none."""

    @property
    def fields(self) -> dict[str, int]:
        """The other fields as a new dict, from the most significant."""

    def to_dict(self) -> dict[str, Any]:
        """The parts in their JSON shape, with the ID as a string."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Guess:
    """A preset under which an ID has a plausible time."""

    @property
    def preset(self) -> str:
        """The preset's name."""

    @property
    def parts(self) -> Parts:
        """The ID as that preset decodes it."""

    def to_dict(self) -> dict[str, Any]:
        """The keys of `Parts.to_dict`, and the preset's name as `layout`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def guess_layouts(id: _Id, now: _Instant | None = None) -> list[Guess]:
    """Each preset that dates an ID between its launch and `now`, which defaults to the wall
    clock. An ID does not say which layout made it, so this never picks one.
    """

def format_id(id: _Id, encoding: _Encoding = "decimal") -> str:
    """Writes an ID as `decimal`, `hex`, `crockford32`, `base62` or `shortcode`."""

def parse_id(text: str | bytes, encoding: _Encoding = "decimal") -> int:
    """Reads an ID written as `decimal`, `hex`, `crockford32`, `base62` or `shortcode`."""

@overload
def shard(id: int | str | Decimal, count: SupportsIndex) -> int:  # type: ignore[overload-overlap]
    """Places an ID evenly in one of `count` shards, for 1 <= count < 2**31."""

@overload
def shard(id: _Rows[_Id], count: SupportsIndex, *, errors: _Errors = "raise") -> Column[int | None]:
    """The shard of each ID, with nulls and `errors` as in `Layout.decode_many`."""

# Last, because a numpy array has `__index__` as its integers do.
@overload
def shard(id: SupportsIndex, count: SupportsIndex) -> int: ...

@final
class PublicIds:
    """Enciphers IDs as text that shows neither time nor volume. It takes 1 to 8 keys of at least
    32 bytes. The first encodes, and all decode.
    """

    def __new__(cls, prefix: str, keys: Iterable[_Bytes]) -> Self: ...
    @property
    def prefix(self) -> str:
        """What each text starts with, before its `_`."""

    def encode(self, id: _Id) -> str:
        """The prefix, `_` and 26 characters."""

    def decode(self, text: str | bytes) -> int:
        """The ID of a text in any letter case, under any of the keys; else `public_id_invalid`."""

# Time

def format_timestamp(time: _Instant) -> str:
    """Writes Unix milliseconds or an aware `datetime` like `2025-03-04T05:06:07.120Z`."""

def parse_timestamp(text: str | bytes, *, strict: bool = False) -> int:
    """Reads RFC 3339 text as Unix milliseconds, floored. `strict` takes only what
    `format_timestamp` writes.
    """

def format_timestamps(times: _Rows[_Instant], *, errors: _Errors = "raise") -> Column[str | None]:
    """`format_timestamp` for a column or an iterable. Nulls stay null. The first bad row raises,
    unless `errors="null"`, which makes bad rows null and reports them.
    """

def parse_timestamps(
    texts: _Rows[str | bytes], *, strict: bool = False, errors: _Errors = "raise"
) -> Column[int | None]:
    """`parse_timestamp` for a column or an iterable. Nulls stay null. The first bad row raises,
    unless `errors="null"`, which makes bad rows null and reports them.
    """

@final
class ManualClock:
    """A clock for tests, which moves only when told to."""

    def __new__(cls, unix_ms: _Instant) -> Self: ...
    @property
    def unix_ms(self) -> int:
        """What the wall clock reads."""

    def set(self, unix_ms: _Instant) -> None:
        """Steps the wall clock alone, either way."""

    def advance(self, ms: float) -> None:
        """Lets time pass on the wall and monotonic clocks. Parts of a millisecond add up."""

# Logical clocks

@final
class LamportStamp:
    """A counter and a node. Stamps sort as the bytes of their text do: `0000000000000042-node`."""

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Reads a stamp's text."""

    @property
    def counter(self) -> int:
        """The logical time."""

    @property
    def node(self) -> str:
        """The node that made the stamp."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Self, /) -> bool: ...
    def __le__(self, other: Self, /) -> bool: ...
    def __gt__(self, other: Self, /) -> bool: ...
    def __ge__(self, other: Self, /) -> bool: ...

@final
class LamportClock:
    """A thread-safe Lamport clock for `node`. Its stamps all come after `start`, if there is
    one. A remote counter may be at most `max_jump` ahead of its own. It refuses to run in a forked
    child.
    """

    def __new__(
        cls, node: str, start: LamportStamp | None = None, *, max_jump: SupportsIndex | None = None
    ) -> Self: ...
    def tick(self) -> LamportStamp:
        """Stamps a local event."""

    def observe(self, stamp: LamportStamp) -> LamportStamp:
        """Stamps the receipt of another clock's stamp."""

@final
class HybridStamp:
    """A time, a counter and a node. Stamps sort as the bytes of their text do:
    `2025-03-04T05:06:07.120Z-000a-node`.
    """

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Reads a stamp's text."""

    @property
    def unix_ms(self) -> int:
        """The highest wall-clock reading that led to this stamp, in Unix milliseconds."""

    @property
    def counter(self) -> int:
        """Orders the events within one millisecond."""

    @property
    def node(self) -> str:
        """The node that made the stamp."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Self, /) -> bool: ...
    def __le__(self, other: Self, /) -> bool: ...
    def __gt__(self, other: Self, /) -> bool: ...
    def __ge__(self, other: Self, /) -> bool: ...

@final
class HybridClock:
    """A thread-safe hybrid logical clock for `node`. Its stamps all come after `start`, if there
    is one. A remote stamp may be at most `max_offset_ms` ahead of the wall clock, and its own at
    most `max_lead_ms`. It refuses to run in a forked child.
    """

    def __new__(
        cls,
        node: str,
        max_offset_ms: SupportsIndex = 500,
        start: HybridStamp | None = None,
        clock: ManualClock | None = None,
        *,
        max_lead_ms: SupportsIndex | None = None,
    ) -> Self: ...
    def tick(self) -> HybridStamp:
        """Stamps a local event."""

    def observe(self, stamp: HybridStamp) -> HybridStamp:
        """Stamps the receipt of another clock's stamp. One that is too far ahead is refused and
        changes nothing.
        """

@final
class VectorClock:
    """An immutable vector clock, from a mapping of node names to counters. A zero entry equals a
    missing one.
    """

    def __new__(cls, entries: Mapping[str, SupportsIndex] | None = None) -> Self: ...
    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Reads a JSON object of counters. A repeated key is an error."""

    def to_json(self) -> str:
        """The canonical JSON: no spaces, no zero entries, keys sorted by their UTF-8 bytes."""

    def to_dict(self) -> dict[str, int]:
        """The entries above zero, as a new dict."""

    def get(self, node: str) -> int:
        """A node's counter, or 0."""

    def increment(self, node: str) -> VectorClock:
        """The clock after one more event at `node`."""

    def merge(self, other: VectorClock) -> VectorClock:
        """The clock that has seen everything either has."""

    def compare(self, other: VectorClock) -> _Causality:
        """How this clock stands to `other`: `before`, `after`, `equal` or `concurrent`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

# Generators

def close_all() -> None:
    """Closes every generator of this process."""

def poll_close(generator: IdGenerator | SegmentGenerator) -> bool:
    """Starts to close a generator, and says whether that is over. It never waits."""

@final
class PendingTake:
    """A `take` in progress. Taking nothing waits until the generator is open."""

    def __new__(cls, generator: IdGenerator | SegmentGenerator, count: SupportsIndex) -> Self: ...
    @property
    def values(self) -> list[int]:
        """The values taken so far."""

    def poll(self) -> float | None:
        """Never waits. Returns the seconds until the next poll, or `None` once `values` is whole."""

@type_check_only
class _Opening(
    Coroutine[Any, Any, _T_co], AbstractAsyncContextManager[_T_co, None], metaclass=ABCMeta
): ...

@final
class IdGenerator:
    """Issues IDs that never repeat within one pool of one store. Share one between threads. In a
    forked child it takes a lease of its own, or fails.
    """

    @classmethod
    def open(
        cls,
        layout: Layout | str,
        *,
        slots: tuple[SupportsIndex, SupportsIndex] | None = None,
        fields: Mapping[str, SupportsIndex] | None = None,
        # generated: id_open
        store: str | None = None,
        pool: str | None = None,
        slot: SupportsIndex | None = None,
        on_rollback: _OnRollback | None = None,
        max_wait_ms: SupportsIndex | None = None,
        max_lead_ms: SupportsIndex | None = None,
        max_skew_ms: SupportsIndex | None = None,
        window_ms: SupportsIndex | None = None,
        lease_ms: SupportsIndex | None = None,
        timeout_ms: SupportsIndex | None = None,
        open_timeout_ms: SupportsIndex | None = None,
        spread: SupportsIndex | None = None,
        # end of generated
        clock: ManualClock | None = None,
    ) -> Self:
        """Leases a slot, and waits until the clock is past its last holder's ceiling. One of
        `slot`, `slots` (inclusive) or `fields` narrows what may be leased. `None` means the
        default.
        """

    def next(self) -> int:
        """The next ID. It waits if this tick's sequence has run out."""

    def next_text(self) -> str:
        """The next ID, as decimal text."""

    def take(self, count: SupportsIndex) -> list[int]:
        """The next `count` IDs, at most 10,000,000: all of them, or an error and none."""

    def stats(self) -> Stats:
        """Counts since opening, or since a fork."""

    def close(self) -> None:
        """Stops issuing and frees the slot. If the store does not answer in time, the lease
        expires.
        """

    @classmethod
    def open_async(
        cls,
        layout: Layout | str,
        *,
        slots: tuple[SupportsIndex, SupportsIndex] | None = None,
        fields: Mapping[str, SupportsIndex] | None = None,
        # generated: id_async
        store: str | None = None,
        pool: str | None = None,
        slot: SupportsIndex | None = None,
        on_rollback: _OnRollback | None = None,
        max_wait_ms: SupportsIndex | None = None,
        max_lead_ms: SupportsIndex | None = None,
        max_skew_ms: SupportsIndex | None = None,
        window_ms: SupportsIndex | None = None,
        lease_ms: SupportsIndex | None = None,
        timeout_ms: SupportsIndex | None = None,
        open_timeout_ms: SupportsIndex | None = None,
        spread: SupportsIndex | None = None,
        # end of generated
        clock: ManualClock | None = None,
    ) -> _Opening[Self]:
        """`open`, without blocking the event loop. If cancelled, it gives its slot back."""

    async def next_async(self) -> int:
        """`next`, without blocking the event loop."""

    async def take_async(self, count: SupportsIndex) -> list[int]:
        """`take`, without blocking the event loop. If cancelled, it may leave a gap."""

    async def close_async(self) -> None:
        """`close`, without blocking the event loop. If cancelled, it goes on in the background."""

    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, *_exception: object) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...

@final
class SegmentGenerator:
    """Issues numbers from blocks of a named counter, with no clock: unique, and increasing within
    one generator, with gaps. Share one between threads. A forked child reserves blocks of its own.
    """

    @classmethod
    def open(
        cls,
        name: str,
        *,
        # generated: segment_open
        store: str | None = None,
        start: SupportsIndex | None = None,
        step: SupportsIndex | None = None,
        max_step: SupportsIndex | None = None,
        timeout_ms: SupportsIndex | None = None,
        # end of generated
    ) -> Self:
        """Reserves the first block. No number is below `start`. `None` means the default."""

    def next(self) -> int:
        """The next number. It waits only if the store has not kept up."""

    def take(self, count: SupportsIndex) -> list[int]:
        """The next `count` numbers, at most 10,000,000: all of them, or an error and none."""

    def stats(self) -> Stats:
        """Counts since opening, or since a fork."""

    def close(self) -> None:
        """Stops issuing. What is left of its blocks becomes a gap."""

    @classmethod
    def open_async(
        cls,
        name: str,
        *,
        # generated: segment_async
        store: str | None = None,
        start: SupportsIndex | None = None,
        step: SupportsIndex | None = None,
        max_step: SupportsIndex | None = None,
        timeout_ms: SupportsIndex | None = None,
        # end of generated
    ) -> _Opening[Self]:
        """`open`, without blocking the event loop. It can be cancelled."""

    async def next_async(self) -> int:
        """`next`, without blocking the event loop."""

    async def take_async(self, count: SupportsIndex) -> list[int]:
        """`take`, without blocking the event loop. If cancelled, it may leave a gap."""

    async def close_async(self) -> None:
        """`close`, without blocking the event loop. If cancelled, it goes on in the background."""

    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, *_exception: object) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *_exception: object) -> None: ...

@final
class Stats:
    """What a generator had done when `stats()` was called, since it was opened or since a fork."""

    # generated: stats
    @property
    def issued(self) -> int:
        """Values taken, the gaps of failed calls included."""
    @property
    def rollbacks(self) -> int:
        """Times that the wall clock fell behind its highest reading."""
    @property
    def max_rollback_ms(self) -> int:
        """The farthest that the clock fell behind."""
    @property
    def waited_ms(self) -> int:
        """Time that calls spent waiting for the clock or the store."""
    @property
    def sequence_peak(self) -> int:
        """The highest sequence issued."""
    @property
    def sequence_exhaustions(self) -> int:
        """Ticks whose sequence ran out while more was wanted."""
    @property
    def lease_renewals(self) -> int:
        """Renewals acknowledged; for segments, blocks reserved."""
    @property
    def lease_conflicts(self) -> int:
        """Times that a wanted slot was another's."""
    @property
    def lease_losses(self) -> int:
        """Times that the store had given this generator's slot to another."""
    @property
    def slot(self) -> int | None:
        """The slot held now."""
    @property
    def renewal_failures(self) -> int:
        """Requests for a lease or a block that the store failed, in the background too."""
    @property
    def last_error(self) -> str | None:
        """The code with which the latest request to the store failed. It is absent once one
        succeeds."""
    @property
    def headroom_ms(self) -> int | None:
        """Time left under the ceiling, for which IDs need no store: 0 with no slot, and absent for
        segments."""
    # end of generated
    @property
    def failures(self) -> dict[str, int]:
        """Failed calls, by code, as a new dict."""

    def to_dict(self) -> dict[str, Any]:
        """The figures by name, as a new dict: every attribute but `last_error`, which is text."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SlotStatus:
    """One record of a pool."""

    @property
    def slot(self) -> int:
        """The slot."""

    @property
    def clock_sequence(self) -> int:
        """The `clock_sequence` value, or 0 if the layout has no such field."""

    @property
    def holder(self) -> str | None:
        """The host and process that hold it, if any do."""

    @property
    def expires_at(self) -> int | None:
        """When the lease runs out, in Unix milliseconds by the store's clock. A file's has no end."""

    @property
    def ceiling(self) -> int | None:
        """No ID of this slot has a later time, in Unix milliseconds."""

    @property
    def damage(self) -> str | None:
        """Why the record cannot be read, if it cannot. Generators leave such a slot alone."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def list_slots(
    layout: Layout | str,
    *,
    store: str | None = None,
    pool: str | None = None,
    timeout_ms: SupportsIndex | None = None,
) -> list[SlotStatus]:
    """Every slot that has been used in a store's pool, as `flakeline slots` shows them."""

# What `_claims.py` and `_job.py` are built on

@final
class Job(Generic[_T_co]):
    @property
    def process(self) -> int: ...
    def wait(self) -> _T_co: ...
    def when_done(self, queue: DoneQueue[_T], item: _T) -> None: ...
    def cancel(self) -> None: ...
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class DoneQueue(Generic[_T]):
    def __new__(cls) -> Self: ...
    def take(self) -> list[_T]: ...
    def __class_getitem__(cls, key: Any) -> GenericAlias: ...

@final
class RawClaims:
    @staticmethod
    def open(name: str, options: _ClaimOptions) -> Job[RawClaims]: ...
    def begin(self, key: _Bytes, fingerprint: _Bytes, options: _BeginOptions) -> Job[RawClaim]: ...
    def issue_token(self, ttl_ms: SupportsIndex | None) -> Job[str]: ...
    def spend_token(self, token: _Bytes) -> Job[bool]: ...
    def lock(self, name: _Bytes, options: _LockOptions) -> Job[RawLock]: ...
    def close(self) -> Job[None]: ...

@final
class RawClaim:
    @property
    def verdict(self) -> _ClaimVerdict: ...
    @property
    def fence(self) -> int | None: ...
    @property
    def result(self) -> bytes | None: ...
    @property
    def retry_after_ms(self) -> int | None: ...
    def finish(self, result: _Bytes) -> Job[None]: ...
    def extend(self) -> Job[None]: ...
    def abandon(self) -> Job[None]: ...

@final
class RawLock:
    @property
    def fence(self) -> int: ...
    @property
    def held(self) -> bool: ...
    def unlock(self) -> Job[None]: ...

# Timing headers

@final
class Stage:
    """The handling of one message, from its arrival to each message that it causes."""

    @staticmethod
    def origin(
        *,
        max_value_ms: SupportsIndex | None = None,
        tolerance_ms: SupportsIndex | None = None,
        mark: bool | None = None,
        clock: ManualClock | None = None,
    ) -> Stage:
        """Begins a chain. An option that is `None` has its default."""

    @staticmethod
    def begin(
        headers: _Headers,
        *,
        max_value_ms: SupportsIndex | None = None,
        tolerance_ms: SupportsIndex | None = None,
        mark: bool | None = None,
        clock: ManualClock | None = None,
    ) -> Stage:
        """Begins to handle a message. What is wrong with its timing headers is in `anomalies`."""

    @staticmethod
    def join(
        parents: Iterable[_Headers],
        *,
        max_value_ms: SupportsIndex | None = None,
        tolerance_ms: SupportsIndex | None = None,
        mark: bool | None = None,
        clock: ManualClock | None = None,
    ) -> Stage:
        """Begins to handle several messages together, given the headers of each. Everything is
        inherited from the one with the oldest valid origin.
        """

    @property
    def anomalies(self) -> list[Anomaly]:
        """What was wrong on arrival, as a new list."""

    def send(self, headers: _Headers = None) -> Sent:
        """The headers for a message sent now. Its own `headers` replace forwarded ones of the same
        name. It may be called again, and changes nothing.
        """

def read_headers(
    headers: _Headers,
    *,
    max_value_ms: SupportsIndex | None = None,
    tolerance_ms: SupportsIndex | None = None,
) -> Timing:
    """Reads and checks a message's timing headers. It needs no clock and changes nothing."""

@final
class Sent:
    """What to put on an outgoing message."""

    @property
    def headers(self) -> list[tuple[str, bytes | None]]:
        """The forwarded headers, the stage's own, then the timing headers, as a new list."""

    def to_kafka_python(self) -> list[tuple[str, bytes]]:
        """The headers for kafka-python's producer. It cannot send a null value, so that becomes
        empty.
        """

    @property
    def figures(self) -> Figures:
        """The values that were written."""

    @property
    def anomalies(self) -> list[Anomaly]:
        """What was wrong on arrival, then what is wrong now, as a new list."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Timing:
    """What a message's headers say, and what is wrong with them."""

    @property
    def figures(self) -> Figures:
        """The values that are present and valid."""

    @property
    def anomalies(self) -> list[Anomaly]:
        """What is wrong, as a new list."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Figures:
    """The values of the timing headers. `None` is unknown."""

    @property
    def origin_created_at(self) -> int | None:
        """When the first stage began, in Unix milliseconds."""

    @property
    def created_at(self) -> int | None:
        """When this message was sent, in Unix milliseconds."""

    @property
    def stage_duration_ms(self) -> int | None:
        """How long the stage that sent it took."""

    @property
    def processing_ms(self) -> int | None:
        """The time spent inside all stages so far."""

    @property
    def wait_ms(self) -> int | None:
        """The time spent between them."""

    @property
    def total_ms(self) -> int | None:
        """From the origin to this message."""

    def to_dict(self) -> dict[str, int | None]:
        """Every attribute by name, as a new dict."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Anomaly:
    """Something wrong with a message's timing."""

    @property
    def code(self) -> _AnomalyCode:
        """Its kind, the same in every language."""

    @property
    def header(self) -> str | None:
        """The header that it is about, if one."""

    @property
    def raw(self) -> bytes | None:
        """The first 256 bytes of that header's value, if the anomaly is about that."""

    @property
    def value_ms(self) -> int | None:
        """The negative value before clamping, the large value, or the total less processing and
        wait.
        """

    @property
    def message(self) -> str:
        """A sentence about it, which `str` gives too."""

    def to_dict(self) -> dict[str, Any]:
        """Every attribute by name, ready for JSON: `raw` is Latin-1 text, a character for each
        byte.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

# Repeats and order

@final
class Lifecycle:
    """States without cycles, from a mapping of each to those that may directly follow it. A final
    state needs no entry.
    """

    def __new__(cls, edges: Mapping[str, Iterable[str]]) -> Self: ...
    def check(self, current: str | None, incoming: str) -> _Verdict:
        """Judges an event. `current` is `None` before any has been applied."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def check_version(
    current: SupportsIndex | None, incoming: SupportsIndex, first: SupportsIndex = 1
) -> _Verdict:
    """Judges an event by a counter that each key raises by one, from `first`. `current` is `None`
    before any event has been applied.
    """

def idempotency_key(*parts: _Bytes | SupportsIndex) -> str:
    """The UUID text that these parts always give, in every language. An integer counts as its
    decimal text.
    """

def partition(key: _Bytes, count: SupportsIndex, partitioner: _Partitioner) -> int:
    """The partition that a producer puts `key` in, among `count`. The partitioner is `murmur2`
    (Java, kafka-python), `crc32` (confluent-kafka) or `fnv1a` (sarama).
    """
