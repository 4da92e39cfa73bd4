"""The cases of the lit tests for data movement, judged by LiteRT before and after."""

import re
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.passes import run_pipeline
from support import litert
from support.fuzzing import Hits
from support.ir import function, op_names, parse, to_tflite


def cases(*files):
    for file in files:
        (path,) = Path(__file__).parents[1].glob(f"*/{file}.mlir")
        for chunk in path.read_text().split("// -----"):
            if "tfl.concatenation" in chunk and "RELU" in chunk:  # LiteRT refuses the pair
                continue
            name = re.search(r"@(\w+)", chunk)[1]
            text = chunk.replace(f"@{name}", "@main")
            yield pytest.param(f"tfl-{file.replace('_', '-')}", text, id=f"{file}-{name}")


def inputs_for(module, limit):
    rng = np.random.default_rng(0)
    for argument in module.body.block.first_op.body.block.args:
        shape = [size or 2 for size in shape_of(argument)]
        yield rng.uniform(-limit, limit, shape).astype(dtype_of(element_of(argument)))


def outputs_before_and_after(name, text, limit, load=litert.load):
    module = parse(text)
    inputs = list(inputs_for(module, limit))
    before = litert.call(load(to_tflite(module)), *inputs)
    run_pipeline(module, name)
    return zip(before, litert.call(load(to_tflite(module)), *inputs), strict=True)


EXACT = ("simplify_reshapes", "simplify_slices", "fold_shapes", "simplify_arithmetic")


@pytest.mark.parametrize("load", [litert.load, litert.with_default_kernels])
@pytest.mark.parametrize(("name", "text"), list(cases(*EXACT, "unpack_float16")))
def test_results_keep_their_bits(name, text, load):
    for before, after in outputs_before_and_after(name, text, 40, load):
        np.testing.assert_array_equal(after, before, strict=True)


@pytest.mark.parametrize(("name", "text"), list(cases("drop_quantize_pairs")))
def test_dropped_rounding_moves_results_by_at_most_a_step(name, text):
    for before, after in outputs_before_and_after(name, text, 7):
        np.testing.assert_allclose(after, before, atol=0.25 if after.dtype.kind == "f" else 1)


def counted_rewrites(module, name):
    hits = Hits()
    run_pipeline(module, name, instrumentations=[hits])
    return hits.patterns.total()


def test_chain_of_concatenations_merges_in_one_rewrite():
    def body(x):
        return reduce(lambda y, _: tfl.concatenation([y, x], axis=0), range(50), x)

    module = function(body, tensor_type(f32, [1]))
    assert counted_rewrites(module, "tfl-merge-concatenations") == 1
    assert op_names(module) == ["concatenation"]


def test_shape_from_a_long_chain_is_left_alone():
    def body(x):
        sizes = tfl.shape(x)
        for _ in range(600):
            sizes = tfl.slice(tfl.concatenation([sizes, sizes], axis=0), [0], [2])
        return tfl.reshape(x, sizes)

    assert counted_rewrites(function(body, tensor_type(f32, [None, 3])), "tfl-fold-shapes") == 0
