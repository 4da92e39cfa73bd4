"""Times the interpreter against LiteRT's reference kernels and its default ones.

    python test/bench/interpreter.py FOLDER

All three run in this process with one thread, in turns. A time is the least CPU time of a call,
without loading. Only models of ten million multiply-adds or more are listed.
"""

import argparse
import os
import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from time import process_time

# BLAS reads these as NumPy loads it.
for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[variable] = "1"

import numpy as np  # noqa: E402
from ai_edge_litert.interpreter import Interpreter, OpResolverType  # noqa: E402
from xdsl.dialects.func import FuncOp  # noqa: E402

from edgeir.dialects.core.diagnostics import DiagnosticError  # noqa: E402
from edgeir.dialects.core.evaluation import Evaluator  # noqa: E402
from edgeir.dialects.tfl.flatbuffer import import_model  # noqa: E402
from edgeir.passes.analysis.work import multiply_adds  # noqa: E402

LEAST_MULTIPLY_ADDS = 10_000_000


def load(path, kernels):
    interpreter = Interpreter(str(path), experimental_op_resolver_type=kernels, num_threads=1)
    interpreter.allocate_tensors()
    return interpreter


def random_input(rng, shape, dtype):
    if np.dtype(dtype).kind == "f":
        return rng.uniform(0.05, 1, shape).astype(dtype)
    if np.dtype(dtype).itemsize > 2:  # often indices
        return np.ones(shape, dtype)
    return rng.integers(0, 256, shape).astype(dtype)


def invoke(interpreter, details, inputs):
    for detail, value in zip(details, inputs, strict=True):
        interpreter.set_tensor(detail["index"], value)
    interpreter.invoke()


def seconds(call):
    start = process_time()
    call()
    return process_time() - start


def measure(path, module, rounds):
    """The seconds that a call takes: ours, with the reference kernels, with the default ones."""
    peers = [load(path, kernels) for kernels in (OpResolverType.BUILTIN_REF, OpResolverType.AUTO)]
    details, rng = peers[0].get_input_details(), np.random.default_rng(0)
    inputs = [random_input(rng, detail["shape"], detail["dtype"]) for detail in details]
    function = next(op for op in module.ops if isinstance(op, FuncOp))
    calls = [partial(Evaluator().run, function, *inputs)]
    calls += [partial(invoke, peer, details, inputs) for peer in peers]
    return np.min([[seconds(call) for call in calls] for _ in range(rounds)], axis=0)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="a folder of .tflite files")
    parser.add_argument("--rounds", type=int, default=5, help="calls of each (default: 5)")
    arguments = parser.parse_args()

    times = ["edgeir (ms)", "Reference (ms)", "Default (ms)"]
    print_row("Model", "Million multiply-adds", *times, "Reference / edgeir", "Default / edgeir")
    print_row("---", *["--:"] * 6)
    ratios = []
    for path in sorted(arguments.folder.glob("*.tflite")):
        try:
            module = import_model(path.read_bytes(), path.name)
            if (work := sum(multiply_adds(op) or 0 for op in module.walk())) < LEAST_MULTIPLY_ADDS:
                continue
            taken = measure(path, module, arguments.rounds)
        except (DiagnosticError, RuntimeError, ValueError) as fault:
            print(f"skipped {path.name}: {fault}", file=sys.stderr)
            continue
        ratios.append(taken[1:] / taken[0])
        cells = [f"{1000 * time:.2f}" for time in taken] + [f"{ratio:.2f}" for ratio in ratios[-1]]
        print_row(path.stem, f"{work / 1e6:.0f}", *cells)
    if not ratios:
        sys.exit(f"{arguments.folder} has no model to time")
    means = (f"**{geometric_mean(column):.2f}**" for column in np.transpose(ratios))
    print_row("**Geometric mean**", *[""] * 4, *means)


if __name__ == "__main__":
    main()
