"""`-p tfl-optimize --verify-numerics` against another version: numerics.py OTHER_BIN MODEL...

OTHER_BIN is the folder that holds the other version's `edgeir-opt`. A folder of models stands for
those in it. Each figure is the least CPU time of the whole process, in runs that take turns.
"""

import argparse
import sys
import sysconfig
import tempfile
from pathlib import Path
from statistics import geometric_mean

from round_trip import measure


def least_seconds(folders, model, runs):
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["-p", "tfl-optimize", "--verify-numerics", "-o", Path(scratch, "out.tflite")]
        commands = [[Path(folder, "edgeir-opt"), model, *flags] for folder in folders]
        turns = [[measure(command)[1] for command in commands] for _ in range(runs)]
    return map(min, zip(*turns, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, metavar="OTHER_BIN")
    parser.add_argument("models", type=Path, nargs="+", metavar="MODEL")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    models = [
        m for p in options.models for m in (sorted(p.glob("*.tflite")) if p.is_dir() else [p])
    ]
    print("| Model | This version | The other | Ratio |\n|---|---|---|---|")
    ratios = []
    for model in models:
        ours, other = least_seconds(
            [sysconfig.get_path("scripts"), options.other], model, options.runs
        )
        ratios.append(ours / other)
        print(f"| {model.stem} | {ours:.2f} s | {other:.2f} s | {ratios[-1]:.2f} |", flush=True)
    print(f"| Geometric mean | | | {geometric_mean(ratios):.2f} |")
    slower = sum(ratio > 1 for ratio in ratios)
    return f"{slower} of {len(models)} models take longer" if slower else 0


if __name__ == "__main__":
    sys.exit(main())
