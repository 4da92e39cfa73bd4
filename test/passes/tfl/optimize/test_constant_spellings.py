"""A pass does the same whether a constant is `tfl.pseudo_const` or `arith.constant`."""

import re
from pathlib import Path

import pytest
from xdsl.dialects import arith
from xdsl.dialects.builtin import DenseIntOrFPElementsAttr
from xdsl.rewriter import Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_attr
from edgeir.passes import run_pipeline
from support.ir import parse, to_text

HERE = Path(__file__).parent
EDITS = ("drop_quantize_pairs", "pack_float16", "unpack_float16")
FILES = [
    *(path for path in sorted(HERE.glob("*.mlir")) if "--load" not in path.read_text()),
    *sorted(HERE.parent.glob("circle/fuse_*.mlir")),
    *(HERE.parent / "editing" / f"{name}.mlir" for name in EDITS),
    HERE.parent / "to_ethosu" / "to_ethosu.mlir",
]


def respelled(module, spelling):
    """Both ops can hold the dense data of a type that is not quantised."""
    for op in list(module.walk()):
        if isinstance(op, tfl.ConstOp | arith.ConstantOp):
            value, (type,) = constant_attr(op.results[0]), op.result_types
            if isinstance(value, DenseIntOrFPElementsAttr) and value.type == type:
                same = {"attributes": op.attributes, "location": op.location}
                new = spelling.create(result_types=[type], properties={"value": value}, **same)
                Rewriter.replace_op(op, new)
    return module


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_both_spellings_give_the_same_program(path):
    text = path.read_text()
    pipeline = re.search(r"RUN: edgeir-opt %s .*-p '?([^' ]+)", text)[1]
    for chunk in text.split("// -----"):
        results, original = [], parse(chunk)
        for spelling in tfl.ConstOp, arith.ConstantOp:
            module = respelled(original.clone(), spelling)
            run_pipeline(module, pipeline, verify_each=False)
            results.append(to_text(respelled(module, tfl.ConstOp)))
        assert results[0] == results[1]
