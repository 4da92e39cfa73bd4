"""Most of a short run goes on start-up, so a run loads only what it uses."""

import json
import subprocess
import sys
from fnmatch import fnmatchcase

import pytest

from support.round_trip import negation

SCRIPT = """
import json, sys
from edgeir.tools.opt import main

assert main(sys.argv[1:]) == 0
modules = list(sys.modules)

from edgeir.dialects.tfl import TFL

# Asking for a definition would make it, but a defined class has a `verify_` of xDSL's.
defined = [op.name for op in TFL.operations if op.verify_.__module__.startswith("xdsl.")]
print(json.dumps([modules, defined]))
"""
NEVER = [
    *("rich", "jinja2", "hashlib", "tomllib", "ml_dtypes", "numpy.random", "importlib.metadata"),
    *("circle_schema", "ai_edge_litert.interpreter", "xdsl.interpreter", "xdsl.transforms.*"),
    *(f"edgeir.dialects.{name}" for name in ("ethosu", "loco", "relax", "tosa", "tfl.kernels")),
    *("edgeir.passes.numerics", "edgeir.passes.tfl.legalize.conversion", "*.for_xnnpack"),
]
TEXT = ["edgeir.dialects.core.text.parser", "edgeir.dialects.core.text.printer"]
PASSES = ["edgeir.passes.common", "edgeir.passes.rewrite", "edgeir.passes.tfl"]
MODEL = "edgeir.dialects.tfl.flatbuffer"
RUNS = {
    "model": ("in.tflite -o out.tflite", MODEL, [*TEXT, *PASSES, "*.targets.gpu"]),
    "text": ("in.mlir -o out.mlir", TEXT[0], [MODEL, *PASSES, "*.targets", "ai_edge_litert"]),
    "optimize": ("in.tflite -p tfl-optimize -o out.tflite", "*.optimize.fuse_affine", TEXT),
}


@pytest.mark.parametrize("run", RUNS)
def test_a_run_loads_only_what_it_uses(run, tmp_path):
    arguments, used, unused = RUNS[run]
    (tmp_path / "in.tflite").write_bytes(negation().model.pack())
    (tmp_path / "in.mlir").write_text("""func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
        %y = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        return %y : tensor<2xf32>
    }""")
    command = [sys.executable, "-c", SCRIPT, *arguments.split()]
    modules, defined = json.loads(subprocess.check_output(command, cwd=tmp_path))

    def matching(*patterns):
        return [name for name in modules if any(fnmatchcase(name, each) for each in patterns)]

    assert matching(used)
    assert matching(*NEVER, *unused) == []
    assert "tfl.neg" in defined
    assert len(defined) < 30
