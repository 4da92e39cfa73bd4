"""Letting a sliding window do its own padding and dilation."""

from dataclasses import replace

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Dims, constant_array, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.core.shapes import with_rank
from edgeir.passes import PatternPass, constant, known, pattern, producer, rebuild, require
from edgeir.passes.tfl.build import paddings
from edgeir.passes.tfl.optimize.fuse_activations import bounds_of

_Convolution = tfl.Conv2DOp | tfl.DepthwiseConv2DOp
_MAX_DEPTH = 6
"""The longest chain of ops that is traced to find a padding."""


def _sizes(op: _Convolution | tfl.MaxPool2DOp) -> tuple[int, ...]:
    if isinstance(op, tfl.MaxPool2DOp):
        return op.window
    return known(static_shape(with_rank(op.filter, 4, "filter")[1:3]), "the window is dynamic")


def _equivalent_padding(window: Window, lengths: Dims) -> str | None:
    """The named padding that gives the window the same positions."""

    def is_alike(axis: WindowAxis, length: int | None, is_same: bool) -> bool:
        if length is None and axis.stride > 1:
            return not (is_same or axis.before or axis.after)
        # With a stride of 1, what holds for one ample length holds for all.
        length = axis.span if length is None else length
        named = axis.padded_to_cover(length) if is_same else replace(axis, before=0, after=0)
        return named.before == axis.before and named.positions(length) == axis.positions(length) > 0

    for padding in ("VALID", "SAME"):
        if all(is_alike(*each, padding == "SAME") for each in zip(window, lengths, strict=True)):
            return padding
    return None


def _require_neutral_fill(pad: tfl.PadOp | tfl.PadV2Op, is_maximum: bool) -> None:
    fill = 0.0
    if isinstance(pad, tfl.PadV2Op):
        require(element_of(pad.input) == f32, "the padded tensor is not f32")
        fill = constant(pad.constant_values).item()
    if is_maximum:
        lowest = max(bounds_of(pad.input)[0], float(np.finfo(np.float32).min))
        require(fill <= lowest, "the padding value may exceed the pool's inputs")
    else:
        require(fill == 0, "the padding is not zero")


@pattern
def fuse_pad(op: _Convolution | tfl.MaxPool2DOp) -> SSAValue:
    """convolution(pad(x), VALID)  =>  convolution(x, SAME); likewise a max pool"""
    pad = producer(op.input, tfl.PadOp | tfl.PadV2Op)
    require(op.option("padding") == "VALID", "the op's own padding is not VALID")
    require(element_of(pad.input) == element_of(pad.output), "the pad rescales")
    _require_neutral_fill(pad, isinstance(op, tfl.MaxPool2DOp))
    added = constant(pad.padding)
    require(added.shape == (4, 2) and not added[[0, 3]].any(), "it pads the batch or the channels")
    axes = zip(_sizes(op), op.strides, op.dilations, *added[1:3].T.tolist(), strict=True)
    window = [WindowAxis(*axis) for axis in axes]
    padding = _equivalent_padding(window, with_rank(pad.input, 4, "input")[1:3])
    return rebuild(
        op,
        operands=[pad.input, *op.operands[1:]],
        padding=known(padding, "neither SAME nor VALID pads like this"),
        result_type=op.output.type,
    )


def _traced(value: SSAValue, unknowns: dict[SSAValue, Array], depth: int = _MAX_DEPTH) -> Array:
    """Integers as sums of a number, the real part, and an unknown, which the imaginary part names.

    That is enough to subtract paddings that are computed at run time from a dynamic size.
    """
    if (array := constant_array(value)) is not None:
        return array.astype(complex)

    def trace(operand: SSAValue) -> Array:
        return _traced(operand, unknowns, depth - 1)

    op, shape = value.owner if depth else None, static_shape(shape_of(value))
    if isinstance(op, tfl.PackOp):
        return np.stack([trace(operand) for operand in op.operands], op.option("axis"))
    if isinstance(op, tfl.StridedSliceOp) and (index := op.numpy_index) is not None:
        return np.asarray(trace(op.input)[index])
    if isinstance(op, tfl.ReshapeOp) and shape is not None:
        return trace(op.input).reshape(shape)
    if isinstance(op, tfl.AddOp) and tfl.activation_of(op) == "NONE":
        lhs, rhs = trace(op.lhs), trace(op.rhs)
        if not (lhs.imag.any() and rhs.imag.any()):
            return np.asarray(lhs + rhs)
    require(not is_variable(value), "a padding or a crop is a variable")
    if value not in unknowns:
        shape = known(shape, "the shape of a padding or a crop is unknown")
        first = 1 + sum(array.size for array in unknowns.values())
        unknowns[value] = 1j * (first + np.arange(np.prod(shape)).reshape(shape))
    return unknowns[value]


@pattern
def fuse_dilation(to_space: tfl.BatchToSpaceNdOp) -> SSAValue:
    """batch_to_space(convolution(space_to_batch(x)))  =>  convolution(x) with a dilation"""
    op: _Convolution = producer(to_space.input, _Convolution, single_use=True)
    to_batch = producer(op.input, tfl.SpaceToBatchNdOp)
    x, blocks = to_batch.input, constant(to_batch.block_shape).tolist()
    require(len(blocks) == 2, "the blocks do not have two axes")
    require(blocks == constant(to_space.block_shape).tolist(), "the two block shapes differ")
    require(op.option("padding") == "VALID" and op.strides == (1, 1), "it pads or has a stride")
    for mover in (to_batch, to_space):
        require(element_of(mover.input) == element_of(mover.output), f"'{mover.name}' rescales")
    is_hybrid = element_of(x) == f32 != element_of(op.filter)
    require(not is_hybrid, "the op quantises each item of the batch on its own")
    unknowns: dict[SSAValue, Array] = {}
    added = _traced(to_batch.paddings, unknowns) - _traced(to_space.crops, unknowns)
    require(not added.imag.any(), "the padding less the crop is not constant")
    require((added.real >= 0).all(), "it crops more than it pads")
    height, width = np.multiply(blocks, op.dilations).tolist()
    axes = zip(_sizes(op), (1, 1), (height, width), *added.real.astype(int).T.tolist(), strict=True)
    window = [WindowAxis(*axis) for axis in axes]
    padding = _equivalent_padding(window, with_rank(x, 4, "input")[1:3])
    return rebuild(
        op,
        operands=[
            x if padding else tfl.pad(x, paddings(window), result_type=element_of(x)),
            *op.operands[1:],
        ],
        padding=padding or "VALID",
        dilation_h_factor=height,
        dilation_w_factor=width,
        result_type=to_space.output.type,
    )


class FuseWindows(PatternPass):
    """Fuses pads, and the moves between space and batch that dilate, into a window's properties."""

    name = "tfl-fuse-windows"
    patterns = (fuse_pad, fuse_dilation)
