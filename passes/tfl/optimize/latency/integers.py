"""Integer products that XNNPACK refuses, summed in floats to the very same result."""

from itertools import product
from math import frexp, prod

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.tfl.kernels.encoding import scaling_by
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.dialects.tfl.targets.conditions import quantization_of
from edgeir.dialects.tfl.targets.kernel import is_among, is_static
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.views import has_one_scale

_EXACT = 2**24
"""A float holds every integer up to this, so sums below it do not depend on their order."""
_SCALES = 2.0**-40, 2.0**40
_NUDGES = sorted((step / 1024 for step in range(-8, 9)), key=abs)


def _steps(x: SSAValue, scale: float) -> SSAValue:
    """The stored numbers less the zero point, as floats."""
    return tfl.round(tfl.mul(tfl.dequantize(x), 1 / scale))


def _float_rescaling(multiplier: float, zero_point: int) -> tuple[float, float] | None:
    """Floats a and b with which round((sum + a * sign(sum)) * b) is LiteRT's result for every sum.

    LiteRT rounds twice, which moves a sum away from zero by up to 1. Both functions only ever rise,
    so they are equal if they are so around each step of the result.
    """
    if not 256 / _EXACT < multiplier < 0.5:
        return None
    steps = np.round((np.arange(-128, 127) - zero_point + 0.5) / multiplier)
    sums = (steps[:, None] + np.arange(-3, 4)).astype(np.float32).ravel()
    right = scaling_by(multiplier)(sums.astype(np.int64))
    nearest = np.float32(multiplier)
    factors = nearest + np.spacing(nearest) * np.array([0, -1, 1], np.float32)
    nudges = (0.5 / frexp(multiplier)[0] + np.array(_NUDGES)).astype(np.float32)
    for nudge, factor in product(nudges, factors):
        if np.array_equal(np.round((sums + nudge * np.sign(sums)) * factor), right):
            return float(nudge), float(factor)
    return None


@pattern
def sum_integers_as_floats(op: tfl.BatchMatMulOp) -> SSAValue:
    """int8 batch_matmul(x, y)  =>  quantize(f32 batch_matmul of their integers, rescaled)"""
    tensors = (op.x, op.y, op.output)
    require(all(is_among(element_of(each), "qi8") for each in tensors), "a tensor is not qi8")
    require(not XNNPACK.runs(op), "XNNPACK takes it as it is")
    require(not any(map(is_static, op.operands)), "an operand is constant")
    require(all(has_one_scale(element_of(each)) for each in tensors), "a tensor has several scales")
    (x_scale, x_zero), (y_scale, y_zero), (scale, zero) = filter(
        None, map(quantization_of, tensors)
    )
    low, high = _SCALES
    require(all(low < each < high for each in (x_scale, y_scale, scale)), "a scale is extreme")
    depth = static_dims(op.x)[-2 if op.option("adj_x") else -1]
    largest = prod(max(127 - each, each + 128) for each in (x_zero, y_zero))
    require(depth * largest <= _EXACT, "a sum may be too large for a float to hold")

    flags = {name: op.option(name) for name in ("adj_x", "adj_y")}
    sums = tfl.batch_matmul(_steps(op.x, x_scale), _steps(op.y, y_scale), **flags)
    sum_scale = float(np.float32(x_scale) * np.float32(y_scale))
    if rescaling := _float_rescaling(sum_scale / float(np.float32(scale)), zero):
        nudge, factor = rescaling
        nudged = tfl.add(sums, tfl.mul(tfl.relu_n1_to_1(sums), nudge))
        result = tfl.mul(tfl.round(tfl.mul(nudged, factor)), scale)
    else:  # Quantising 32-bit sums is slower, but takes the matmul's own multiplier and routine.
        result = tfl.cast(sums, result_type=quantized(i32, [sum_scale], [0]))
    return tfl.quantize(result, result_type=op.output.type)
