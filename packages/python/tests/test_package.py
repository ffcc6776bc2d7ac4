import json
import signal
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

import flakeline

COMMAND = Path(sysconfig.get_path("scripts"), "flakeline")
DECODE = [COMMAND, "decode", "--layout", "discord", "--format", "json"]


def modules_after(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_importing_loads_nothing_that_json_would_not():
    extra = modules_after("import flakeline") - modules_after("import json, collections.abc")
    assert {name.partition(".")[0] for name in extra} == {"flakeline"}


def test_columns_need_no_library():
    calls = "f.format_timestamps(f.Layout('twitter').decode_many(range(9)).unix_ms)"
    loaded = modules_after(f"import flakeline as f; {calls}.__arrow_c_array__()")
    assert not loaded & {"numpy", "pandas", "polars", "pyarrow"}


def test_the_module_and_the_wheel_have_one_version():
    assert flakeline.__version__ == version("flakeline")


def test_the_wheel_installs_the_command():
    output = subprocess.check_output([*DECODE, "175928847299117063"])
    assert json.loads(output)["timestamp"] == "2016-04-30T11:18:25.796Z"


def test_the_command_passes_on_its_exit_code():
    command = [sys.executable, "-m", "flakeline", "nonsense"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 2
    assert b"Usage: flakeline" in done.stderr


def test_an_interrupt_ends_the_command_while_it_reads(request):
    # Tests run in the background inherit an ignored SIGINT, and would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    with subprocess.Popen(DECODE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        # Enough to overflow any output buffer, so that a first line shows that it has started.
        process.stdin.write(b"175928847299117063\n" * 2000)
        process.stdin.flush()
        assert process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == -signal.SIGINT
