"""Averages that are spelled as a sum and a factor, as converters from PyTorch write them."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.shapes import element_of, product
from edgeir.passes.tfl.shapes.resize.before_and_after import Change
from edgeir.passes.tfl.shapes.size_edits import Edit

_ROUNDING = 0.004
"""What 8 bits or float16 may have done to a factor."""


def averaging_edit(op: tfl.MulOp | tfl.DivOp, change: Change) -> Edit:
    """sum(x) * (1 / n) and sum(x) / n stay averages."""
    is_division = isinstance(op, tfl.DivOp)
    for index in (1,) if is_division else (1, 0):
        factor, power = op.operands[index], 1 if is_division else -1
        old, new = _terms(op.operands[1 - index], change)
        if not old or old in (1, new) or not _is_everywhere(factor, old**power):
            continue
        array = constant_array(factor)
        if new and array is not None and element_of(factor) == f32:
            return Edit(arrays={index: np.full_like(array, new**power)})
        change.doubts[op] = f"still divides by {old}, though its sum has another number of terms"
    return Edit()


def _terms(value: SSAValue, change: Change) -> tuple[int | None, int | None]:
    """If this is a sum, how many numbers it added up and how many it adds up now."""
    source = value.owner.input.owner if isinstance(value.owner, tfl.ReshapeOp) else value.owner
    if not isinstance(source, tfl.SumOp):
        return None, None
    axes = change.old.view(source).reduced_axes
    old, new = (facts[source.input].shape for facts in (change.old, change.new))
    if axes is None or old is None or new is None:
        return None, None
    return product(old[axis] for axis in axes), product(new[axis] for axis in axes)


def _is_everywhere(value: SSAValue, number: float) -> bool:
    stored = value.owner.input if isinstance(value.owner, tfl.DequantizeOp) else value
    if (array := constant_array(stored)) is None:
        return False
    return np.allclose(to_real(array, element_of(stored)), number, rtol=_ROUNDING, atol=0)
