"""Pools, of floats and of integers. As in LiteRT, they act on the stored numbers."""

import math

from xdsl.dialects.builtin import i8, i16
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import element_of, is_float
from edgeir.passes import pattern, require
from edgeir.passes.tfl.to_tosa.build import activated, require_elements
from edgeir.passes.tfl.to_tosa.steps import finished, sign_offset, signed
from edgeir.passes.tfl.to_tosa.windows import fitted

_LARGEST_EXACT_WINDOW: dict[Attribute, int] = {i8: 1 << 21, i16: 1 << 14}
"""TOSA divides by a multiplier that is up to 2 ** -30 too large, which takes ties away from zero.
With more elements than this, it would also take a mean that is not quite a tie."""


@pattern
def lower_pool(op: tfl.AveragePool2DOp | tfl.MaxPool2DOp | tfl.L2Pool2DOp) -> SSAValue:
    """average_pool_2d, max_pool_2d, l2_pool_2d  =>  avg_pool2d, max_pool2d"""
    require_elements(op.output)
    x, sliding = fitted(op, op.window, signed(op.input))
    window = {"kernel": op.window, "pad": sliding["pad"], "stride": sliding["stride"]}
    if is_float(element := element_of(x)):
        if isinstance(op, tfl.L2Pool2DOp):
            mean_square = tosa.avg_pool2d(tosa.mul(x, x), **window)
            return activated(tosa.reciprocal(tosa.rsqrt(mean_square)), op)
        pool = tosa.max_pool2d if isinstance(op, tfl.MaxPool2DOp) else tosa.avg_pool2d
        return activated(pool(x, **window), op)
    is_known = element in _LARGEST_EXACT_WINDOW and not isinstance(op, tfl.L2Pool2DOp)
    require(is_known, f"TOSA has no such pool of {element}")
    if isinstance(op, tfl.MaxPool2DOp):
        return finished(tosa.max_pool2d(x, **window), op)
    limit = _LARGEST_EXACT_WINDOW[element]
    require(math.prod(op.window) <= limit, f"TOSA rounds a mean of over {limit} elements otherwise")
    zero = -sign_offset(op.input)
    return finished(tosa.avg_pool2d(x, zero, zero, **window), op)


PATTERNS = (lower_pool,)
