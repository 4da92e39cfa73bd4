"""How time and memory grow with ten times the ops: scaling.py [--ops N] [ROW...]

Each figure is for the whole `edgeir-opt` process: its CPU time and its peak memory. The small
program runs before and after the large one, as a machine's speed drifts.
"""

import argparse
import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean

from round_trip import measure

GROWTH, ALLOWED = 10, 12
ETHOSU = "tfl-to-ethosu,ethosu-optimize-layout,ethosu-expand-dma,ethosu-partition"
RELAX = "relax-infer-struct-info,relax-dedupe-struct-info,canonicalize,relax-convert-layout"
EDITS = "tfl-set-batch{size=4},tfl-legalize{avoid=softmax},tfl-schedule-for-memory"
ROWS = {
    # name: network, input format, pipeline, output format
    "tflite": ("float_tfl", "tflite", "", "tflite"),
    "circle": ("float_tfl", "circle", "", "circle"),
    "tfl-optimize": ("float_tfl", "tflite", "tfl-optimize", "tflite"),
    "edits": ("float_tfl", "tflite", EDITS, "tflite"),
    "exo": ("loco_network", "mlir", "exo", "circle"),
    "relax": ("relax_network", "mlir", RELAX, "mlir"),
    "relax-to-tfl": ("relax_network", "mlir", "relax-to-tfl", "tflite"),
    "ethosu": ("quantized_tfl", "tflite", ETHOSU, "mlir"),
}


def write(network, ops, path):
    # Imported in a child: a process starts with the peak memory of the one that launched it.
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from edgeir.tools.files import save
    from support import long_networks

    save(getattr(long_networks, network)(ops), path)


def figures(row, ops, folder):
    network, source, pipeline, target = ROWS[row]
    if not (path := folder / f"{network}-{ops}.{source}").exists():
        with ProcessPoolExecutor(1) as child:
            child.submit(write, network, ops, path).result()
    opt = Path(sysconfig.get_path("scripts"), "edgeir-opt")
    _, seconds, memory = measure([opt, path, "-p", pipeline, "-o", folder / f"out.{target}"])
    return seconds, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=20_000)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    options = parser.parse_args()
    sizes = options.ops, options.ops * GROWTH
    print(f"| | {sizes[0]:,} ops | {sizes[1]:,} ops | Time | Memory |\n|---|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for row in options.rows or ROWS:
            before, large, after = (figures(row, ops, Path(folder)) for ops in (*sizes, sizes[0]))
            small = [fmean(pair) for pair in zip(before, after, strict=True)]
            ratios += [more / less for less, more in zip(small, large, strict=True)]
            cells = [f"{seconds:.1f} s, {memory:,.0f} MiB" for seconds, memory in (small, large)]
            cells += [f"{ratio:.1f}x" for ratio in ratios[-2:]]
            print(f"| {row} | {' | '.join(cells)} |", flush=True)
    return f"some grow more than {ALLOWED} times" if max(ratios) > ALLOWED else 0


if __name__ == "__main__":
    sys.exit(main())
