"""The scales of an input and its weights are multiplied as doubles."""

import numpy as np
import pytest

from edgeir.dialects import tfl
from support.layers import TELLING_SCALES
from support.tensors import Tensor, affine, assert_op_matches_litert

INPUT, WEIGHTS, RESULT = TELLING_SCALES
SIDE = 255


def depthwise_conv_2d(x, weights, bias, **properties):
    x, weights = tfl.reshape(x, [1, SIDE, 2 * SIDE, 1]), tfl.reshape(weights, [1, 1, 2, 1])
    return tfl.depthwise_conv_2d(
        x, weights, bias, padding="VALID", stride_w=2, depth_multiplier=1, **properties
    )


LAYERS = {
    "conv_2d": lambda *operands, **properties: tfl.conv_2d(
        *operands, padding="VALID", **properties
    ),
    "depthwise_conv_2d": depthwise_conv_2d,
    "transpose_conv": lambda x, weights, bias, **properties: tfl.transpose_conv(
        [1, SIDE, SIDE, 1], weights, x, bias, padding="VALID", **properties
    ),
    "fully_connected": lambda x, weights, bias, **properties: tfl.fully_connected(
        x, tfl.reshape(weights, [1, 2]), bias, **properties
    ),
    "batch_matmul": lambda x, weights, _, **properties: tfl.batch_matmul(
        x, tfl.reshape(weights, [2, 1]), **properties
    ),
}
CASES = [
    *((name, dtype, dtype) for name in LAYERS for dtype in ("uint8", "int8")),
    *((name, "int16", "int8") for name in LAYERS),
    ("fully_connected", "int16", "int16"),
    ("batch_matmul", "int16", "int16"),
]
CASES.remove(("batch_matmul", "uint8", "uint8"))


@pytest.mark.parametrize(("name", "dtype", "weights_dtype"), CASES)
def test_every_sum_is_rescaled_as_in_litert(name, dtype, weights_dtype):
    zero, is_wide = 128 * (dtype == "uint8"), dtype == "int16"
    pairs = np.stack(np.indices([1, SIDE, SIDE])[1:], -1) - SIDE // 2
    x = Tensor(affine(dtype, INPUT, zero), (pairs * (100 if is_wide else 1) + zero).astype(dtype))

    def layer(x):
        element = affine(weights_dtype, WEIGHTS, zero)
        weights = tfl.const(np.array([[[[127 + zero, 1 + zero]]]], weights_dtype), element)
        bias = tfl.const([0], affine("int64" if is_wide else "int32", INPUT * WEIGHTS))
        return LAYERS[name](x, weights, bias, result_type=affine(dtype, RESULT, zero))

    assert_op_matches_litert(layer, x)
