"""Turns one run of every benchmark into a table, and with --write into docs/speed.md."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
CONTENDER = re.compile(r"  (\S.*?) *([\d.]+) ns +[\d.]+x")
# The chart shows the races whose work starts with one of these.
CHARTED = ("parse one", "format one", "one ID,", "encode a public", "decode a public")
RUNTIMES = ("Rust", "Python", "Node", "Chromium", "Go", "JVM", "Command")


@dataclass
class Race:
    title: str
    ours_ns: float
    peers: dict[str, float]

    @property
    def peer(self) -> str:
        return min(self.peers, key=self.peers.__getitem__)

    @property
    def ratio(self) -> float:
        return self.peers[self.peer] / self.ours_ns


def read(output: str) -> dict[str, Race]:
    """A race is a title line, then a line for each contender. The first contender is ours."""
    found: dict[str, dict[str, float]] = {}
    title = ""
    for line in output.splitlines():
        if match := CONTENDER.match(line):
            found.setdefault(title, {})[match[1]] = float(match[2])
        elif not line.startswith(" "):
            title = line
    races = {}
    for title, times in found.items():
        ours_ns = times.pop(next(iter(times)))
        if times:
            races[title] = Race(title, ours_ns, times)
    return races


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def cells(race: Race) -> list[str]:
    times = [f"{figure(race.ours_ns)} ns", race.peer, f"{figure(race.peers[race.peer])} ns"]
    return [*race.title.split(": ", 1), *times, f"{figure(race.ratio)}×"]


def slower_peers(race: Race) -> str:
    rest = sorted(race.peers.items(), key=lambda peer: peer[1])[1:]
    return "; ".join(f"{name} {figure(ns / race.ours_ns)}×" for name, ns in rest)


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def table_of(races: dict[str, Race]) -> str:
    header = ["Runtime", "Work", "Ours", "Fastest peer", "Its time", "Ratio", "Other peers"]
    return table(header, [[*cells(race), slower_peers(race)] for race in races.values()])


def chart(races: list[Race], path: Path) -> None:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "flakeline", "font.size": 9})
    page = Figure(figsize=(9, 0.25 * len(races) + 1), layout="constrained")
    axes = page.subplots()
    labels = [f"{race.title} ({race.peer})" for race in races]
    # On a logarithmic scale a bar starts at parity, so one that we lose points left.
    axes.barh(labels, [race.ratio - 1 for race in races], left=1, color="#4c8fc7")
    for label, race in zip(labels, races, strict=True):
        axes.annotate(f"{figure(race.ratio)}×", (1.05 * max(race.ratio, 1), label), va="center")
    axes.set_xscale("log")
    ticks = [0.5, 1, 2, 5, 10, 20, 50, 100]
    axes.set_xticks(ticks, [f"{tick}×" for tick in ticks])
    axes.set(xlabel="Times as fast as the fastest peer", ylim=(len(races) - 0.3, -0.7))
    axes.spines[["top", "right"]].set_visible(False)
    page.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="what the benchmarks printed")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    races = read(arguments.output.read_text())
    ran = {title.partition(": ")[0] for title in races}
    if missing := [runtime for runtime in RUNTIMES if runtime not in ran]:
        parser.exit(1, f"These benchmarks did not run: {', '.join(missing)}\n")
    rows = table_of(races)
    print("", rows, sep="\n")
    if arguments.write:
        before, mark, rest = (DOCS / "speed.md").read_text().partition("<!-- races -->\n")
        (DOCS / "speed.md").write_text(before + mark + rows + rest[rest.index("\n\n") + 1 :])
        charted = [
            race for race in races.values() if race.title.partition(": ")[2].startswith(CHARTED)
        ]
        chart(charted, DOCS / "speed.svg")


if __name__ == "__main__":
    main()
