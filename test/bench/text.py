"""Whole-process text to text, beside xdsl-opt and mlir-opt-22.

Times are CPU seconds, the best of several rounds, and memory is the peak resident size.
The exit status is 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from round_trip import measure

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.large_text import write_chain, write_constant, write_plain_chain

SCRIPTS = Path(sysconfig.get_path("scripts"))
OURS = [SCRIPTS / "edgeir-opt"]
PEERS = {
    "xdsl-opt": [SCRIPTS / "xdsl-opt"],
    "mlir-opt": ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading"],
}
SLOW_SECONDS = 20
"""A peer that takes longer than this runs once."""


class Cost(NamedTuple):
    time: float
    memory: float

    def __str__(self):
        return f"{self.time:.2f} s, {self.memory:.0f} MiB"


class Row(NamedTuple):
    write: Callable
    rounds: int
    targets: dict
    """By peer, the most that we may take of its time or memory."""
    write_generic: Callable | None = None
    """The same program for mlir-opt, if the text has custom forms that it does not know."""


def write_empty(write):
    write('"builtin.module"() ({\n^bb0:\n}) : () -> ()\n')


def chain(ops, rounds, faster, quantised=False):
    targets = {"xdsl-opt": {"time": 1 / faster}, "mlir-opt": {"time": 10}}
    return Row(partial(write_chain, ops=ops, quantised=quantised), rounds, targets)


def plain_chain(custom):
    write = partial(write_plain_chain, ops=20_000, custom=custom)
    targets = {"xdsl-opt": {"time": 1 / 7}, "mlir-opt": {"time": 6}}
    return Row(write, 5, targets, partial(write, custom=False) if custom else None)


ROWS = {
    "empty": Row(write_empty, 9, {"xdsl-opt": {"time": 1.2}}),
    "1000": chain(1000, 5, 3),
    "1000-quantised": chain(1000, 5, 3, quantised=True),
    "20000": chain(20_000, 3, 7),
    "20000-quantised": chain(20_000, 3, 7, quantised=True),
    "20000-plain": plain_chain(custom=False),
    "20000-plain-custom": plain_chain(custom=True),
    "constant": Row(
        partial(write_constant, megabytes=100),
        3,
        {"xdsl-opt": {"time": 1 / 7, "memory": 1 / 4}, "mlir-opt": {"time": 1.5, "memory": 1}},
    ),
}
GROWTH = {"200000": "20000", "200000-quantised": "20000-quantised"}
"""Rows that compare us with ourselves, on a tenth of the ops."""
MOST_GROWTH = 12


def write_file(path, write):
    with path.open("w") as file:
        write(file.write)


def make(path, write):
    # In a child: a process starts with the peak memory of the one that launched it.
    with ProcessPoolExecutor(1) as child:
        child.submit(write_file, path, write).result()
    return path


def cost_of(command):
    _, seconds, memory = measure(command, stdout=subprocess.DEVNULL, stderr=None)
    return Cost(seconds, memory)


def best_costs(commands, rounds):
    """The commands take turns, so that all meet the same noise."""
    costs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            if name not in PEERS or not costs[name] or costs[name][0].time < SLOW_SECONDS:
                costs[name].append(cost_of(command))
    return {name: min(runs) for name, runs in costs.items()}


def in_words(ratio, what):
    return f"{1 / ratio:.1f}x faster" if what == "time" and ratio < 1 else f"{ratio:.2f}x {what}"


def compare(ours, theirs, targets):
    """A cell of the table, and whether its targets hold."""
    ratios = {what: getattr(ours, what) / getattr(theirs, what) for what in ("time", *targets)}
    missed = [what for what, most in targets.items() if ratios[what] > most]
    words = [
        in_words(ratio, what)
        + (f" (target {in_words(targets[what], what)})" if what in targets else "")
        + (" MISSED" if what in missed else "")
        for what, ratio in ratios.items()
    ]
    return f"{theirs}: {', '.join(words)}", not missed


def run_row(name, peers, folder):
    row = ROWS[name]
    path = make(folder / "in.mlir", row.write)
    commands = {"ours": [*OURS, path]} | {peer: [*PEERS[peer], path] for peer in peers}
    if row.write_generic and "mlir-opt" in peers:
        commands["mlir-opt"][-1] = make(folder / "generic.mlir", row.write_generic)
    costs = best_costs(commands, row.rounds)
    cells = [compare(costs["ours"], costs[peer], row.targets.get(peer, {})) for peer in peers]
    return costs["ours"], cells


def run_growth(name, folder):
    small = ROWS[GROWTH[name]].write
    large = partial(small, ops=10 * small.keywords["ops"])
    sizes = {"small": small, "large": large}
    costs = best_costs({key: [*OURS, make(folder / key, sizes[key])] for key in sizes}, 2)
    cell, holds = compare(costs["large"], costs["small"], dict.fromkeys(Cost._fields, MOST_GROWTH))
    return costs["large"], [(f"against our own {GROWTH[name]}, {cell}", holds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*ROWS, *GROWTH]
    parser.add_argument("--rows", nargs="+", choices=names, default=names)
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument(
        "--quick", action="store_true", help="only beside mlir-opt, and without the largest rows"
    )
    flags = parser.parse_args()
    if flags.quick:
        flags.rows, flags.peers = [name for name in flags.rows if name in ROWS], ["mlir-opt"]
    print(f"| Input | edgeir-opt | {' | '.join(flags.peers)} |")
    print("|---" * (2 + len(flags.peers)) + "|")
    all_hold = True
    for name in flags.rows:
        with tempfile.TemporaryDirectory() as folder:
            if name in GROWTH:
                ours, cells = run_growth(name, Path(folder))
            else:
                ours, cells = run_row(name, flags.peers, Path(folder))
        print(f"| {name} | {ours} | {' | '.join(cell for cell, _ in cells)} |", flush=True)
        all_hold &= all(holds for _, holds in cells)
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
