"""Snowflake IDs, RFC 3339 millisecond timestamps, logical clocks and Kafka timing headers.

Start with `IdGenerator` to make IDs, `Layout` to decode them, `PublicIds` to hide them, `Claims` to
make a request safe to retry, and `Stage` to time a Kafka service.

>>> Layout("discord").decode(175928847299117063).timestamp
'2016-04-30T11:18:25.796Z'
"""

# The native names are exported as they are: a Python wrapper would cost more than most calls.
from flakeline import _async, _native
from flakeline._claims import Claim, Claims, Lock
from flakeline._codes import ErrorCode
from flakeline._error import FlakelineError, GenerationError, InputError
from flakeline._native import (
    Anomaly,
    Capacity,
    Column,
    DecodedColumns,
    Figures,
    Guess,
    HybridClock,
    HybridStamp,
    IdGenerator,
    LamportClock,
    LamportStamp,
    Layout,
    Lifecycle,
    ManualClock,
    Parts,
    PublicIds,
    SegmentGenerator,
    Sent,
    SlotStatus,
    Stage,
    Stats,
    Timing,
    VectorClock,
    check_version,
    format_id,
    format_timestamp,
    format_timestamps,
    guess_layouts,
    idempotency_key,
    list_slots,
    parse_id,
    parse_timestamp,
    parse_timestamps,
    partition,
    presets,
    read_headers,
    shard,
)

__all__ = [
    "Anomaly",
    "Capacity",
    "Claim",
    "Claims",
    "Column",
    "DecodedColumns",
    "ErrorCode",
    "Figures",
    "FlakelineError",
    "GenerationError",
    "Guess",
    "HybridClock",
    "HybridStamp",
    "IdGenerator",
    "InputError",
    "LamportClock",
    "LamportStamp",
    "Layout",
    "Lifecycle",
    "Lock",
    "ManualClock",
    "Parts",
    "PublicIds",
    "SegmentGenerator",
    "Sent",
    "SlotStatus",
    "Stage",
    "Stats",
    "Timing",
    "VectorClock",
    "check_version",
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
    "presets",
    "read_headers",
    "shard",
]
__version__: str = _native.VERSION

_async.install()
