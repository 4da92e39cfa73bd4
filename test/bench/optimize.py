"""tfl-optimize beside litert-converter's optimiser, model by model: optimize.py PEER_PYTHON FOLDER

PEER_PYTHON is the interpreter of an environment with litert-converter. Each cell of operators,
size and latency reads "original / edgeir / peer". Latency is the quickest of many calls on LiteRT's
default kernels with one thread. The processes take turns, and their times are medians.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import Model
from round_trip import in_turns, summary

RUNS = 3
SECONDS_OF_CALLS, LEAST_CALLS = 0.2, 5
PEER = """
import sys
from litert_converter.tools import model_utils
module, context = model_utils.read_flatbuffer(sys.argv[1])
with context:
    model_utils.passes.MlirPass("builtin.module(func.func(tfl-optimize),canonicalize,cse)")(module)
    model_utils.write_flatbuffer(module, sys.argv[2])
"""


def succeeds(command):
    return not subprocess.run(command, capture_output=True).returncode


def process_seconds(commands):
    """Wall and CPU seconds for each command; None if it fails. A first run warms the caches."""
    working = [command for command in commands if succeeds(command)]
    figures = iter(in_turns(working, RUNS))
    return [next(figures)[:2] if command in working else None for command in commands]


def operator_count(path):
    model = Model.GetRootAs(path.read_bytes())
    return sum(model.Subgraphs(i).OperatorsLength() for i in range(model.SubgraphsLength()))


def prepared(path):
    """A model that has been called once, or None if LiteRT cannot run it."""
    rng = np.random.default_rng(0)
    try:
        interpreter = Interpreter(str(path), num_threads=1)
        interpreter.allocate_tensors()
        for detail in interpreter.get_input_details():
            # Integers become zero, which is a valid index.
            values = rng.random(detail["shape"]).astype(detail["dtype"])
            interpreter.set_tensor(detail["index"], values)
        interpreter.invoke()
    except (RuntimeError, ValueError):
        return None
    return interpreter


def quickest_calls(paths):
    """Seconds for each model. They take turns, so that all meet the same noise."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    models = {path: model for path in paths if path and (model := prepared(path))}
    times, rounds, end = {path: [] for path in models}, 0, perf_counter() + SECONDS_OF_CALLS
    while models and (rounds < LEAST_CALLS or perf_counter() < end):
        rounds += 1
        for path, model in models.items():
            start = perf_counter()
            model.invoke()
            times[path].append(perf_counter() - start)
    return [min(times[path]) if path in times else None for path in paths]


def latencies(paths):
    with ProcessPoolExecutor(1) as child:  # LiteRT may abort
        try:
            return child.submit(quickest_calls, paths).result()
        except (BrokenProcessPool, RuntimeError):
            return [None] * len(paths)


def cell(figures, format, unit=1):
    return " / ".join("-" if f is None else f"{f / unit:{format}}" for f in figures)


def mean_ratio(rows, numerator, denominator):
    pairs = [(row[numerator], row[denominator]) for row in rows]
    ratios = [a / b for a, b in pairs if a and b]
    return geometric_mean(ratios) if ratios else None


def totals(rows):
    """A model on which an optimiser fails counts as unchanged."""
    return [sum(row[0] if row[i] is None else row[i] for row in rows) for i in range(3)]


def main(peer_python, folder):
    opt = Path(sysconfig.get_path("scripts"), "edgeir-opt")
    print("| Model | Operators | KB | Latency, µs | Latency, edgeir to original | Process, s |")
    print("|---|---|---|---|---|---|")
    operators, sizes, calls, speeds = [], [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        ours, peers = Path(scratch, "ours.tflite"), Path(scratch, "peers.tflite")
        for model in sorted(Path(folder).glob("*.tflite")):
            commands = (
                [opt, model, "-p", "tfl-optimize{target=litert}", "-o", ours],
                [peer_python, "-c", PEER, model, peers],
            )
            seconds = process_seconds(commands)
            if all(seconds):
                speeds.append([peer / own for own, peer in zip(*seconds, strict=True)])
            paths = [model, seconds[0] and ours, seconds[1] and peers]
            operators.append([path and operator_count(path) for path in paths])
            sizes.append([path and path.stat().st_size for path in paths])
            calls.append(latencies(paths))
            cells = [model.stem, cell(operators[-1], ".0f"), cell(sizes[-1], ",.1f", 1000)]
            cells += [cell(calls[-1], ",.1f", 1e-6), cell([mean_ratio(calls[-1:], 1, 0)], ".2f")]
            cells.append(cell([each and each[0] for each in seconds], ".2f"))
            print(f"| {' | '.join(cells)} |", flush=True)
    print(f"| All | {cell(totals(operators), '.0f')} | {cell(totals(sizes), ',.0f', 1000)} | | | |")
    latency = cell([mean_ratio(calls, 1, 0), mean_ratio(calls, 2, 0)], ".3f")
    print(f"\nGeometric means. Latency to the original's, edgeir / peer: {latency}.")
    if speeds:
        wall, cpu = map(summary, zip(*speeds, strict=True))
        print(f"The peer's process takes this many times as long: wall {wall}, CPU {cpu}.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
