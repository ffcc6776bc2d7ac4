"""The generators' coroutines. They poll the compiled module, and wait on asyncio's loop.

Every program imports this, so asyncio and typing are imported only where they are used.
"""

from flakeline._native import IdGenerator, PendingTake, SegmentGenerator, poll_close

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Coroutine, Generator
    from typing import Any, SupportsIndex, TypeAlias, TypeVar

    from flakeline._native import _Opening

    _T = TypeVar("_T")

AnyGenerator: "TypeAlias" = IdGenerator | SegmentGenerator

# In seconds: the longest pause between polls, and how long a cancelled open waits to free its slot.
_LONGEST_PAUSE = 0.02
_RELEASE_WAIT = 0.1


async def take_async(self: AnyGenerator, count: "SupportsIndex") -> list[int]:
    """`take`, without blocking the event loop. If cancelled, it may leave a gap."""
    take, least = PendingTake(self, count), 0.0
    while (pause := take.poll()) is not None:
        import asyncio

        await asyncio.sleep(pause and max(pause, least))
        # A long wait polls less often, or a crowd of tasks would keep the loop busy.
        least = min(least + pause / 4, _LONGEST_PAUSE) if pause else 0.0
    return take.values


async def next_async(self: AnyGenerator) -> int:
    """`next`, without blocking the event loop."""
    return (await take_async(self, 1))[0]


async def close_async(self: AnyGenerator) -> None:
    """`close`, without blocking the event loop. If cancelled, closing goes on in the background."""
    await _close(self, float("inf"))


async def _close(generator: AnyGenerator, patience: float) -> None:
    import asyncio
    import threading
    import time

    deadline = time.monotonic() + patience
    try:
        while not poll_close(generator) and time.monotonic() < deadline:
            await asyncio.sleep(0.002)
    finally:
        if not poll_close(generator):
            # Dropping it would wait for the store on the loop's thread.
            threading.Thread(target=generator.close, name="flakeline-close", daemon=True).start()


async def _open(kind: "Any", args: "tuple[Any, ...]", options: "dict[str, Any]") -> AnyGenerator:
    import asyncio

    generator: AnyGenerator = kind.open(*args, **options, _wait=False)
    try:
        await take_async(generator, 0)
    except (Exception, asyncio.CancelledError):
        await _close(generator, _RELEASE_WAIT)
        raise
    return generator


class Opening:
    """The coroutine that `open_async` and `lock_async` return. `async with` takes it too."""

    def __init__(self, opening: "Coroutine[Any, Any, Any]") -> None:
        self._opening = opening

    def __await__(self) -> "Generator[Any, Any, object]":
        return self._opening.__await__()

    def send(self, value: object) -> object:
        return self._opening.send(value)

    def throw(self, *exception: "Any") -> object:
        return self._opening.throw(*exception)

    def close(self) -> None:
        self._opening.close()

    async def __aenter__(self) -> object:
        self._opened = await self._opening
        return self._opened

    async def __aexit__(self, *exception: object) -> None:
        await self._opened.__aexit__(*exception)


def opening(coroutine: "Coroutine[Any, Any, _T]") -> "_Opening[_T]":
    """`Opening`, with the type of its result."""
    return Opening(coroutine)  # type: ignore[return-value]


def open_async(cls: type, /, *args: object, **options: object) -> Opening:
    """`open`, without blocking the event loop. If cancelled, it gives its slot back."""
    return Opening(_open(cls, args, options))


async def __aenter__(self: AnyGenerator) -> AnyGenerator:
    return self


async def __aexit__(self: AnyGenerator, *_exception: object) -> None:
    await close_async(self)


def install() -> None:
    """Adds the coroutines to both compiled classes."""
    for kind in (IdGenerator, SegmentGenerator):
        for method in (next_async, take_async, close_async, __aenter__, __aexit__):
            setattr(kind, method.__name__, method)
        setattr(kind, open_async.__name__, classmethod(open_async))
