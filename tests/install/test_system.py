"""What each operating system does its own way: folders, file locks, signals and exits."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from consumer import VERSION

pytestmark = pytest.mark.slow
NEW = ["new", "--layout=twitter", "--slot=7"]


@pytest.fixture
def user(user, machine):
    return machine.prepare(user)


@pytest.fixture
def flakeline(user, machine):
    folder = user.unpack(f"flakeline-cli-{VERSION}-{machine.platform.triple}.tar.gz")
    return machine.command(folder / machine.platform.command)


@contextmanager
def holding_the_slot(user, flakeline):
    """Yields the command, soon stuck on a full pipe, and its first ID."""
    command = [*flakeline, *NEW, "--count=1000000000"]
    options = {"cwd": user.folder, "env": user.env, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **options) as holder:
        try:
            yield holder, int(holder.stdout.readline())
        finally:
            holder.kill()


def was_given_back(user):
    """A holder keeps the slot's ceiling ahead of the clock, and lowers it when it closes."""
    (state,) = user.folder.glob("state/flakeline/pools/*/7.state")
    return json.loads(state.read_text().splitlines()[0])["ceiling_ms"] <= time.time() * 1000


def test_the_command_decodes_and_generates(user, flakeline):
    user.assert_command_works(*flakeline)


def test_a_file_url_names_a_folder(user, machine, flakeline):
    folder = user.folder / "my störe"
    user.run([*flakeline, *NEW, "--store", machine.file_url(folder)])
    assert list(folder.glob("pools/*/7.state"))


def test_a_slot_is_locked_until_its_holder_is_killed(user, flakeline):
    with holding_the_slot(user, flakeline) as (_, first):
        assert "slot_busy" in user.attempt([*flakeline, *NEW]).stderr
    assert int(user.run([*flakeline, *NEW])) > first


def test_counters_opened_at_once_repeat_nothing(user, flakeline):
    command = [*flakeline, "new", "--counter=orders", "--store=file:", "--count=2000"]
    options = {"cwd": user.folder, "env": user.env, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen(command, **options) for _ in range(6)]
    numbers = [line for process in processes for line in process.communicate()[0].split()]
    assert len(set(numbers)) == 12_000


@pytest.mark.on("musl", "arm64", "arm64_musl", "wine")
def test_ctrl_c_gives_the_slot_back(user, flakeline):
    """Wine turns the signal into Ctrl-C. Windows itself would send that to the tests too."""
    with holding_the_slot(user, flakeline) as (holder, _):
        holder.send_signal(signal.SIGINT)
        assert holder.wait(30) != 0
        assert was_given_back(user)


@pytest.mark.on("this", "arm64", "wine")
def test_exit_gives_back_the_slot_of_a_generator_that_python_never_frees(user, machine):
    source = """import ctypes, flakeline
ids = flakeline.IdGenerator.open("twitter", slot=7, window_ms=30_000)
ctypes.pythonapi.Py_IncRef(ctypes.py_object(ids))
ids.next()"""
    user.run([*machine.install_wheel(user), "-"], source)
    assert was_given_back(user)


@pytest.mark.on("this", "musl", "wine")
def test_claims_whose_names_differ_in_case_share_no_verdict(user, machine):
    source = """import flakeline
flakeline.Claims.open("orders", store="file:").begin("key").finish(b"")
try:
    print(flakeline.Claims.open("Orders", store="file:").begin("key").verdict)
except flakeline.FlakelineError as error:
    print(error)"""
    printed = user.run([*machine.install_wheel(user), "-"], source)
    ignores_case = machine.platform.go_os != "linux"
    assert ("this disk ignores case" if ignores_case else "first") in printed


@pytest.fixture(scope="session", params=["Postgres", "Redis", "Mysql", "Etcd"])
def server(request):
    import servers  # It runs only on Linux.

    with getattr(servers, request.param)() as server:
        yield server


@pytest.mark.on("musl", "arm64", "arm64_musl", "wine")
def test_a_server_leases_a_slot(user, flakeline, server):
    first, second = (int(user.run([*flakeline, *NEW, "--store", server.url])) for _ in range(2))
    assert first < second and second >> 12 & 1023 == 7
