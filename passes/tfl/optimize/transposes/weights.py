"""Constant operands, which are transposed here and now rather than at run time."""

from dataclasses import replace

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, element_of, is_constant
from edgeir.passes import constant, rebuild, require
from edgeir.passes.analysis.duplicate_constants import has_duplicate
from edgeir.passes.tfl.optimize.transposes.costs import is_unpacked
from edgeir.passes.tfl.permutations import Perm, moves_data
from edgeir.passes.tfl.views import has_one_scale

_SMALL = 128
"""A second copy of so many bytes takes no more room in a file than a transpose does."""


def _stored(value: SSAValue) -> SSAValue:
    return value.owner.input if isinstance(value.owner, tfl.DequantizeOp) else value


def is_weight(value: SSAValue) -> bool:
    stored = _stored(value)
    return is_constant(stored) or isinstance(stored.owner, tfl.DensifyOp)


def needs_transposing(value: SSAValue, perm: Perm) -> bool:
    """Whether a weight that broadcasts to the rank of `perm` changes. Declines if it may not."""
    stored = _stored(value)
    array = constant(stored)
    shape = (1,) * (len(perm) - array.ndim) + array.shape
    if shape == tuple(shape[axis] for axis in perm) and not moves_data(shape, perm):
        return False
    require(is_unpacked(element := element_of(stored)), "a constant is packed")
    is_dequantized = all(isinstance(use.operation, tfl.DequantizeOp) for use in stored.uses)
    require(is_dequantized or has_one_scale(element), "an op reads a constant's several scales")
    is_shared = value.has_more_than_one_use() or stored.has_more_than_one_use()
    require(stored is value or not is_shared, "a second dequantize would be one more op")
    # A file stores equal bytes once.
    if array.nbytes > _SMALL and moves_data(shape, perm):
        require(not is_shared and not has_duplicate(stored), "a constant would be stored twice")
    return True


def transposed_weight(value: SSAValue, perm: Perm) -> SSAValue:
    stored = _stored(value)
    old = constant(stored)
    new = old.reshape((1,) * (len(perm) - old.ndim) + old.shape).transpose(perm)
    element = element_of(stored)
    if isinstance(element, AffineQuantizedType) and element.axis is not None:
        axis = perm.index(element.axis + len(perm) - old.ndim)
        element = type(element)(replace(element.data, axis=axis))
    else:
        while new.ndim > old.ndim and len(new) == 1:
            new = new[0]
    result = tfl.const(new, element)
    if isinstance(value.owner, tfl.DequantizeOp):
        result = rebuild(value.owner, operands=[result], result_type=element_of(value))
    return result
