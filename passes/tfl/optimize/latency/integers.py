"""Integer products that XNNPACK refuses, summed in floats to the very same result."""

from math import prod

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.dialects.tfl.targets.conditions import quantization_of
from edgeir.dialects.tfl.targets.kernel import is_among, is_static
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.views import has_one_scale

_EXACT = 2**24
"""A float holds every integer up to this, so sums below it do not depend on their order."""
_SCALES = 2.0**-40, 2.0**40


def _steps(x: SSAValue, scale: float) -> SSAValue:
    """The stored numbers less the zero point, as floats."""
    return tfl.round(tfl.mul(tfl.dequantize(x), 1 / scale))


@pattern
def sum_integers_as_floats(op: tfl.BatchMatMulOp) -> SSAValue:
    """int8 batch_matmul(x, y)  =>  quantize(cast(f32 batch_matmul of their integers) to int32)"""
    tensors = (op.x, op.y, op.output)
    require(all(is_among(element_of(each), "qi8") for each in tensors), "a tensor is not qi8")
    require(not XNNPACK.runs(op), "XNNPACK takes it as it is")
    require(not any(map(is_static, op.operands)), "an operand is constant")
    require(all(has_one_scale(element_of(each)) for each in tensors), "a tensor has several scales")
    (x_scale, x_zero), (y_scale, y_zero), (scale, _) = filter(None, map(quantization_of, tensors))
    low, high = _SCALES
    require(all(low < each < high for each in (x_scale, y_scale, scale)), "a scale is extreme")
    depth = static_dims(op.x)[-2 if op.option("adj_x") else -1]
    largest = prod(max(127 - zero, zero + 128) for zero in (x_zero, y_zero))
    require(depth * largest <= _EXACT, "a sum may be too large for a float to hold")

    flags = {name: op.option(name) for name in ("adj_x", "adj_y")}
    sums = tfl.batch_matmul(_steps(op.x, x_scale), _steps(op.y, y_scale), **flags)
    # Both kernels rescale by this very multiplier, and with the same routine.
    accumulator = quantized(i32, [float(np.float32(x_scale) * np.float32(y_scale))], [0])
    return tfl.quantize(tfl.cast(sums, result_type=accumulator), result_type=op.output.type)
