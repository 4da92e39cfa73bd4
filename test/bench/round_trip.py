"""Whole-process .tflite to .tflite, beside litert-converter: round_trip.py PEER_PYTHON [MODEL...]

PEER_PYTHON is the interpreter of an environment with litert-converter, which pins an old xDSL.
A synthetic model of 134 MB is always measured too.
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter

RUNS = 9
PEER = """
import sys
from litert_converter.tools import model_utils
module, context = model_utils.read_flatbuffer(sys.argv[1])
with context:
    model_utils.write_flatbuffer(module, sys.argv[2])
"""


def write_large_model(path):
    """32 fully connected layers of 1024 by 1024 floats."""
    # Imported in a child: a process starts with the peak memory of the one that launched it.
    import numpy as np
    from xdsl.dialects.builtin import f32

    from edgeir.dialects import tfl
    from edgeir.dialects.core.shapes import tensor_type
    from edgeir.tools.files import save

    sys.path.insert(0, str(Path(__file__).parent.parent))
    from support.ir import function

    def layers(x):
        rng = np.random.default_rng(0)
        for _ in range(32):
            x = tfl.fully_connected(x, rng.standard_normal((1024, 1024), np.float32))
        return x

    save(function(layers, tensor_type(f32, [1, 1024])), path)


def measure(command, stdout=None, stderr=subprocess.DEVNULL):
    """Wall seconds, CPU seconds and peak MiB."""
    start = perf_counter()
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(command, env=environment, stdout=stdout, stderr=stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def in_turns(commands, runs):
    """The medians of `measure` for each command. They take turns, to meet the same noise."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [
        [statistics.median(figures) for figures in zip(*each, strict=True)]
        for each in zip(*rounds, strict=True)
    ]


def summary(ratios):
    return f"{statistics.geometric_mean(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main(peer_python, *models):
    opt = Path(sysconfig.get_path("scripts"), "edgeir-opt")
    print("| Model | edgeir | litert-converter | Faster, wall | Faster, CPU | Memory |")
    print("|---|---|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        large, out = Path(folder, "synthetic.tflite"), Path(folder, "out.tflite")
        with ProcessPoolExecutor(1) as child:
            child.submit(write_large_model, large).result()
        for model in [*map(Path, models), large]:
            commands = [opt, model, "-o", out], [peer_python, "-c", PEER, model, out]
            in_turns(commands, 1)  # warms the caches
            ours, peers = in_turns(commands, RUNS)
            ratios.append([peers[index] / ours[index] for index in (0, 1)])
            cells = [f"{model.stem}, {model.stat().st_size / 1000:,.0f} KB"]
            cells += [f"{wall:.2f} s, {memory:.0f} MiB" for wall, _, memory in (ours, peers)]
            cells += [f"{ratio:.1f}x" for ratio in ratios[-1]]
            print(f"| {' | '.join(cells)} | {ours[2] / peers[2]:.2f}x |", flush=True)
    if models:
        wall, cpu = map(summary, zip(*ratios[:-1], strict=True))
        print(f"\nFaster on the given models, in geometric mean: wall {wall}, CPU {cpu}.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
