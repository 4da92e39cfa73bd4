"""How well the cost model, and the number of operators, tell the quicker of two graphs.

    python test/bench/rank_alternatives.py [--target litert] [FOLDER...] [-p PIPELINE...]

Without a folder, it times the pairs of alternatives.py. With folders, it times each model against
what some pipelines make of it. The rates were fitted to neither.
"""

import argparse
import sys
from collections import defaultdict
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from bench.alternatives import PAIRS
from bench.one_op_cases import Dice
from bench.timing import least_times, loaded

from edgeir import DiagnosticError, load, run_pipeline
from edgeir.dialects.core.symbols import public_functions
from edgeir.dialects.tfl.targets import BUILT_IN
from edgeir.passes.analysis.cost import CostModel
from support import ir

PIPELINES = [
    "tfl-optimize{target=litert}",
    "tfl-legalize{avoid=fully_connected}",
    "tfl-legalize{avoid=softmax,gelu,squared_difference,hard_swish}",
]
SIZES_PER_PAIR = 16
LOADS = 3
CLEAR = 1.05
"""Times that differ by less are a draw."""


class Graph(NamedTuple):
    time: float
    estimate: float
    operators: int


def measured(modules, target, milliseconds):
    models = list(map(ir.to_tflite, modules))
    runs = ([loaded(model, target.name) for model in models] for _ in range(LOADS))
    times = np.min([least_times(interpreters, milliseconds) for interpreters in runs], axis=0)
    for module, time in zip(modules, times, strict=True):
        costs = CostModel(target).of_each(public_functions(module)[0].body.block.ops)
        yield Graph(time, sum(filter(None, costs.values())), len(costs))


def drawn_graphs(target):
    for draw in PAIRS:
        for number in range(SIZES_PER_PAIR):
            dice = Dice(f"{draw.__name__} {number}")
            dice.start("f32")
            modules = [ir.function(body, *dice.inputs) for body in draw(dice)]
            yield draw.__name__, list(measured(modules, target, milliseconds=3))


def model_graphs(paths, pipelines, target):
    for path in paths:
        forms = {ir.to_tflite(module := load(path)): module}
        if len(public_functions(module)) > 1:
            continue
        for pipeline in pipelines:
            with suppress(DiagnosticError):
                run_pipeline(module := load(path), pipeline)
                forms.setdefault(ir.to_tflite(module), module)
        try:
            yield path.stem, list(measured(list(forms.values()), target, milliseconds=60))
        except (RuntimeError, ValueError) as refusal:
            print(f"{path.stem} is left out: {str(refusal).splitlines()[0]}", file=sys.stderr)


def verdicts(pairs, field):
    """Right, tied and wrong choices; and the time of the choice over that of the quicker graph."""
    signs = [np.sign(getattr(slow, field) - getattr(quick, field)) for quick, slow in pairs]
    ratios = [slow.time / quick.time for quick, slow in pairs]
    # A tie is settled by a coin.
    lost = geometric_mean(r ** ((1 - sign) / 2) for r, sign in zip(ratios, signs, strict=True))
    return f"{signs.count(1)} / {signs.count(0)} / {signs.count(-1)} | {lost:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--target", choices=("xnnpack", "litert"), default="xnnpack")
    parser.add_argument("-p", dest="pipelines", nargs="*", default=PIPELINES, metavar="PIPELINE")
    flags = parser.parse_args()
    target = BUILT_IN[flags.target]
    paths = sorted(path for folder in flags.folders for path in folder.glob("*.tflite"))

    clear, count, errors = defaultdict(list), 0, {}
    groups = model_graphs(paths, flags.pipelines, target) if paths else drawn_graphs(target)
    for name, graphs in groups:
        errors[name] = graphs[0].estimate / graphs[0].time
        for quick, slow in combinations(sorted(graphs), 2):
            count += 1
            clear[name] += [(quick, slow)] * bool(slow.time > CLEAR * quick.time)
    clear["all"] = [each for pairs in clear.values() for each in pairs]
    print(f"{len(clear['all'])} of {count} pairs differ by over {CLEAR - 1:.0%}.")
    print("| Graph | Cost: right / tied / wrong | Time | Operators: right / tied / wrong | Time |")
    for name, pairs in clear.items():
        if pairs:
            print(f"| {name} | {verdicts(pairs, 'estimate')} | {verdicts(pairs, 'operators')} |")
    if paths:
        factors = sorted((max(ratio, 1 / ratio), name) for name, ratio in errors.items() if ratio)
        print(
            f"{len(factors)} models are off by {factors[len(factors) // 2][0]:.2f} in the median."
        )
        print("The worst:", ", ".join(f"{name} {errors[name]:.2f}" for _, name in factors[-5:]))


if __name__ == "__main__":
    main()
