"""tfl-optimize in process, beside another version of edgeir: pipeline.py OTHER_PYTHON FOLDER [RUNS]

OTHER_PYTHON is the interpreter of an environment with the other version, such as the last release.
Times are CPU seconds of `run_pipeline` alone, with the verifier on, and the least of RUNS (3).
The two versions take turns, so that both meet the same noise.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

WORKER = """
import gc, sys, time
from edgeir.passes import run_pipeline
from edgeir.tools.files import load
for line in sys.stdin:
    module = load(line.rstrip("\\n"))
    gc.collect()
    start = time.process_time()
    run_pipeline(module, "tfl-optimize")
    print(time.process_time() - start, flush=True)
"""


def start_worker(python):
    return subprocess.Popen(
        [python, "-P", "-c", WORKER],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )


def seconds(worker, model):
    print(model, file=worker.stdin, flush=True)
    return float(worker.stdout.readline() or sys.exit(f"{worker.args[0]} failed on {model}"))


def main(other_python, folder, runs="3"):
    models = sorted(Path(folder).glob("*.tflite")) or sys.exit(f"{folder} has no .tflite file")
    print("| Model | This version, s | The other, s | Times faster |\n|---|---|---|---|")
    ratios = []
    with start_worker(sys.executable) as this, start_worker(other_python) as other:
        for worker in (this, other):  # imports the passes
            seconds(worker, models[0])
        for model in models:
            turns = [(seconds(this, model), seconds(other, model)) for _ in range(int(runs))]
            ours, theirs = map(min, zip(*turns, strict=True))
            ratios.append(theirs / ours)
            print(f"| {model.stem} | {ours:.2f} | {theirs:.2f} | {ratios[-1]:.2f} |", flush=True)
    print(f"\nThe geometric mean is {geometric_mean(ratios):.2f}, and the least {min(ratios):.2f}.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
