"""Awaits a call that runs on one of the compiled module's threads."""

from flakeline._native import DoneQueue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import Future
    from typing import TypeVar

    from flakeline._native import Job

    _T = TypeVar("_T")

_queues: "dict[int, DoneQueue[Future[None]]]" = {}


async def result_of(job: "Job[_T]") -> "_T":
    """The job's result. Cancelling this cancels the job."""
    import asyncio

    try:
        done: Future[None] = asyncio.get_running_loop().create_future()
        job.when_done(_queue(job.process), done)
        await done
        return job.wait()
    finally:
        job.cancel()


def _queue(process: int) -> "DoneQueue[Future[None]]":
    """The process's queue. The first call starts the thread that reads it."""
    if process not in _queues:
        from threading import Thread

        queue: DoneQueue[Future[None]] = DoneQueue()
        Thread(target=_wake_loops, args=[queue], name="flakeline-async", daemon=True).start()
        _queues[process] = queue
    return _queues[process]


def _wake_loops(queue: "DoneQueue[Future[None]]") -> None:
    from contextlib import suppress

    while True:
        for done in queue.take():
            with suppress(RuntimeError):  # Its loop has been closed.
                done.get_loop().call_soon_threadsafe(_resolve, done)


def _resolve(done: "Future[None]") -> None:
    if not done.cancelled():
        done.set_result(None)
