"""Whole-process flatbuffers in and out, of many ops and of many bytes: large_models.py [ops|bytes]

It needs 5 GiB in the temporary folder. The exit status is 1 if a target is missed.
"""

import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from round_trip import measure

OPT = Path(sysconfig.get_path("scripts"), "edgeir-opt")
FORMATS = ("tflite", "circle")
OP_COUNTS = (20_000, 200_000)
MOST_GROWTH = 12
MOST_MEMORY = 1.3
"""In sizes of the model."""


def write_model(stem, layers, width, formats):
    """A chain of layers, each of which adds a constant of its own and is followed by three ops."""
    # Imported in a child: a process starts with the peak memory of the one that launched it.
    import gc

    import numpy as np
    from xdsl.dialects.builtin import f32

    from edgeir.dialects import tfl
    from edgeir.dialects.core.shapes import tensor_type
    from edgeir.tools.files import save

    sys.path.insert(0, str(Path(__file__).parent.parent))
    from support.ir import function

    def chain(x):
        for layer in range(layers):
            total = tfl.add(x, np.full(width, layer, np.float32))
            x = tfl.mul(tfl.logistic(tfl.neg(total)), total)
        return x

    gc.disable()
    module = function(chain, tensor_type(f32, [width]))
    for format in formats:
        save(module, f"{stem}.{format}")


def in_and_out(layers, width, formats):
    """For each format: the size in MiB, CPU seconds and peak MiB."""
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as child:
            child.submit(write_model, Path(folder, "in"), layers, width, formats).result()
        for format in formats:
            model, out = Path(folder, f"in.{format}"), Path(folder, f"out.{format}")
            yield model.stat().st_size / 2**20, *measure([OPT, model, "-o", out])[1:]


def many_ops():
    few, many = (list(in_and_out(count // 4, 4, FORMATS)) for count in OP_COUNTS)
    print("| Format | {:,} ops | {:,} ops | Time | Memory |".format(*OP_COUNTS))
    print("|---|---|---|---|---|")
    ratios = []
    for format, *runs in zip(FORMATS, few, many, strict=True):
        ratios += [runs[1][index] / runs[0][index] for index in (1, 2)]
        cells = [f"{seconds:.1f} s, {memory:.0f} MiB" for _, seconds, memory in runs]
        print(f"| .{format} | {' | '.join(cells)} | {ratios[-2]:.1f}x | {ratios[-1]:.1f}x |")
    return max(ratios) <= MOST_GROWTH


def many_bytes():
    ((size, seconds, memory),) = in_and_out(10, 2**26, FORMATS[:1])
    print(f"{size:.0f} MiB take {seconds:.1f} s and {memory:.0f} MiB: {memory / size:.2f}x")
    return memory < MOST_MEMORY * size


if __name__ == "__main__":
    parts = {"ops": many_ops, "bytes": many_bytes}
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
