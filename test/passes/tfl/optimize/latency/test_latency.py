"""The rewrites that aim at latency, judged by LiteRT before and after."""

from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, element_of, shape_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from edgeir.passes.tfl.optimize.latency import integers
from edgeir.passes.tfl.optimize.latency.rearrangement import Cut, Repetition, positions, trace
from support import litert
from support.ir import function, op_names, parse, to_tflite
from support.lit_cases import rewritten_in

FASTEST = "tfl-optimize{target=xnnpack}"
HERE = Path(__file__).parent
pytestmark = litert.needs_current_kernels


def draw(rng, value):
    dtype = dtype_of(element_of(value))
    if dtype.kind == "f":
        return rng.normal(0, 2, shape_of(value)).astype(dtype)
    low, high = (0, 2) if dtype.kind == "b" else (-128, 128)
    return rng.integers(low, high, shape_of(value)).astype(dtype)


def assert_same_results(before, after, arguments, case=""):
    rng = np.random.default_rng(0)
    inputs = [draw(rng, x) for x in arguments]
    for load in (litert.load, litert.with_default_kernels):
        expected, results = (litert.call(load(model), *inputs) for model in (before, after))
        for got, right in zip(results, expected, strict=True):
            error = 1e-5 * abs(right).max() if right.dtype.kind == "f" else 0
            np.testing.assert_allclose(got, right, 0, error, err_msg=case, strict=True)


def optimized(module, pipeline=FASTEST):
    """The ops that are left, once the results have been shown to be the same."""
    before = to_tflite(module)
    run_pipeline(module, pipeline)
    assert_same_results(before, to_tflite(module), module.body.block.first_op.args)
    return op_names(module)


def floats(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


@pytest.mark.parametrize("path", sorted(HERE.glob("*.mlir")), ids=lambda path: path.stem)
def test_litert_agrees(path):
    cases = list(rewritten_in(path))
    assert cases
    for case, before, after in cases:
        arguments = before.body.block.first_op.args
        assert_same_results(to_tflite(before), to_tflite(after), arguments, case)


def test_inlined_composites():
    module = parse((HERE.parent / "inline_composites.mlir").read_text())
    optimized(module)
    assert [each.sym_name.data for each in module.ops] == ["main", "sign"]


@pytest.mark.parametrize("padding", ["SAME", "VALID"])
@pytest.mark.parametrize(("height", "width", "stride"), [(2, 2, 2), (6, 4, 2), (3, 6, 3)])
def test_transposed_convolutions(height, width, stride, padding):
    sides = [n * stride + (k - stride) * (padding == "VALID") for n, k in ((4, height), (5, width))]
    steps = {"padding": padding, "stride_h": stride, "stride_w": stride}
    filter = floats(3, height, width, 2)
    module = function(
        lambda x: tfl.transpose_conv([2, *sides, 3], filter, x, floats(3), **steps),
        tensor_type(f32, (2, 4, 5, 2)),
    )
    assert "transpose_conv" not in optimized(module, "tfl-reduce-latency")


@pytest.mark.parametrize("rescaling", ["relu_n1_to_1", "cast"])
@pytest.mark.parametrize("seed", range(4))
def test_integer_products_are_exact(seed, rescaling, monkeypatch):
    if rescaling == "cast":
        monkeypatch.setattr(integers, "_NUDGES", [])
    rng = np.random.default_rng(seed)
    x, y, z = (
        quantized(i8, [np.float32(rng.uniform(0.5, 2) * scale)], [int(rng.integers(1, 30))])
        for scale in (0.02, 0.03, 0.3)
    )
    module = function(
        lambda a, b: tfl.batch_matmul(a, b, adj_x=seed % 2 == 1, adj_y=seed > 1, result_type=z),
        *(tensor_type(element, (3, 64, 64)) for element in (x, y)),
    )
    assert rescaling in optimized(module, "tfl-reduce-latency")


def test_loops_read_what_numpy_reads():
    rng, whole = np.random.default_rng(0), 0
    for _ in range(60):
        arrays = {}

        def body(x, arrays=arrays):
            arrays[x] = array = np.arange(48).reshape(4, 12)
            for step in rng.integers(0, 4, 5):
                axis = int(rng.integers(array.ndim))
                if step == 0:
                    first = rng.choice([n for n in range(1, 7) if array.size % n == 0])
                    array = array.reshape(first, -1, 2 - array.size // first % 2)
                    x = tfl.reshape(x, list(array.shape))
                elif step == 1:
                    perm = rng.permutation(array.ndim).tolist()
                    x, array = tfl.transpose(x, perm), array.transpose(perm)
                elif step == 2:
                    times = [1 + (each == axis) for each in range(array.ndim)]
                    x, array = tfl.tile(x, times), np.tile(array, times)
                elif array.shape[axis] % 2 == 0:
                    x, array = tfl.split(axis, x, num_splits=2)[1], np.split(array, 2, axis)[1]
                arrays[x] = array
            return x

        function(body, tensor_type(f32, (4, 12)))
        first, *_, last = arrays
        found = trace(last, tfl.TransposeOp | Cut | Repetition)
        read = arrays[found.source].ravel()[found.offset + positions(found.loops)]
        np.testing.assert_array_equal(read, arrays[last].ravel())
        whole += found.source is first
    assert whole > 30


@pytest.mark.parametrize(("other_weights", "is_rewritten"), [(1, False), (100_000, True)])
def test_the_file_grows_by_5_percent_at_most(other_weights, is_rewritten):
    def body(x, y):
        doubled = tfl.resize_nearest_neighbor(tfl.relu(x), [32, 32])
        image = tfl.conv_2d(doubled, floats(16, 3, 3, 16), floats(16), padding="SAME")
        return image, tfl.add(y, floats(other_weights))

    module = function(body, tensor_type(f32, (1, 16, 16, 16)), tensor_type(f32, (other_weights,)))
    size = len(to_tflite(module))
    assert ("depth_to_space" in optimized(module)) == is_rewritten
    assert len(to_tflite(module)) <= 1.05 * size


def test_only_xnnpack_gets_more_operators():
    def body(x):
        steps = {"padding": "SAME", "stride_h": 2, "stride_w": 2}
        return tfl.transpose_conv([1, 8, 8, 32], floats(32, 4, 4, 32), x, floats(32), **steps)

    image = tensor_type(f32, (1, 4, 4, 32))
    assert optimized(function(body, image), "tfl-optimize") == ["transpose_conv"]
    assert optimized(function(body, image)) == ["pad", "conv_2d", "depth_to_space", "slice"]
