"""The peak memory of a 2.5 GiB model in and out: python test/bench/large_model.py

It needs 5 GiB in the temporary folder. The exit status is 1 if the target is missed.
"""

import sys
import sysconfig
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from round_trip import measure

LAYERS, WIDTH = 10, 2**26
MOST_MEMORY = 1.3
"""In sizes of the model."""


def write_model(path):
    # Imported in a child: a process starts with the peak memory of the one that launched it.
    import numpy as np
    from xdsl.dialects.builtin import f32

    from edgeir.dialects import tfl
    from edgeir.dialects.core.shapes import tensor_type
    from edgeir.tools.files import save

    sys.path.insert(0, str(Path(__file__).parent.parent))
    from support.ir import function

    def chain(x):
        for layer in range(LAYERS):
            x = tfl.add(x, np.full(WIDTH, layer, np.float32))
        return x

    save(function(chain, tensor_type(f32, [WIDTH])), path)


def main():
    opt = Path(sysconfig.get_path("scripts"), "edgeir-opt")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "in.tflite")
        with ProcessPoolExecutor(1) as child:
            child.submit(write_model, model).result()
        _, seconds, memory = measure([opt, model, "-o", Path(folder, "out.tflite")])
        size = model.stat().st_size / 2**20
    print(f"{size:.0f} MiB take {seconds:.1f} s and {memory:.0f} MiB: {memory / size:.2f}x")
    return memory >= MOST_MEMORY * size


if __name__ == "__main__":
    sys.exit(main())
