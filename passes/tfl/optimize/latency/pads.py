"""Pads that XNNPACK leaves to the CPU, in forms that it takes."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import constant, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import static_dims

_RELUS = ("RELU", "RELU6")


@pattern
def pad_pool_with_zeros(op: tfl.MaxPool2DOp) -> SSAValue:
    """max_pool_2d(padv2(relu(x), c))  =>  max_pool_2d(pad(relu(x))), for c <= 0"""
    pad = producer(op.input, tfl.PadV2Op, single_use=True)
    require(element_of(pad.input) == f32, "the input is not f32")
    require(constant(pad.constant_values).item() <= 0, "it pads with a positive number")
    source = pad.input.owner
    is_clamped = isinstance(source, tfl.HasActivation) and tfl.activation_of(source) in _RELUS
    require(is_clamped or isinstance(source, tfl.ReluOp | tfl.Relu6Op), "the input may be negative")
    widths = constant(pad.padding)
    window = (1, op.option("filter_height"), op.option("filter_width"), 1)
    is_covered = op.option("padding") == "VALID" and (widths.max(axis=1) < window).all()
    require(is_covered and widths.min() >= 0, "a window may hold only padding")
    padded = tfl.pad(pad.input, pad.padding, result_type=pad.output.type)
    return rebuild(op, operands=[padded], result_type=op.output.type)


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
