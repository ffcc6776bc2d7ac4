"""Processes in four languages share claims, tokens and a lock on a real server, through faults.

Each worker is a remote control: it answers a line of words with a line (see workers/claims_worker.py).
"""

import argparse
import itertools
import random
import signal
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "harness"))

from flakeline import Claims
from runtimes import JAVA, ROOT
from servers import Mariadb, Mysql, Postgres, Redis, wait_until

WORKERS = {
    "python": [sys.executable, "tests/fleet/workers/claims_worker.py"],
    "node": ["node", "tests/fleet/workers/claims-worker.mjs"],
    "go": ["target/go/claims-worker"],
    "jvm": [*JAVA.split(), "ClaimsWorker"],
}
LEASE_MS = 500
BATCH = 500


class Worker:
    def __init__(self, language, url):
        self.command = [*WORKERS[language], url, "fleet"]
        self.start()

    def start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process, self.ready = (
            subprocess.Popen(self.command, cwd=ROOT, bufsize=0, **pipes),
            False,
        )
        self.lines = open(self.process.stdout.fileno(), closefd=False)  # noqa: SIM115

    def ask(self, line):
        """The words of the answer. If the process was killed there are none, and it is started again."""
        self.ready = self.ready or self.lines.readline() == "ready\n"
        try:
            self.process.stdin.write(f"{line}\n".encode())
        except BrokenPipeError:
            answer = ""
        else:
            answer = self.lines.readline()
        if answer.endswith("\n"):
            return answer.split()
        assert self.process.wait() == -signal.SIGKILL, f"{self.command[0]} died by itself"
        self.start()
        return []

    def stop(self):
        self.process.kill()
        self.process.wait()


def start(stack, url, **counts):
    workers = [Worker(language, url) for language, count in counts.items() for _ in range(count)]
    for worker in workers:
        stack.callback(worker.stop)
    return workers


def fifty_at_once(url):
    with (
        ExitStack() as stack,
        ThreadPoolExecutor(50) as pool,
        Claims.open("fleet", store=url) as claims,
    ):
        workers = start(stack, url, jvm=2, node=4, python=8, go=36)

        def everyone(line):
            return [" ".join(words) for words in pool.map(lambda worker: worker.ask(line), workers)]

        assert everyone("spend unknown") == ["false"] * 50
        answers = everyone("begin same f 60000")
        assert Counter(answer.split()[0] for answer in answers) == {"first": 1, "running": 49}
        [winner] = (w for w, answer in zip(workers, answers, strict=True) if answer != "running")
        assert winner.ask("finish receipt") == ["ok"]
        assert everyone("begin same f 60000") == ["done receipt"] * 50
        assert everyone("begin same other 60000") == ["mismatch"] * 50
        assert Counter(everyone(f"spend {claims.issue_token(ttl_ms=60_000)}")) == {
            "true": 1,
            "false": 49,
        }


def silent_holders(workers):
    """Each language in turn is paused past its leases, and then killed within one."""
    for number, (holder, rival) in enumerate(itertools.pairwise([*workers, workers[0]])):
        rival.ask("spend unknown")
        assert holder.ask(f"begin paused-{number} f {LEASE_MS}")[0] == "first"
        [fence] = holder.ask(f"lock job {LEASE_MS} 0")
        holder.process.send_signal(signal.SIGSTOP)
        assert int(rival.ask("lock job 60000 10000")[0]) > int(fence)
        assert rival.ask(f"begin paused-{number} f 60000")[0] == "takeover"
        holder.process.send_signal(signal.SIGCONT)
        assert holder.ask("finish late") == holder.ask("unlock") == ["error", "claim_lost"]
        assert rival.ask("finish timely") == rival.ask("unlock") == ["ok"]

        begin = f"begin killed-{number} f 1500"
        assert holder.ask(begin)[0] == "first"
        holder.process.kill()
        assert rival.ask(begin) == ["running"] and holder.ask("unlock") == []
        time.sleep(1.5)
        assert rival.ask(begin)[0] == "takeover"


class Ledger:
    """What the workers were told about each key."""

    def __init__(self, keys):
        self.batches = [(first, min(first + BATCH, keys) - 1) for first in range(0, keys, BATCH)]
        self.finished, self.results, self.verdicts = defaultdict(list), defaultdict(set), Counter()
        # Two workers get each batch, so they race for its keys.
        self.queue, self.lock = [batch for batch in self.batches for _ in "ab"], threading.Lock()

    def work(self, worker):
        while True:
            with self.lock:
                if not self.queue:
                    return
                first, last = self.queue.pop(0)
            words = worker.ask(f"run {first} {last} {LEASE_MS} 8")
            outcomes = [word.partition(":")[::2] for word in words]
            with self.lock:
                for key, (verdict, value) in enumerate(outcomes, first):
                    self.verdicts[verdict] += 1
                    if verdict in ("first", "takeover"):
                        self.finished[key].append(value)
                    if verdict in ("first", "takeover", "done"):
                        self.results[key].add(value)
                if not all(self.results[key] for key in range(first, last + 1)):
                    self.queue.append((first, last))
            if any(verdict == "error" for verdict, _ in outcomes):
                time.sleep(0.1)

    def check(self, keys):
        assert all(len(self.results[key]) == 1 for key in range(keys)), "a key has two results"
        assert all(len(fences) == 1 for fences in self.finished.values()), (
            "a key was finished twice"
        )
        assert len(set().union(*self.results.values())) == keys, "two claims had one fence"
        assert not self.verdicts["mismatch"]


class GuardedCounter:
    """A resource that takes no read or write with a lower fence than it has seen."""

    def __init__(self):
        self.value, self.updates, self.fence, self.lock = 0, 0, 0, threading.Lock()

    def work(self, worker, stopping):
        while not stopping.is_set():
            answer = worker.ask(f"lock counter {LEASE_MS} 1000")
            if len(answer) != 1:
                time.sleep(0.05)
                continue
            fence = int(answer[0])
            with self.lock:
                self.fence, read = max(self.fence, fence), self.value
            # A worker that is paused answers late, as it would write late.
            if not worker.ask("spend unknown"):
                continue  # It was killed, and its successor holds no lock.
            with self.lock:
                if fence == self.fence:
                    self.value, self.updates = read + 1, self.updates + 1
            worker.ask("unlock")


def storm(server, workers, lockers, options):
    ledger, counter, stopping = Ledger(options.keys), GuardedCounter(), threading.Event()
    rng, faults = random.Random(options.seed), Counter()
    with ThreadPoolExecutor(len(workers + lockers)) as pool:
        claiming = [pool.submit(ledger.work, worker) for worker in workers]
        locking = [pool.submit(counter.work, worker, stopping) for worker in lockers]
        try:
            for fault in itertools.cycle(["kill", "crash", "pause", "kill", "pause"]):
                answered = ledger.verdicts.total()
                wait_until(
                    lambda n=answered: (
                        ledger.verdicts.total() > n + options.keys // 20 or not ledger.queue
                    ),
                    "progress",
                    600,
                )
                if not ledger.queue:
                    break
                faults[fault] += 1
                processes = [rng.choice(group).process for group in (workers, lockers)]
                if fault == "crash":
                    server.kill()
                    server.start()
                elif fault == "kill":
                    for process in processes:
                        process.kill()
                else:
                    for number, pause_ms in ((signal.SIGSTOP, LEASE_MS + 300), (signal.SIGCONT, 0)):
                        for process in processes:
                            process.send_signal(number)
                        time.sleep(pause_ms / 1000)
            for future in claiming:
                future.result()
        finally:
            stopping.set()
            ledger.queue.clear()
        for future in locking:
            future.result()
    ledger.check(options.keys)
    assert counter.value == counter.updates > 0 and len(faults) == 3
    print(
        f"{type(server).__name__}: {options.keys:,} keys each finished once; {counter.updates:,} guarded updates, none lost"
    )
    print(f"  faults: {dict(faults)}\n  answers: {dict(ledger.verdicts)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    kinds = {kind.__name__: kind for kind in (Postgres, Redis, Mysql, Mariadb)}
    parser.add_argument("--servers", nargs="+", choices=kinds, default=["Postgres", "Redis"])
    arguments = parser.parse_args()
    for name in arguments.servers:
        with kinds[name]() as started, ExitStack() as cleanup:
            fifty_at_once(started.url)
            groups = [start(cleanup, started.url, **dict.fromkeys(WORKERS, 1)) for _ in "ab"]
            silent_holders(groups[1])
            storm(started, *groups, arguments)
    print(f"claims fleet: {len(arguments.servers)} passed, 0 failed")
