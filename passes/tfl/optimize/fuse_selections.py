"""Activation functions that are spelled as a selection by the sign of x."""

from typing import Any

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import either, match, pattern, require
from edgeir.passes.tfl.broadcast_constants import broadcast_constant
from edgeir.passes.tfl.optimize.fuse_functions import rectifier
from edgeir.passes.tfl.optimize.signed_zeros import require_unseen_zero_sign


def _select(condition: Any, x: Any, y: Any) -> Any:
    return either(tfl.select(condition, x, y), tfl.select_v2(condition, x, y))


def _by_sign(x: Any, positive: Any, negative: Any) -> Any:
    """The two choices have to agree at zero."""
    above = either(tfl.greater(x, 0), tfl.greater_equal(x, 0), tfl.less(0, x))
    below = either(tfl.less(x, 0), tfl.less_equal(x, 0))
    return either(_select(above, positive, negative), _select(below, negative, positive))


def _elu(x: Any) -> Any:
    power = tfl.exp(either(x, tfl.minimum(x, 0), _by_sign(x, 0, x)))
    return _by_sign(x, x, either(tfl.sub(power, 1), tfl.add(power, -1)))


@pattern
def fuse_elu(op: tfl.SelectOp | tfl.SelectV2Op) -> SSAValue:
    """select(x > 0, x, exp(x) - 1)  =>  elu(x); also where exp only gets min(x, 0)"""
    require(element_of(op.output) == f32, "the result is not f32")
    m = match(op, _elu)
    require_unseen_zero_sign(op.output)
    return tfl.elu(m.x)


@pattern
def fuse_selected_rectifier(op: tfl.SelectOp | tfl.SelectV2Op) -> SSAValue:
    """select(x > 0, x, a * x)  =>  leaky_relu or prelu, and select(x > 0, x, 0)  =>  relu(x)"""
    require(element_of(op.output) == f32, "the result is not f32")
    m = match(op, lambda x, slope: _by_sign(x, x, either(0, tfl.mul(x, slope))))
    require_unseen_zero_sign(op.output)
    if m.slope is None:
        return tfl.relu(m.x)
    slope = broadcast_constant(m.slope, m.x)
    require(slope.size, "the slope is empty")
    return rectifier(m.x, slope, [m.slope])


PATTERNS = (fuse_elu, fuse_selected_rectifier)
