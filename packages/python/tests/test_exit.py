"""A daemon thread that is inside the package when Python exits must not crash the process."""

import re
import subprocess
import sys

import pytest
from flakeline import _native

# Each call blocks in Python code, and wakes only once the interpreter is shutting down.
PROGRAM = """
    import collections.abc, datetime, functools, threading, time

    inside, wake = threading.Event(), threading.Lock()
    wake.acquire()

    def block(*_):
        inside.set()
        wake.acquire()

    def rows():
        yield block()

    class Blocking(datetime.tzinfo):
        __index__ = utcoffset = block

    class Finalizing(int):
        __del__ = block

    class Entries(collections.abc.Mapping):
        __iter__ = __len__ = __getitem__ = block

    def inside_python_code(call):
        sys.setprofile(lambda frame, event, _: event == "call" and block())
        call()

    class Shutdown:
        def __del__(self, wake=wake, sleep=time.sleep):
            wake.release()
            sleep(0.1)

    twitter = Layout("twitter")
    column = twitter.decode_many([1]).unix_ms
    # The thread keeps this module alive, so another holds what shutting down must drop.
    sys.modules["last"] = type(sys)("last")
    sys.modules["last"].shutdown = Shutdown()
"""


@pytest.mark.parametrize(
    "call",
    [
        "twitter.decode_many(rows())",
        "twitter.decode_many(Blocking() for _ in [1])",
        "twitter.decode_many(map(Finalizing, [1]))",
        "twitter.decode(Blocking())",
        "format_timestamp(datetime.datetime(2025, 1, 1, tzinfo=Blocking()))",
        "Stage.begin(rows())",
        "Stage.join(rows())",
        "Stage.begin(Entries())",
        "VectorClock(Entries())",
        "Lifecycle({'a': rows()})",
        "column == [type('Row', (), {'__eq__': block})()]",
        "inside_python_code(column.to_pandas)",
        "inside_python_code(twitter.decode_many([1]).to_pandas)",
        "inside_python_code(functools.partial(parse_id, 'x'))",
    ],
)
def test_a_daemon_thread_in_python_code_beneath_a_call(run, call):
    start = f"threading.Thread(target=lambda: {call}, daemon=True).start()\nassert inside.wait(30)"
    assert run(PROGRAM, start) == []


# As they are used, these run no Python code and start no collection, or pyo3 guards them.
NEED_NO_GUARD = re.compile(
    r"""PyExc_\w+ | \w+_Type | _Py_\w+Struct | Py_IsInitialized | _?Py_IncRef | PyErr_Occurred
    | PyEval_(Save|Restore)Thread | PyGILState_Ensure | PyObject_GC_UnTrack | PyFloat_\w+
    | PyLong_From\w+ | PyBytes_(AsString|Size|FromStringAndSize) | Py(List|Tuple)_(Size|GetItem)
    | PyType_(GetFlags|GetSlot|IsSubtype) | PyUnicode_DecodeLatin1""",
    re.VERBOSE,
)


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python parks such a thread itself")
def test_every_call_that_can_run_python_code_is_guarded():
    symbols = subprocess.check_output(["nm", "-D", _native.__file__], text=True)
    used = set(re.findall(r" U (_?Py\w+)", symbols))
    guarded = set(re.findall(r" T __wrap_(\w+)", symbols))
    assert "PyIter_Next" in used
    assert sorted(name for name in used - guarded if not NEED_NO_GUARD.fullmatch(name)) == []
