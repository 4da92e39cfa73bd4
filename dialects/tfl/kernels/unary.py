"""Kernels for arithmetic on the elements of one tensor."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import floats
from edgeir.dialects.core.kernels.fixed_point import multiply_by_quantized_multiplier
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import tabulated
from edgeir.dialects.core.kernels.transcendental import inverse_sqrt
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import (
    REALS,
    Encoding,
    on_floats,
    on_reals,
    on_steps,
    require_plain,
    scaling_by,
)

_OF_REALS: dict[type, Unary] = {
    tfl.AbsOp: np.abs,
    tfl.NegOp: np.negative,
    tfl.SignOp: np.sign,
    tfl.SquareOp: np.square,
}
_OF_FLOATS: dict[type, Unary] = {
    tfl.CeilOp: np.ceil,
    tfl.FloorOp: np.floor,
    tfl.RoundOp: np.rint,
    tfl.SinOp: floats.rounded_once(np.sin),
    tfl.CosOp: floats.rounded_once(np.cos),
}
_RSQRT_POINT = 20


@kernel
def of_reals(op: tfl.AbsOp | tfl.NegOp | tfl.SignOp | tfl.SquareOp) -> Execute:
    if is_quantized(op.input) and isinstance(op, tfl.AbsOp):
        source, target = Encoding.of(op.input), Encoding.of(op.output)
        rescale = scaling_by(source.scale / target.scale)
        return on_steps(lambda steps: rescale(np.abs(steps)), source, target)
    if is_quantized(op.input) and isinstance(op, tfl.NegOp):
        return np.negative  # LiteRT negates the stored values, whatever their scales
    require_plain(op, REALS)
    return _OF_REALS[type(op)]


@kernel
def of_floats(op: tfl.CeilOp | tfl.FloorOp | tfl.RoundOp | tfl.SinOp | tfl.CosOp) -> Execute:
    return on_floats(op, _OF_FLOATS[type(op)])


@kernel
def exp(op: tfl.ExpOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, floats.exp)
    return on_reals(floats.exp, Encoding.of(op.input), Encoding.of(op.output))


@kernel
def log(op: tfl.LogOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, floats.log)
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    lowest = target.reals(np.array(np.iinfo(target.dtype).min))
    return on_reals(lambda x: np.where(x > 0, floats.log(x), lowest), source, target)


@kernel
def sqrt(op: tfl.SqrtOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, np.sqrt)
    source, target = Encoding.of(op.input), Encoding.of(op.output)

    def root(x: Array) -> Array:
        return target.store(np.trunc(np.sqrt(source.reals(x)) / target.scale))

    return _refusing_negatives(tabulated(root, source.dtype), source)


@kernel
def rsqrt(op: tfl.RsqrtOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, lambda x: 1 / np.sqrt(x))
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    highest = np.array(np.iinfo(target.dtype).max)
    if source.bits == 16:
        limit = target.reals(highest)
        execute = on_reals(lambda x: np.where(x > 0, 1 / np.sqrt(x), limit), source, target)
        return _refusing_negatives(execute, source)
    rescale = scaling_by(2.0**-_RSQRT_POINT / (source.scale**0.5 * target.scale))

    def inverse_root(steps: Array) -> Array:
        multiplier, shift = inverse_sqrt(steps)
        inverse = multiply_by_quantized_multiplier(1, multiplier, shift + _RSQRT_POINT)
        return np.where(steps > 0, rescale(inverse), target.steps(highest))

    return _refusing_negatives(on_steps(inverse_root, source, target), source)


def _refusing_negatives(root: Unary, source: Encoding) -> Unary:
    def execute(x: Array) -> Array:
        if (x < source.zero_point).any():
            raise ValueError("a negative number has no quantised square root")
        return root(x)

    return execute
