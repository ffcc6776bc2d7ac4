"""Processes in four languages share one pool on a real server, through faults, with no duplicate.

Processes are killed, stopped past their lease, and have their clocks stepped back. The server is
frozen, killed and restarted. A holder is copied. Afterwards every process must be issuing again,
unaided. On PostgreSQL and MySQL the processes use two logins, and on Redis half of them use an ACL
user. On etcd, the server that fails is the leader of three.
"""

import argparse
import itertools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy

sys.path.append(str(Path(__file__).parents[1] / "harness"))

from runtimes import JAVA, ROOT
from servers import EtcdCluster, Mariadb, Mysql, Postgres, Redis, wait_until

WORKERS = {
    "python": [sys.executable, "tests/fleet/workers/worker.py"],
    "node": ["node", "tests/fleet/workers/worker.mjs"],
    "go": ["target/go/fleet-worker"],
    "jvm": [*JAVA.split(), "Worker"],
}
COPIER = ["cargo", "test", "--quiet", *os.environ["TESTED"].split(), "--lib", "two_copies"]
LEASE_MS = 600
# Few slots, so that they change hands all the time.
OPTIONS = {
    "slots": [0, len(WORKERS) * 2 + 3],
    "lease_ms": LEASE_MS,
    "window_ms": 500,
    "timeout_ms": 1000,
}


class Worker:
    def __init__(self, language, program, policy, url, folder, pause_ms):
        self.language, self.program, self.policy = language, program, policy
        self.folder, self.files = folder, []
        options = {**OPTIONS, "store": url, "on_rollback": policy}
        self.config = {"layout": "twitter", "options": options, "batch": 1000, "pause_ms": pause_ms}
        self.offset_ms = 0

    def start(self):
        self.files.append(self.folder / f"{self.language}-{self.policy}-{len(self.files)}")
        self.files[-1].touch()
        command = [*self.program, json.dumps({**self.config, "out": str(self.files[-1])})]
        self.process = subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.set_clock(self.offset_ms)

    def set_clock(self, offset_ms):
        self.offset_ms = offset_ms
        self.process.stdin.write(b"%d\n" % offset_ms)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def count(self):
        return sum(file.stat().st_size // 8 for file in self.files)

    def finish(self):
        output, _ = self.process.communicate(timeout=30)
        assert self.process.returncode == 0, (
            f"{self.language} exited with {self.process.returncode}"
        )
        return json.loads(output)


class Faults:
    def __init__(self, server, workers, seed):
        self.server, self.workers, self.rng = server, workers, random.Random(seed)
        self.copies = workers[0].folder / "copies"

    def step_clock(self, worker):
        worker.set_clock(worker.offset_ms - self.rng.choice([3, 50, 700, 5000]))

    def restore_clock(self, worker):
        worker.set_clock(0)

    def kill(self, worker):
        """It restarts in the past, as after a reboot with a slow clock."""
        assert worker.process.poll() is None, f"{worker.language} died by itself"
        worker.kill()
        worker.offset_ms -= self.rng.choice([0, 2000])
        worker.start()

    def stop_past_lease(self, worker):
        """Meanwhile others restart, so that its slot is taken."""
        worker.process.send_signal(signal.SIGSTOP)
        time.sleep(LEASE_MS / 1000 + 0.1)
        for other in self.rng.sample([other for other in self.workers if other is not worker], 2):
            self.kill(other)
        time.sleep(0.5)
        worker.process.send_signal(signal.SIGCONT)

    def restart_server(self, _):
        self.server.kill()
        time.sleep(self.rng.choice([0, 1]))
        self.server.start()

    def freeze_server(self, _):
        with self.server.frozen():
            time.sleep(OPTIONS["timeout_ms"] / 1000 + 0.5)

    def copy_holder(self, worker):
        """No process can be copied with its threads here, so a Rust test copies a generator's whole
        state. It appends what both copies issue past the ceiling that they were copied with."""
        job = {"url": worker.config["options"]["store"], "out": str(self.copies), **OPTIONS}
        env = {**os.environ, "FLAKELINE_TEST_FLEET": json.dumps(job)}
        subprocess.run(
            [*COPIER, "--", "--ignored"], cwd=ROOT, env=env, stdout=subprocess.DEVNULL, check=True
        )

    def schedule(self):
        """Rounds in which each fault happens at least once."""
        one_round = (
            [self.step_clock] * 4 + [self.restore_clock] * 4 + [self.kill, self.stop_past_lease] * 2
        )
        one_round += [self.restart_server, self.freeze_server, self.copy_holder]
        while True:
            yield self.rng.sample(one_round, len(one_round))


def all_issue_more(workers, what):
    before = [worker.count() for worker in workers]
    wait_until(
        lambda: all(w.count() > n + 5000 for w, n in zip(workers, before, strict=True)), what
    )


def check(workers, copies):
    runs = [numpy.fromfile(copies, "<u8")]
    assert len(runs[0]), "the copies issued nothing"
    for worker in workers:
        for file in worker.files:
            runs.append(ids := numpy.fromfile(file, "<u8", file.stat().st_size // 8))
            assert worker.policy == "switch" or (ids[1:] > ids[:-1]).all(), (
                f"{file.name} is out of order"
            )
    ids = numpy.concatenate(runs)
    ids.sort()
    duplicates = int((ids[1:] == ids[:-1]).sum())
    assert duplicates == 0, f"{duplicates} duplicates"
    return len(ids)


def two_urls(server):
    if isinstance(server, Redis):
        return server.url, server.acl_url
    if isinstance(server, Mysql):
        return server.url, server.add_user("second")
    if isinstance(server, EtcdCluster):
        return server.url, server.url.replace("//app:", "//root:")
    first, second = server.add_role("first"), server.add_role("second")
    command = [ROOT / "target/release/flakeline", "slots", "--layout", "twitter", "--store"]
    subprocess.run([*command, first], capture_output=True, check=True)
    refused = subprocess.run([*command, second], capture_output=True, text=True, check=False)
    assert "flakeline_schema" in refused.stderr, "the second role made tables of its own"
    server.sql("GRANT first TO second")
    return first, f"{second}?flakeline_schema=first"


def run(server, folder, options):
    policies = itertools.cycle(["refuse", "hold", "switch"])
    urls = two_urls(server)
    members = [(name, program, url) for name, program in WORKERS.items() for url in urls]
    if options.released:
        members += [("released", [options.released, *WORKERS["python"][1:]], urls[0])] * 2
    workers = [
        Worker(name, program, next(policies), url, folder, options.pause_ms)
        for name, program, url in members
    ]
    done = Counter()
    with ExitStack() as cleanup:
        for worker in workers:
            worker.start()
            cleanup.callback(lambda worker=worker: worker.process.kill())
        all_issue_more(workers, "every process to start")
        faults = Faults(server, workers, options.seed)
        for one_round in faults.schedule():
            for fault in one_round:
                fault(faults.rng.choice(workers))
                done[fault.__name__] += 1
                time.sleep(0.2)
            for worker in workers:
                worker.set_clock(0)
            all_issue_more(workers, "every process to recover")
            if sum(worker.count() for worker in workers) >= options.ids:
                break
        errors = sum((Counter(worker.finish()["errors"]) for worker in workers), Counter())
    print(f"{type(server).__name__}: {check(workers, faults.copies):,} IDs, no duplicate")
    print(f"  faults: {dict(done)}\n  errors seen by the survivors: {dict(errors)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--ids", type=int, default=5_000_000, help="at least this many on each server"
    )
    parser.add_argument("--pause-ms", type=int, default=10, help="between a process's batches")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--released", help="a Python with the released package, which joins in")
    kinds = {kind.__name__: kind for kind in (Postgres, Redis, Mysql, Mariadb, EtcdCluster)}
    parser.add_argument("--servers", nargs="+", choices=kinds, default=["Postgres", "Redis"])
    arguments = parser.parse_args()
    subprocess.run([*COPIER, "--no-run"], cwd=ROOT, check=True)
    for name in arguments.servers:
        with kinds[name]() as started, tempfile.TemporaryDirectory() as scratch:
            run(started, Path(scratch), arguments)
    print(f"fleet: {len(arguments.servers)} passed, 0 failed")
