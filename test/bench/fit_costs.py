"""Fits the rates of the cost model to timings of single ops, and writes timings.json.

    python test/bench/fit_costs.py [--samples N] [--keep FILE]

An op's time is what it adds to a model that has one tiny op, so that the call into LiteRT and
into the delegate does not count. The rates are not negative, and minimise the relative error.
"""

import argparse
import json
import sys
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from bench.one_op_cases import CASES, Dice
from bench.timing import least_times, loaded
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.targets import LITERT, XNNPACK
from edgeir.passes.analysis.workload import workload_of
from support import ir

TINY = tensor_type(f32, (1,))
RESOLUTION = 100
"""Differences of fewer nanoseconds are noise."""


def draw(operator, type, number):
    """A module that has a tiny op and a random one, and the latter."""
    dice, built = Dice(f"{operator} {type} {number}"), []
    dice.start(type)
    build = CASES[operator, type][0](dice, getattr(tfl, operator))

    def body(tiny, *inputs):
        first, results = tfl.abs(tiny), build(*inputs)
        built.extend([results] if isinstance(results, SSAValue) else results)
        return [first, *built]

    return ir.function(body, TINY, *dice.inputs), built[0].owner


def added_time(model, baseline, runtime):
    with_op, without = least_times([loaded(model, runtime), baseline], milliseconds=2)
    return max(with_op - without, 1)


def hand_over_time():
    """Two chains have the same ops, but in one the CPU's ops part those of the delegate."""

    def chain(*ops):
        def body(x):
            for op in ops:
                x = op(x)
            return x

        return loaded(ir.to_tflite(ir.function(body, TINY)), "xnnpack")

    count = 50
    chains = chain(*[tfl.cos, tfl.sign] * count), chain(*[tfl.cos] * count, *[tfl.sign] * count)
    parted, whole = least_times(chains, milliseconds=100)
    return (parted - whole) / (count - 1)


def non_negative_fit(amounts, times):
    """Least squares by coordinate descent, weighted anew so that errors count as ratios."""
    rates, scale = np.zeros(amounts.shape[1]), times + RESOLUTION
    for _ in range(4):
        rows, wanted = amounts / scale[:, None], times / scale
        gram, moments = (rows.T @ rows).tolist(), (rows.T @ wanted).tolist()
        found = rates.tolist()
        for _ in range(300):
            for i, row in enumerate(gram):
                error = moments[i] - sum(map(float.__mul__, row, found))
                found[i] = max(0.0, found[i] + error / row[i])
        rates = np.array(found)
        scale = np.sqrt((times + RESOLUTION) * (amounts @ rates + RESOLUTION))
    return rates


def fit(samples):
    """The rates, and by what factor each estimate is off."""
    units = list(dict.fromkeys(unit for work, _ in samples for unit in work if work[unit]))
    amounts = np.array([[work.get(unit, 0) for unit in units] for work, _ in samples], float)
    times = np.array([time for _, time in samples], float)
    rates = non_negative_fit(amounts, times)
    ratios = (amounts @ rates + RESOLUTION) / (times + RESOLUTION)
    table = {unit: float(f"{rate:.3g}") for unit, rate in zip(units, rates, strict=True) if rate}
    return table, np.maximum(ratios, 1 / ratios).tolist()


def measure(count, times):
    """The amounts and times for each runtime and kernel. It times what `times` lacks."""
    tiny = ir.to_tflite(ir.function(tfl.abs, TINY))
    baselines = {target: loaded(tiny, target.name) for target in (LITERT, XNNPACK)}
    samples = defaultdict(list)
    for (operator, type), (_, weight) in CASES.items():
        for number in range(round(count * weight)):
            (module, op), model = draw(operator, type, number), None
            for target, baseline in baselines.items():
                if not target.runs(op):
                    continue
                if (key := f"{target.name} {operator} {type} {number}") not in times:
                    model = model or ir.to_tflite(module)
                    times[key] = added_time(model, baseline, target.name)
                sample = workload_of(op).amounts, times[key]
                samples[target.name, f"{operator} {type}"].append(sample)
    return samples


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--samples", type=int, default=32, help="for a kernel of usual weight")
    parser.add_argument("--keep", type=Path, help="a file of raw times, to reuse and to add to")
    flags = parser.parse_args()
    times = json.loads(flags.keep.read_text()) if flags.keep and flags.keep.exists() else {}
    try:
        samples = measure(flags.samples, times)
    finally:
        if flags.keep:
            flags.keep.write_text(json.dumps(times))

    rows, errors = defaultdict(list), defaultdict(list)
    for (runtime, kernel), each in sorted(samples.items()):
        rates, factors = fit(each)
        rows[runtime].append(f'    "{kernel}": {json.dumps(rates)}')
        errors[runtime] += factors
        if median(factors) > 1.3:
            print(f"{runtime} {kernel}: off by a factor of {median(factors):.2f} in the median")
    for runtime, factors in errors.items():
        middle, high = np.percentile(factors, [50, 90])
        print(f"{runtime}: {len(factors)} ops, off by {middle:.2f}, and a tenth by over {high:.2f}")
    parts = [f'  "hand_over": {hand_over_time():.0f}']
    parts += [f'  "{runtime}": {{\n' + ",\n".join(each) + "\n  }" for runtime, each in rows.items()]
    text = "{\n" + ",\n".join(parts) + "\n}\n"
    files("edgeir.dialects.tfl.targets").joinpath("timings.json").write_text(text)


if __name__ == "__main__":
    main()
