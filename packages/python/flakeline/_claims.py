"""Idempotent requests, one-time tokens and locks.

Each call starts a job in the compiled module. The plain call waits for it, and its twin awaits it.
"""

from flakeline._async import opening
from flakeline._job import result_of
from flakeline._native import RawClaim, RawClaims, RawLock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn, Self, SupportsIndex, Unpack

    from flakeline._native import (
        _BeginOptions,
        _Bytes,
        _ClaimOptions,
        _ClaimVerdict,
        _LockOptions,
        _Opening,
    )


class _Handle:
    """Wraps an object of the compiled module, which cannot leave its process."""

    __slots__ = ("__weakref__",)

    def _check(self, raw: object, kind: type, maker: str) -> None:
        if not isinstance(raw, kind):
            raise TypeError(f"call {maker} to get a {type(self).__name__}")

    def __reduce__(self) -> "NoReturn":
        name = type(self).__name__
        raise TypeError(f"cannot pickle or copy a {name}; call Claims.open in each process")


class Claim(_Handle):
    """What `Claims.begin` found. If a holder drops it, the next caller takes over after its lease."""

    __slots__ = ("_raw",)

    def __init__(self, raw: RawClaim, /) -> None:
        self._check(raw, RawClaim, "Claims.begin")
        self._raw = raw

    @property
    def verdict(self) -> "_ClaimVerdict":
        """What the caller should do: `first`, `takeover`, `running`, `done` or `mismatch`."""
        return self._raw.verdict

    @property
    def fence(self) -> int | None:
        """For `first` and `takeover`: a number above that of every earlier holder."""
        return self._raw.fence

    @property
    def result(self) -> bytes | None:
        """For `done`: what the request was finished with."""
        return self._raw.result

    @property
    def retry_after_ms(self) -> int | None:
        """For `running`: how long the holder's lease still lasts."""
        return self._raw.retry_after_ms

    def finish(self, result: "_Bytes") -> None:
        """Stores the result, of at most 1 MiB. After an error it may be called again with the same."""
        self._raw.finish(result).wait()

    def extend(self) -> None:
        """Starts the lease again."""
        self._raw.extend().wait()

    def abandon(self) -> None:
        """Says that this attempt did nothing, so that the next caller may try at once."""
        self._raw.abandon().wait()

    async def finish_async(self, result: "_Bytes") -> None:
        """`finish`, without blocking the event loop. If cancelled, it goes on in the background."""
        await result_of(self._raw.finish(result))

    async def extend_async(self) -> None:
        """`extend`, without blocking the event loop. If cancelled, it goes on in the background."""
        await result_of(self._raw.extend())

    async def abandon_async(self) -> None:
        """`abandon`, without blocking the event loop. If cancelled, it goes on in the background."""
        await result_of(self._raw.abandon())

    def __repr__(self) -> str:
        return f"<Claim verdict={self.verdict!r} fence={self.fence}>"


class Lock(_Handle):
    """A lock that is renewed in the background until it is unlocked or garbage collected.

    A paused process can act after its lease has ended, so guard each write with `fence`.
    """

    __slots__ = ("_raw",)

    def __init__(self, raw: RawLock, /) -> None:
        self._check(raw, RawLock, "Claims.lock")
        self._raw = raw

    @property
    def fence(self) -> int:
        """A number above that of every earlier holder."""
        return self._raw.fence

    @property
    def held(self) -> bool:
        """Whether the lease still lasts, by this machine's clock. It asks the store nothing."""
        return self._raw.held

    def unlock(self) -> None:
        """Raises `claim_lost` if another has taken the lock meanwhile. A second call does nothing."""
        self._raw.unlock().wait()

    async def unlock_async(self) -> None:
        """`unlock`, without blocking the event loop. If cancelled, it goes on in the background."""
        await result_of(self._raw.unlock())

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.unlock()

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.unlock_async()

    def __repr__(self) -> str:
        return f"<Lock fence={self.fence} held={self.held}>"


class Claims(_Handle):
    """Idempotent requests, one-time tokens and locks, under one name in a store. Share one between
    threads and event loops. A forked child may use it, and gets connections of its own.
    """

    __slots__ = ("_raw",)

    def __init__(self, raw: RawClaims, /) -> None:
        self._check(raw, RawClaims, "Claims.open")
        self._raw = raw

    @classmethod
    def open(cls, name: str, **options: "Unpack[_ClaimOptions]") -> "Self":
        """Connects, and checks that the store keeps its writes. `None` means an option's default."""
        return cls(RawClaims.open(name, options).wait())

    def begin(
        self, key: "_Bytes", fingerprint: "_Bytes" = b"", **options: "Unpack[_BeginOptions]"
    ) -> Claim:
        """Asks whether the request with this key is new. `fingerprint` identifies its content."""
        return Claim(self._raw.begin(key, fingerprint, options).wait())

    def issue_token(self, ttl_ms: "SupportsIndex | None" = None) -> str:
        """A new token, which can be spent once within `ttl_ms`: by default, ten minutes."""
        return self._raw.issue_token(ttl_ms).wait()

    def spend_token(self, token: "_Bytes") -> bool:
        """True exactly once for a token. False if it is spent, expired or unknown."""
        return self._raw.spend_token(token).wait()

    def lock(self, name: "_Bytes", **options: "Unpack[_LockOptions]") -> Lock:
        """Takes a lock, or raises `lock_busy` after `wait_ms`. It is not re-entrant."""
        return Lock(self._raw.lock(name, options).wait())

    def close(self) -> None:
        """Unlocks its locks, and refuses further calls."""
        self._raw.close().wait()

    @classmethod
    def open_async(cls, name: str, **options: "Unpack[_ClaimOptions]") -> "_Opening[Self]":
        """`open`, without blocking the event loop. Await it, or use it in `async with`."""

        async def open_claims() -> "Self":
            return cls(await result_of(RawClaims.open(name, options)))

        return opening(open_claims())

    async def begin_async(
        self, key: "_Bytes", fingerprint: "_Bytes" = b"", **options: "Unpack[_BeginOptions]"
    ) -> Claim:
        """`begin`, without blocking the event loop. If cancelled, it abandons a claim that it gets."""
        return Claim(await result_of(self._raw.begin(key, fingerprint, options)))

    async def issue_token_async(self, ttl_ms: "SupportsIndex | None" = None) -> str:
        """`issue_token`, without blocking the event loop."""
        return await result_of(self._raw.issue_token(ttl_ms))

    async def spend_token_async(self, token: "_Bytes") -> bool:
        """`spend_token`, without blocking the event loop. If cancelled, it may still spend it."""
        return await result_of(self._raw.spend_token(token))

    def lock_async(self, name: "_Bytes", **options: "Unpack[_LockOptions]") -> "_Opening[Lock]":
        """`lock`, without blocking the event loop. Await it, or use it in `async with`. If
        cancelled, it unlocks a lock that it gets.
        """

        async def take_lock() -> Lock:
            return Lock(await result_of(self._raw.lock(name, options)))

        return opening(take_lock())

    async def close_async(self) -> None:
        """`close`, without blocking the event loop. If cancelled, it goes on in the background."""
        await result_of(self._raw.close())

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    async def __aenter__(self) -> "Self":
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close_async()

    def __repr__(self) -> str:
        return "<Claims>"
