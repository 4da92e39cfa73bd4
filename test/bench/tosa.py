"""Lowering to TOSA, beside Arm's converter: python test/bench/tosa.py FOLDER... --peer PROGRAM

Each result is validated by mlir-opt and run on Arm's reference model. It is right if its integers
equal LiteRT's, and its floats are within 2e-4 of the largest. Arm's converter cannot fix sizes or
drop signatures, so it gets each model after edgeir has. Times are the CPU time of whole commands.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from statistics import median

import numpy as np

import edgeir
from edgeir.dialects.core import QuantizedType, element_of

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import litert, tosa_tools
from support.compare import assert_same, random_array

OUTCOMES = "right", "wrong", "invalid", "refused", "crashed"


def first_call(path):
    """Positive floats, and ones for wide integers, which are often indices."""
    interpreter, rng, inputs = litert.load(path.read_bytes()), np.random.default_rng(0), []
    for detail in interpreter.get_input_details():
        shape, dtype = detail["shape"], np.dtype(detail["dtype"])
        if dtype.kind == "f":
            inputs.append(np.asarray(rng.uniform(0.05, 1, shape), dtype))
        else:
            is_narrow = dtype.kind in "iub" and dtype.itemsize <= 2
            inputs.append(random_array(rng, shape, dtype) if is_narrow else np.ones(shape, dtype))
    return inputs, litert.call(interpreter, *inputs)


def on_litert(path):
    """None for a model that LiteRT refuses or aborts on."""
    with ProcessPoolExecutor(1) as child:
        try:
            return child.submit(first_call, path).result()
        except (BrokenProcessPool, RuntimeError, ValueError):
            return None


def timed(*command):
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    status = subprocess.run(command, capture_output=True).returncode
    return status, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def outcome(status, text, inputs, expected):
    if status:
        return "refused" if status == 1 else "crashed"
    try:
        module = edgeir.load(text)
        tosa_tools.validate(module)
    except (edgeir.DiagnosticError, tosa_tools.Refused):
        return "invalid"
    try:
        narrowed = (x.astype(np.int32) if x.dtype == np.int64 else x for x in inputs)
        for got, right in zip(tosa_tools.run(module, *narrowed), expected, strict=True):
            assert_same(got.astype(right.dtype), right, tolerance=2e-4)
    except (AssertionError, ValueError, tosa_tools.Refused):
        return "wrong"
    return "right"


def measure(path, peer, scratch):
    """For each converter, its outcome and its time."""
    if (call := on_litert(path)) is None:
        return None
    text, fixed = scratch / "tosa.mlir", scratch / "fixed.tflite"
    pipeline = "tosa{default-sizes entry-only}"
    status, seconds = timed("edgeir-opt", path, "-p", pipeline, "-o", text)
    rows = {"edgeir": (outcome(status, text, *call), seconds)}
    if peer:
        sizes = "tfl-keep-entry,tfl-set-default-sizes"
        is_fixed = not timed("edgeir-opt", path, "-p", sizes, "-o", fixed)[0]
        status, seconds = timed(peer, fixed if is_fixed else path, "--text", "-o", text)
        rows["Arm"] = outcome(status, text, *call), seconds
    return rows


def is_quantized(path):
    """Whether it computes on quantised tensors, and does not merely store its weights so."""
    results = (r for op in edgeir.load(path).walk() if op.operands for r in op.results)
    return any(isinstance(element_of(result), QuantizedType) for result in results)


def summarize(title, measured):
    print(f"\n{title}: {len(measured)} models")
    for converter in next(iter(measured), ()):
        counts = Counter(rows[converter][0] for rows in measured)
        both = [rows for rows in measured if all(each[0] == "right" for each in rows.values())]
        seconds = [rows[converter][1] for rows in both] or [np.nan]
        print(
            f"  {converter:<8}{', '.join(f'{counts[each]} {each}' for each in OUTCOMES)}; where all"
            f" are right, {median(seconds):.2f} s in the median and {max(seconds):.2f} s at most"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--peer", metavar="PROGRAM", help="tosa-converter-for-tflite")
    arguments, measured = parser.parse_args(), {}
    for path in sorted(path for folder in arguments.folders for path in folder.glob("*.tflite")):
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(path, arguments.peer, Path(scratch))
        columns = (f"{name} {what:<8}{time:5.2f} s" for name, (what, time) in (rows or {}).items())
        print(f"{path.stem:<40}{'   '.join(columns) or 'LiteRT does not run it'}", flush=True)
        if rows:
            measured[path] = rows
    summarize("All that LiteRT runs", list(measured.values()))
    summarize("Quantised", [rows for path, rows in measured.items() if is_quantized(path)])


if __name__ == "__main__":
    main()
