"""Dense layers and matrix products, of floats and of quantised numbers."""

import math

import numpy as np
from xdsl.dialects.builtin import i16
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import element_of
from edgeir.dialects.tfl.kernels.matmul import batch_sum, dense_sum, gives_raw_sums
from edgeir.dialects.tfl.kernels.weighted_sum import Rescaling
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import broadcast, cast, const, reshaped, transposed
from edgeir.passes.tfl.to_tosa.convolutions import convolved
from edgeir.passes.tfl.to_tosa.fixed_point import INT32_MAX
from edgeir.passes.tfl.to_tosa.steps import declining_unsupported
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element
from edgeir.passes.tfl.to_tosa.weighted_sums import Factors, layer_of, weighted_sum


def dense(factors: Factors) -> SSAValue:
    """Rows times the transposed weights, as Nx1x1xC."""
    units, depth = static_dims(factors.weights)
    x, weights = reshaped(factors.input, [-1, 1, 1, depth]), factors.weights
    pixels = factors._replace(input=x, weights=reshaped(weights, [units, 1, 1, depth]))
    return convolved(tosa.conv2d, pixels)


@pattern
def lower_fully_connected(op: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected  =>  a conv2d of 1x1"""
    is_plain = op.option("weights_format") == "DEFAULT" and op.workspace is None
    require(is_plain, "its weights are shuffled")
    require(not op.option("quant_spec"), "it has a 'quant_spec'")
    layer = layer_of(op, op.input, op.filter, 0)
    result = weighted_sum(layer, op.bias, dense, lambda: dense_sum(layer))
    return reshaped(result, static_dims(op.output))


def _matrices(x: SSAValue, *, adjoint: bool) -> SSAValue:
    *batch, rows, columns = range(len(static_dims(x)))
    return transposed(x, [*batch, columns, rows]) if adjoint else x


def _matmul(op: tfl.BatchMatMulOp, x: SSAValue, y: SSAValue, *zeros: int) -> SSAValue:
    x, y = _matrices(x, adjoint=op.option("adj_x")), _matrices(y, adjoint=op.option("adj_y"))
    if element_of(x) != element_of(y):
        require(not any(zeros), "TOSA has zero points only for 8 bits")
        x, y = cast(x, i16), cast(y, i16)
    *batch, rows, columns = static_dims(op.results[0])
    *y_batch, depth, _ = static_dims(y)
    if math.prod(y_batch) == 1:
        return tosa.matmul(reshaped(x, [1, -1, depth]), reshaped(y, [1, depth, columns]), *zeros)
    x = reshaped(broadcast(x, [*batch, rows, depth]), [-1, rows, depth])
    y = reshaped(broadcast(y, [*batch, depth, columns]), [-1, depth, columns])
    return tosa.matmul(x, y, *zeros)


@pattern
def lower_batch_matmul(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul  =>  matmul, with the batches broadcast and merged"""
    layer = layer_of(op, op.x, op.y, -2 if op.option("adj_y") else -1)
    result = op.results[0]
    shape, depth = static_dims(result), static_dims(op.y)[-1 if op.option("adj_y") else -2]
    if gives_raw_sums(op):
        require(depth * np.iinfo(np.int8).min ** 2 <= INT32_MAX, "its sums could overflow 32 bits")
        return reshaped(_matmul(op, converted(op.x), converted(op.y)), shape)
    if not layer.is_float:
        with declining_unsupported():
            how = batch_sum(layer)
        if how.rescaling is Rescaling.ZERO:
            return broadcast(const([how.output_zero], converted_element(result)), shape)

    def product(factors: Factors) -> SSAValue:
        return _matmul(op, factors.input, factors.weights, factors.input_zero, factors.weight_zero)

    return reshaped(weighted_sum(layer, None, product, lambda: how, depth=depth), shape)


PATTERNS = (lower_fully_connected, lower_batch_matmul)
