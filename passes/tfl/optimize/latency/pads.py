"""A pad that XNNPACK leaves to the CPU, in a form that it takes."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import constant, pattern, require
from edgeir.passes.rewrite.matching import static_dims


@pattern
def pad_by_concatenation(op: tfl.PadV2Op) -> SSAValue:
    """padv2(x, c) along one axis  =>  concatenation(c, x, c)"""
    require(element_of(op.input) == f32, "the input is not f32")
    shape, widths = static_dims(op.input), constant(op.padding)
    axes = np.flatnonzero(widths.any(axis=1)).tolist()
    require(len(axes) == 1 and widths.min() >= 0 and all(shape), "it does not pad exactly one axis")
    (axis,), value = axes, constant(op.constant_values).item()
    before, after = (
        [tfl.const(np.full((*shape[:axis], n, *shape[axis + 1 :]), value, np.float32))] if n else []
        for n in widths[axis]
    )
    return tfl.concatenation([*before, op.input, *after], axis=axis)
