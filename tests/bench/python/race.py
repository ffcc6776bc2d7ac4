"""Times contenders in turns, so that a busy moment of the machine hits them all alike."""

import time
from statistics import median
from timeit import Timer

ROUNDS = 201


def race(
    title, statements, names, calls, pause_s=0.0, items=1, rounds=ROUNDS, clock=time.perf_counter
):
    """Prints the median cost of each statement, which may use `names`. The first is ours.

    A statement that handles several `items` is shown for one of them.
    """
    setup = "; ".join(f"{name} = names[{name!r}]" for name in names)
    timers = {
        label: Timer(statement, setup, clock, globals={"names": names})
        for label, statement in statements.items()
    }
    samples = {label: [] for label in timers}
    for _ in range(rounds):
        for label, timer in timers.items():
            time.sleep(pause_s)
            samples[label].append(timer.timeit(calls) * 1e9 / calls / items)
    medians = {label: median(times) for label, times in samples.items()}
    ours = next(iter(medians.values()))
    print(f"\nPython: {title}")
    for label, ns in medians.items():
        print(f"  {label:<28}{ns:>9.2f} ns{ns / ours:>8.2f}x")
