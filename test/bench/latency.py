"""Latency on XNNPACK after a pipeline, as a ratio: latency.py [-p PIPELINE] [FOLDER...]

It times each model in the folders, or else the blocks of wide_models.py. A model's first function
is called on one thread, in turns with its rewritten form, and the least CPU times are compared.
The mean is over the models that change.
"""

import argparse
import sys
from pathlib import Path
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench import wide_models
from bench.timing import least_times, loaded

from edgeir import load, run_pipeline
from support.ir import to_tflite


def partitions(interpreter):
    return sum(op["op_name"] == "DELEGATE" for op in interpreter._get_ops_details())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("-p", dest="pipeline", default="tfl-optimize{target=xnnpack}")
    parser.add_argument("--milliseconds", type=int, default=1000, help="of calls, for each model")
    args, ratios = parser.parse_args(), []
    paths = sorted(path for folder in args.folders for path in folder.glob("*.tflite"))
    models = ((path.stem, load(path)) for path in paths) if args.folders else wide_models.models()
    print("| Model | Before | Latency | Partitions | Size |\n|---|---|---|---|---|")
    for name, module in models:
        files = [to_tflite(module)]
        run_pipeline(module, args.pipeline)
        files.append(to_tflite(module))
        if files[0] == files[1]:
            print(f"| {name} | It does not change | | | |")
            continue
        try:
            interpreters = [loaded(files[0], "xnnpack")]
            interpreters[0].invoke()
        except (RuntimeError, ValueError):
            print(f"| {name} | LiteRT cannot run it | | | |")
            continue
        interpreters.append(loaded(files[1], "xnnpack"))
        before, after = least_times(interpreters, args.milliseconds)
        ratios.append(after / before)
        parts = " to ".join(str(partitions(each)) for each in interpreters)
        size = len(files[1]) / len(files[0])
        print(f"| {name} | {before / 1e6:.2f} ms | {ratios[-1]:.2f} | {parts} | {size:.2f} |")
    print(f"| Geometric mean | | {geometric_mean(ratios):.2f} | | |")


if __name__ == "__main__":
    main()
