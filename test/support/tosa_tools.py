"""Outside judges of TOSA programs: MLIR's validator, and Arm's reference model."""

import json
import re
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core import PrintOptions, dtype_of, element_of, shape_of, to_text
from support import mlir_opt

_PACKAGE = find_spec("tosa_tools")
PROGRAMS = Path(_PACKAGE.submodule_search_locations[0], "bin") if _PACKAGE else None
EXTENSIONS = "int16,int4,bf16,fp8e4m3,fp8e5m2,fft,variable,controlflow,doubleround,inexactround"

needs_reference_model = pytest.mark.skipif(PROGRAMS is None, reason="tosa-tools is not installed")


class Refused(Exception):
    """A judge finds the program invalid, or its result undefined."""


def _call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    if done.returncode:
        raise Refused((done.stderr + done.stdout)[:2000])
    return done.stdout


def validate(module, extensions=EXTENSIONS):
    """Raises `Refused` unless mlir-opt reads the printed module as TOSA 1.0 and nothing else.

    It has no level, since MLIR 22 takes the length of a padding for a rank.
    """
    target = f"specification_version=1.0 level=none profiles=pro_int,pro_fp extensions={extensions}"
    checks = f"--tosa-attach-target={target}", "--tosa-validate=strict-op-spec-alignment"
    generic = _call(mlir_opt.PROGRAM, *checks, "--mlir-print-op-generic", input=to_text(module))
    # The validator passes over the ops of other dialects, and without a level over dynamic sizes.
    names = set(re.findall(r'"(\w+\.\w+)"\(', generic))
    foreign = {name for name in names if not name.startswith("tosa.")}
    if foreign := foreign - {"builtin.module", "func.func", "func.return"}:
        raise Refused(f"it has ops of other dialects: {sorted(foreign)}")
    if re.search(r"tensor<[\dx]*[?*]", generic):
        raise Refused("it has dynamic sizes")


def run(module, *inputs):
    """What the reference model computes for the module's first function."""
    function = next(op for op in module.ops if isinstance(op, FuncOp))
    results = function.function_type.outputs.data
    text = to_text(module, PrintOptions(generic=True))
    text = text.replace(f"sym_name = {function.sym_name}", 'sym_name = "main"')
    ins, outs = range(len(inputs)), range(len(results))
    description = {
        "tosa_file": "program.tosa",
        "ifm_name": [f"TosaInput_{index}" for index in ins],
        "ifm_file": [f"in{index}.npy" for index in ins],
        "ofm_name": [f"TosaOutput_{index}" for index in outs],
        "ofm_file": [f"out{index}.npy" for index in outs],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "test.json").write_text(json.dumps(description))
        for file, array in zip(description["ifm_file"], inputs, strict=True):
            signless = array.view(f"i{array.itemsize}") if array.dtype.kind == "u" else array
            np.save(folder / file, np.array(signless, order="C"))
        _call(PROGRAMS / "tosa-translate", "--serialize", "-o", folder / "program.tosa", input=text)
        _call(PROGRAMS / "tosa_reference_model", "--test_desc", "./test.json", cwd=folder)
        arrays = [np.load(folder / file) for file in description["ofm_file"]]
    pairs = zip(arrays, results, strict=True)
    return [a.astype(dtype_of(element_of(type))).reshape(shape_of(type)) for a, type in pairs]


def reprinted(text):
    """The program in the custom form of Arm's tools, which are built on a later MLIR."""
    return _call(PROGRAMS / "tosa-opt", input=text)
