"""Functions of quantised numbers: exact forms, then close ones in integers, and floats last."""

import math

import numpy as np
from xdsl.dialects.builtin import f32, i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, dtype_of
from edgeir.dialects.core.quant import full_range
from edgeir.dialects.tfl.kernels.softmax import result_encoding
from edgeir.passes import constant, pattern, rebuild, require
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.rewrite.matching import only_if
from edgeir.passes.rewrite.replacement import Rounded
from edgeir.passes.tfl.legalize.builders import indices, stored, zeros
from edgeir.passes.tfl.legalize.floats import Clamp
from edgeir.passes.tfl.legalize.scales import added, affine, factor, rescaled

_GELU_SLOPE = 1.702
"""x * logistic(1.702 * x) is within 0.021 of either form of GELU."""

Curve = tfl.GeluOp | tfl.HardSwishOp | tfl.LeakyReluOp | tfl.EluOp | tfl.LogisticOp | tfl.TanhOp


def _types(op: tfl.PReluOp | Curve) -> tuple[AffineQuantizedType, AffineQuantizedType]:
    source, target = affine(op.input), affine(op.output)
    require(source.storage_type == target.storage_type, "its result is stored as another type")
    return source, target


def _lowest(element: AffineQuantizedType) -> int:
    """The lowest stored number, if that may be a zero point."""
    only_if(element.storage_type.bitwidth == 8, "it has more than 8 bits")
    return full_range(element.storage_type)[0]


@pattern
def quantized_prelu_to_relu(op: tfl.PReluOp | tfl.LeakyReluOp) -> SSAValue:
    """prelu(x, alpha), leaky_relu(x)  =>  relu(x) + alpha * minimum(x, 0)

    Both terms have the result's scale and one of them is zero, so nothing is rounded twice.
    """
    source, target = _types(op)
    alpha = op.alpha if isinstance(op, tfl.PReluOp) else factor(op.option("alpha"), source)
    slopes = affine(alpha)
    if slopes.storage_type != source.storage_type:  # LiteRT's 16-bit prelu has an 8-bit alpha
        require(source.storage_type == i16, "alpha is stored as another type")
        steps = constant(alpha).astype(np.int16) - slopes.zero_points[0]
        alpha = stored(steps, rescaled(source, slopes.scales[0]))
    leak = tfl.mul(tfl.minimum(op.input, zeros(source)), alpha, result_type=target)
    return added(tfl.relu(op.input, result_type=target), leak, target)


@pattern
def quantized_relu_to_mul(op: tfl.ReluOp) -> SSAValue:
    """relu(x)  =>  x * 1, with a fused RELU"""
    one, target = factor(1, affine(op.input)), affine(op.output)
    return tfl.mul(op.input, one, fused_activation_function="RELU", result_type=target)


@pattern
def quantized_clamp_to_extrema(op: Clamp) -> SSAValue:
    """relu(x), relu6(x), ...  =>  minimum(maximum(x, low), high), less a bound outside the range"""
    element = affine(op.input)
    require(element == affine(op.output), "it also rescales")
    lowest, highest = full_range(element.storage_type)
    ((low, high),) = folded(op, np.array([lowest, highest], dtype_of(element)))
    x = tfl.maximum(op.input, stored(low, element)) if low > lowest else op.input
    return tfl.minimum(x, stored(high, element)) if high < highest else x


@pattern
def curve_to_table(op: Curve) -> SSAValue:
    """f(x)  =>  gather(f of every stored number, x)"""
    source, target = _types(op)
    low, high = full_range(source.storage_type)
    (table,) = folded(op, np.arange(low, high + 1).astype(dtype_of(source)))
    positions = tfl.cast(op.input, result_type=i32)
    positions = tfl.add(positions, indices(-low)) if low else positions
    return tfl.gather(stored(table, target), positions)


@pattern
def quantized_hard_swish_to_mul(op: tfl.HardSwishOp) -> Rounded:
    """hard_swish(x)  =>  x * (relu6(x + 3) / 6), with a gate of 8 bits"""
    source, target = _types(op)
    # The range of this type is the clamp.
    raised = added(op.input, factor(3, source), rescaled(source, 6 / 255, _lowest(source)))
    fraction = rescaled(source, 1 / 255, _lowest(source))
    gate = tfl.mul(raised, factor(1 / 6, source), result_type=fraction)
    return Rounded(tfl.mul(op.input, gate, result_type=target), 2 + 0.006 / target.scales[0])


@pattern
def quantized_gelu_to_logistic(op: tfl.GeluOp) -> Rounded:
    """gelu(x)  =>  x * logistic(1.702 * x)"""
    source, target = _types(op)
    fraction = rescaled(source, 1 / 256, _lowest(source))
    wider = rescaled(source, source.scales[0] * _GELU_SLOPE, source.zero_points[0])
    steeper = tfl.mul(op.input, factor(_GELU_SLOPE, source), result_type=wider)
    gate = tfl.logistic(steeper, result_type=fraction)
    largest = max(abs(q - source.zero_points[0]) for q in full_range(source.storage_type))
    error = 0.021 + largest * source.scales[0] / 256
    return Rounded(tfl.mul(op.input, gate, result_type=target), 1 + error / target.scales[0])


@pattern
def quantized_squared_difference_to_mul(op: tfl.SquaredDifferenceOp) -> Rounded:
    """squared_difference(x, y)  =>  d * d, where d = x - y reaches as far as the result shows"""
    source, _, target = map(affine, (op.lhs, op.rhs, op.output))
    require(source.storage_type == target.storage_type, "its result is stored as another type")
    steps = _lowest(target) + 255 - target.zero_points[0]
    reach = math.sqrt(max(steps, 1) * target.scales[0])
    difference = tfl.sub(op.lhs, op.rhs, result_type=rescaled(source, reach / 127))
    return Rounded(tfl.mul(difference, difference, result_type=target), 3)


@pattern
def through_floats(
    op: Curve | tfl.PReluOp | tfl.SoftmaxOp | tfl.LogSoftmaxOp | tfl.SquaredDifferenceOp,
) -> Rounded:
    """f(x)  =>  quantize(f(dequantize(x))), of which `f` is then replaced"""
    *_, target = map(affine, (*op.operands, op.output))
    if isinstance(op, tfl.SoftmaxOp | tfl.LogSoftmaxOp):
        actual = result_encoding(op)
        require(
            math.isclose(actual.scale, target.scales[0], rel_tol=1e-3)
            and actual.zero_point == target.zero_points[0],
            "LiteRT quantises its result in another way than its type says",
        )
    reals = [tfl.dequantize(operand, result_type=f32) for operand in op.operands]
    result = tfl.quantize(rebuild(op, operands=reals, result_type=f32), result_type=target)
    # LiteRT's 16-bit kernels interpolate in short tables, which makes them the less exact side.
    return Rounded(result, 1 if target.storage_type.bitwidth == 8 else 256)


EXACT = (quantized_prelu_to_relu, quantized_relu_to_mul, quantized_clamp_to_extrema, curve_to_table)
APPROXIMATE = (
    quantized_hard_swish_to_mul,
    quantized_gelu_to_logistic,
    quantized_squared_difference_to_mul,
)
