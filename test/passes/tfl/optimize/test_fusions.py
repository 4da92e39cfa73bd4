"""The cases of the fusions' lit tests, judged by LiteRT before and after."""

import math
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i16, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of, element_for
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.passes import run_pipeline
from support import litert
from support.ir import function, op_names, to_tflite
from support.lit_cases import rewritten_in

DYNAMIC_SIZE = 7


def rewritten(name):
    return rewritten_in(Path(__file__).with_name(f"{name}.mlir"))


def draw(rng, value):
    shape = [size or DYNAMIC_SIZE for size in shape_of(value)]
    return rng.normal(0, 4, shape).astype(dtype_of(element_of(value)))


@pytest.mark.parametrize("load", [litert.load, litert.with_default_kernels])
@pytest.mark.parametrize("name", ["windows", "affine", "matmuls", "functions"])
def test_litert_agrees(name, load, monkeypatch):
    monkeypatch.setattr(litert, "load", load)
    rng, cases = np.random.default_rng(0), list(rewritten(f"fuse_{name}"))
    assert cases
    for case, before, after in cases:
        inputs = [draw(rng, x) for x in before.body.block.first_op.args]
        (right,), (got,) = (litert.run(to_tflite(module), *inputs) for module in (before, after))
        np.testing.assert_allclose(got, right, 1e-5, 2e-5, err_msg=case, strict=True)


def test_gelu_is_the_formula_with_erf():
    ((_, _, after),) = rewritten("fuse_erf")
    x = np.linspace(-4, 4, 12, dtype=np.float32).reshape(4, 3)
    right = x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2
    np.testing.assert_allclose(litert.run(to_tflite(after), x)[0], right, atol=1e-6)


@pytest.mark.parametrize("size", [0, 1e-8, 1e-6])
def test_l2_norm_of_tiny_vectors(size):
    cases = [case for case in rewritten("fuse_functions") if case[0].startswith("l2_norm")]
    x = np.arange(12, dtype=np.float32).reshape(4, 3) * np.float32(size)
    assert cases
    for _, before, after in cases:
        (right,), (got,) = (litert.run(to_tflite(module), x) for module in (before, after))
        np.testing.assert_allclose(got, right, 1e-5)


def test_every_pad_of_small_windows():
    rng, fused = np.random.default_rng(0), 0
    for length, size, stride, before, after in np.ndindex(2, 4, 3, 3, 3):
        shape, weights = (1, length + 4, 1, 1), rng.integers(1, 9, (1, size + 1, 1, 1))

        def body(x, before=before, after=after, weights=weights, stride=stride):
            padded = tfl.pad(x, [[0, 0], [before, after], [0, 0], [0, 0]])
            filter = weights.astype(np.float32)
            return tfl.conv_2d(padded, filter, [0.0], padding="VALID", stride_h=stride + 1)

        module = function(body, tensor_type(f32, shape))
        run_pipeline(module, "tfl-fuse-windows")
        if op_names(module) == ["conv_2d"]:
            x = rng.integers(1, 9, shape).astype(np.float32)
            right = np.correlate(np.pad(x.ravel(), (before, after)), weights.ravel())
            (got,) = litert.run(to_tflite(module), x)
            assert got.ravel().tolist() == right[:: stride + 1].tolist()
            fused += 1
    assert fused > 50


U8 = element_for(np.dtype(np.uint8))
SCHEMES = {  # of the activations and of the weights
    "hybrid": (f32, quantized(i8, [0.02], [0])),
    "hybrid per channel": (f32, None),
    "int8 per channel": (quantized(i8, [0.1], [-7]), None),
    "uint8": (quantized(U8, [0.1], [90]), quantized(U8, [0.02], [3])),
    "int16": (quantized(i16, [0.1], [0]), None),
}


@pytest.mark.parametrize("load", [litert.load, litert.with_default_kernels])
@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("convolve", [tfl.conv_2d, tfl.depthwise_conv_2d], ids=["full", "depth"])
def test_pad_of_quantised_layers_gives_the_same_bits(convolve, scheme, load, monkeypatch):
    monkeypatch.setattr(litert, "load", load)
    rng, is_depthwise = np.random.default_rng(0), convolve is tfl.depthwise_conv_2d
    element, stored = SCHEMES[scheme]
    if stored is None or (is_depthwise and element == f32):
        stored = quantized(i8, [0.02] * 4, [0] * 4, 3 * is_depthwise)
    weights = rng.integers(0, 9, (1 if is_depthwise else 4, 3, 3, 4)).astype(dtype_of(stored))

    def body(x):
        bias = np.zeros(4, np.float32)
        if element != f32:
            wide = i64 if scheme == "int16" else i32
            scales = [element.scales[0] * scale for scale in stored.scales]
            axis = [0] if len(scales) > 1 else []
            bias = tfl.const([0] * 4, quantized(wide, scales, [0] * len(scales), *axis))
        x = tfl.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]], result_type=element)
        return convolve(x, tfl.const(weights, stored), bias, padding="VALID", result_type=element)

    module = function(body, tensor_type(element, (2, 5, 5, 4)))
    x = rng.uniform(20, 100, (2, 5, 5, 4)).astype(dtype_of(element))
    (right,) = litert.run(to_tflite(module), x)
    run_pipeline(module, "tfl-fuse-windows")
    assert "pad" not in op_names(module)
    np.testing.assert_array_equal(litert.run(to_tflite(module), x)[0], right, strict=True)
