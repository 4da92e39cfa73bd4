"""How the time of tfl-optimize grows on wide graphs: optimizer_growth.py [--width N] [GRAPH...]

Each graph has a tensor with many users, an op with many operands, or many functions. The figures
are the CPU time of the pipeline alone, for a width and for ten times that width.
"""

import argparse
import gc
import sys
from pathlib import Path
from time import process_time

from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.passes import run_pipeline

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.wide_graphs import GRAPHS

GROWTH, ALLOWED = 10, 12


def seconds(graph, width, pipeline):
    module = GRAPHS[graph](width)
    gc.collect()
    start = process_time()
    with collect_diagnostics():
        run_pipeline(module, pipeline)
    return process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=100)
    parser.add_argument("--pipeline", default="tfl-optimize")
    parser.add_argument("graphs", nargs="*", metavar="GRAPH", help=", ".join(GRAPHS))
    options = parser.parse_args()
    widths = options.width, options.width * GROWTH
    print(f"| | {widths[0]:,} | {widths[1]:,} | Time |\n|---|---|---|---|")
    gc.disable()  # It would add time in proportion to the heap.
    ratios = []
    for graph in options.graphs or GRAPHS:
        runs = (widths[0], widths[0], widths[1], widths[0])  # The first loads what is needed.
        _, before, large, after = (seconds(graph, width, options.pipeline) for width in runs)
        small = (before + after) / 2
        ratios.append(large / small)
        print(f"| {graph} | {small:.2f} s | {large:.2f} s | {ratios[-1]:.1f}x |", flush=True)
    return f"some grow more than {ALLOWED} times" if max(ratios) > ALLOWED else 0


if __name__ == "__main__":
    sys.exit(main())
