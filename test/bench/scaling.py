"""How time and memory grow with ten times the ops: scaling.py [--ops N] [ROW...]

Each row runs `edgeir-opt` in a process of its own, first on a tiny program. That takes the
start-up, which would hide the growth. The figures are the CPU time of each later run, and how far
it raises the process's peak memory. The small program runs before and after the large one, as a
machine's speed drifts. A row that narrowly misses is measured again, and its least times count.

The rows `wide/*` run only when they are named. Each gives tfl-optimize a graph that is wide just
where a few of its patterns look: at a tensor with many users, or an op with many operands.
"""

import argparse
import gc
import io
import os
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from fnmatch import fnmatch
from multiprocessing import get_context
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).parent.parent))

GROWTH, ALLOWED = 10, 12
TINY, ATTEMPTS = 20, 3
SPARE_MIB = 2
"""What the start-up and the tiny program have freed. A run uses that before the peak rises."""

OPTIMIZE, VERIFIED = ["-p", "tfl-optimize"], ["-p", "tfl-optimize", "--verify-numerics"]
XNNPACK = ["-p", "tfl-optimize{target=xnnpack}"]
IO_TYPE = ["-p", "tfl-set-io-type{input=int8 input-scale=0.1 output=int8 output-scale=0.1}"]
EDITS = ["-p", "tfl-set-batch{size=4},tfl-legalize{avoid=softmax},tfl-schedule-for-memory"]
RENAMES = ["-p", "tfl-shorten-names,tfl-reorder{keys=key1},tfl-extract{signature=key1}"]
DEDUPE = ["-p", "relax-dedupe-struct-info"]
RELAX = ["-p", "relax-infer-struct-info,relax-dedupe-struct-info,canonicalize,relax-convert-layout"]
ETHOSU = ["-p", "tfl-to-ethosu,ethosu-optimize-layout,ethosu-expand-dma,ethosu-partition"]
NESTED = ["-p", "func.func(canonicalize,tfl-fuse-biases,tfl-fuse-activations,cse)"]
ROWS = {
    # name: network, input format, arguments, output format
    "tflite": ("float_tfl", "tflite", [], "tflite"),
    "circle": ("float_tfl", "circle", [], "circle"),
    "tfl-optimize": ("float_tfl", "tflite", OPTIMIZE, "tflite"),
    "verify-numerics": ("float_tfl", "tflite", VERIFIED, "tflite"),
    "edits": ("float_tfl", "tflite", EDITS, "tflite"),
    "exo": ("loco_network", "mlir", ["-p", "exo"], "circle"),
    "relax": ("relax_network", "mlir", RELAX, "mlir"),
    "relax-to-tfl": ("relax_network", "mlir", ["-p", "relax-to-tfl"], "tflite"),
    "ethosu": ("quantized_tfl", "tflite", ETHOSU, "mlir"),
    "tosa": ("float_tfl", "tflite", ["-p", "tosa"], "mlir"),
    "fan-out/tfl-optimize": ("fan_out", "tflite", OPTIMIZE, "tflite"),
    "fan-out/tfl-set-io-type": ("fan_out", "tflite", IO_TYPE, "tflite"),
    "fan-in/verify-numerics": ("fan_in", "tflite", VERIFIED, "tflite"),
    "fan-in/tfl-set-io-type": ("fan_in", "tflite", IO_TYPE, "tflite"),
    "fan-in/edits": ("fan_in", "tflite", EDITS, "tflite"),
    "tree/verify-numerics": ("tree", "tflite", VERIFIED, "tflite"),
    "tree/edits": ("tree", "tflite", EDITS, "tflite"),
    "signatures/verify-numerics": ("signatures", "tflite", VERIFIED, "tflite"),
    "signatures/tfl-set-io-type": ("signatures", "tflite", [*IO_TYPE, *VERIFIED[2:]], "tflite"),
    "signatures/edits": ("signatures", "tflite", EDITS, "tflite"),
    "signatures/tfl-extract": ("signatures", "tflite", RENAMES, "tflite"),
    "signatures/func.func": ("signatures", "tflite", NESTED, "tflite"),
    "signatures/func.func-verified": ("signatures", "tflite", [*NESTED, *VERIFIED[2:]], "tflite"),
    "callees/tflite": ("callees", "mlir", [], "tflite"),
    "callees/inline": ("callees", "mlir", ["-p", "inline,symbol-dce"], "mlir"),
    "callees/edits": ("callees", "mlir", EDITS, "mlir"),
    "composites/tfl-optimize": ("composites", "tflite", XNNPACK, "tflite"),
    "casts/relax": ("relax_casts", "mlir", DEDUPE, "mlir"),
    "functions/relax": ("relax_functions", "mlir", RELAX, "mlir"),
}


def in_child(work, *arguments):
    # A process starts with the peak memory of its parent, which therefore imports nothing large.
    with ProcessPoolExecutor(1, get_context("spawn")) as child:
        return child.submit(work, *arguments).result()


def wide_rows():
    from support.wide_networks import WIDE_GRAPHS

    return {f"wide/{graph}": (graph, "mlir", OPTIMIZE, "mlir") for graph in WIDE_GRAPHS}


def write(network, paths):
    from edgeir.tools.files import save
    from support import long_networks, wide_networks

    for ops, path in paths.items():
        if network in wide_networks.WIDE_GRAPHS:
            save(wide_networks.WIDE_GRAPHS[network](ops // 2), path)
        else:
            save((vars(long_networks) | vars(wide_networks))[network](ops), path)


def measure(tiny, small, large, arguments):
    """The seconds and the MiB for the small program, and for the large one."""
    from edgeir.tools.command import _ALLOCATIONS_PER_COLLECTION
    from edgeir.tools.opt import main

    def run(path):
        gc.collect()
        start = process_time()
        with redirect_stderr(io.StringIO()) as messages:
            if main([str(path), *arguments]):
                sys.exit(messages.getvalue())
        return process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    _, start = run(tiny)
    before, more, after = map(run, (small, large, small))
    less = (before[0] + after[0]) / 2, before[1]
    return [(seconds, peak - start + SPARE_MIB) for seconds, peak in (less, more)]


def figures(row, ops, folder):
    """The figures for both sizes, and the ratios of time and of memory."""
    network, source, arguments, target = row
    paths = {size: folder / f"{network}-{size}.{source}" for size in (TINY, ops, ops * GROWTH)}
    if not paths[TINY].exists():
        in_child(write, network, paths)
    arguments, attempts = [*arguments, "-o", str(folder / f"out.{target}")], []
    while len(attempts) < ATTEMPTS:
        attempts.append(in_child(measure, *paths.values(), arguments))
        small, large = (min(runs) for runs in zip(*attempts, strict=True))
        ratios = [more / less for less, more in zip(small, large, strict=True)]
        if not ALLOWED < max(ratios) < 2 * ALLOWED:  # Noise does not explain more than that.
            break
    return small, large, ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=200, help="the size of the small programs")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"'wide/*', {', '.join(ROWS)}")
    options = parser.parse_args()
    if options.ops <= TINY:
        parser.error(f"--ops must be over {TINY}")
    known = ROWS | in_child(wide_rows) if options.rows else ROWS
    if not (rows := [row for row in known if any(fnmatch(row, p) for p in options.rows or "*")]):
        parser.error("there is no such row")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"| | {options.ops:,} ops | {options.ops * GROWTH:,} ops | Time | Memory |")
    print("|---|---|---|---|---|")
    misses = []
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            *sizes, ratios = figures(known[row], options.ops, Path(folder))
            cells = [f"{seconds:.2f} s, {memory:,.0f} MiB" for seconds, memory in sizes]
            cells += [f"{ratio:.1f}x" for ratio in ratios]
            print(f"| {row} | {' | '.join(cells)} |", flush=True)
            misses += [row] * (max(ratios) > ALLOWED)
    return f"these grow more than {ALLOWED} times: {', '.join(misses)}" if misses else 0


if __name__ == "__main__":
    sys.exit(main())
