"""Letting a sliding window do its own padding and dilation."""

from dataclasses import replace

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Dims, constant_array, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.core.shapes import tensor_type, with_rank
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.dialects.tfl.ops.rules import with_new_dim
from edgeir.passes import PatternPass, constant, dims, known, pattern, producer, rebuild, require
from edgeir.passes.tfl.build import paddings, reshaped
from edgeir.passes.tfl.optimize.fuse_activations import bounds_of
from edgeir.passes.tfl.views import is_view

_Convolution = tfl.Conv2DOp | tfl.DepthwiseConv2DOp
_Padded = _Convolution | tfl.Conv3DOp | tfl.MaxPool2DOp
_MAX_DEPTH = 6
"""The longest chain of ops that is traced to find a padding."""


def _sizes(op: _Padded) -> tuple[int, ...]:
    if isinstance(op, tfl.MaxPool2DOp):
        return op.window
    is_3d = isinstance(op, tfl.Conv3DOp)
    sizes = (
        with_rank(op.filter, 5, "filter")[:3] if is_3d else with_rank(op.filter, 4, "filter")[1:3]
    )
    return known(static_shape(sizes), "the window is dynamic")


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
def fuse_pad(op: _Padded) -> SSAValue:
    """convolution(pad(x), VALID)  =>  convolution(x, SAME); likewise a max pool"""
    pad = producer(op.input, tfl.PadOp | tfl.PadV2Op)
    require(op.option("padding") == "VALID", "the op's own padding is not VALID")
    require(element_of(pad.input) == element_of(pad.output), "the pad rescales")
    _require_neutral_fill(pad, isinstance(op, tfl.MaxPool2DOp))
    added, rank = constant(pad.padding), len(op.strides) + 2
    is_spatial = added.shape == (rank, 2) and not added[[0, -1]].any()
    require(is_spatial, "it pads the batch or the channels")
    axes = zip(_sizes(op), op.strides, op.dilations, *added[1:-1].T.tolist(), strict=True)
    window = [WindowAxis(*axis) for axis in axes]
    padding = _equivalent_padding(window, with_rank(pad.input, rank, "input")[1:-1])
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


def _unit_axes(flat: SSAValue, image: SSAValue, view: Operation) -> set[int]:
    """The height or width of size 1 that a view adds or drops, so that a 2-D op works in 1-D."""
    is_plain = is_view(view) or isinstance(view, tfl.ExpandDimsOp | tfl.SqueezeOp)
    require(is_plain and element_of(flat) == element_of(image), "a reshape is computed or rescales")
    sizes = dims(flat)
    return {axis for axis in (1, 2) if with_new_dim(sizes, axis, 1) == dims(image)}


def _viewed_as(x: SSAValue, shape: Dims, axis: int) -> SSAValue:
    """The tensor with one axis of size 1 more or less."""
    if shape.count(None) <= 1:
        return reshaped(x, shape)
    return tfl.expand_dims(x, axis) if len(shape) == 4 else tfl.squeeze(x, squeeze_dims=[axis])


@pattern
def fuse_dilation_1d(to_space: tfl.BatchToSpaceNdOp) -> SSAValue:
    """batch_to_space(view(conv(view(space_to_batch(x)))))  =>  view(conv(view(x))), dilated"""
    behind = producer(to_space.input, ReshapingOp, single_use=True)
    op: _Convolution = producer(behind.operands[0], _Convolution, single_use=True)
    ahead = producer(op.input, ReshapingOp, single_use=True)
    to_batch = producer(ahead.operands[0], tfl.SpaceToBatchNdOp)
    axes = _unit_axes(to_batch.output, op.input, ahead) & _unit_axes(
        to_space.input, op.output, behind
    )
    axis = known(min(axes, default=None), "the views do more than add and drop one axis of size 1")
    blocks, added = _dilation(to_batch, op, to_space, 1)
    x = _viewed_as(to_batch.input, with_new_dim(dims(to_batch.input), axis, 1), axis)
    shape = dims(to_space.output)
    type = tensor_type(element_of(op.output), with_new_dim(shape, axis, 1))
    blocks, added = np.insert(blocks, axis - 1, 1), np.insert(added, axis - 1, 0, axis=0)
    return _viewed_as(_dilated(op, x, blocks, added, type), shape, axis)


@pattern
def fuse_dilation(to_space: tfl.BatchToSpaceNdOp) -> SSAValue:
    """batch_to_space(convolution(space_to_batch(x)))  =>  convolution(x) with a dilation"""
    op: _Convolution = producer(to_space.input, _Convolution, single_use=True)
    to_batch = producer(op.input, tfl.SpaceToBatchNdOp)
    blocks, added = _dilation(to_batch, op, to_space, 2)
    return _dilated(op, to_batch.input, blocks, added, to_space.output.type)


def _dilation(
    to_batch: tfl.SpaceToBatchNdOp, op: _Convolution, to_space: tfl.BatchToSpaceNdOp, axes: int
) -> tuple[Array, Array]:
    """For each spatial axis, the factor by which the moves dilate, and the padding that remains."""
    blocks = constant(to_batch.block_shape)
    require(len(blocks) == axes, "the blocks are not along the axes of the window")
    require(np.array_equal(blocks, constant(to_space.block_shape)), "the two block shapes differ")
    require(op.option("padding") == "VALID" and op.strides == (1, 1), "it pads or has a stride")
    for mover in (to_batch, to_space):
        require(element_of(mover.input) == element_of(mover.output), f"'{mover.name}' rescales")
    is_hybrid = element_of(op.input) == f32 != element_of(op.filter)
    require(not is_hybrid, "the op quantises each item of the batch on its own")
    unknowns: dict[SSAValue, Array] = {}
    added = _traced(to_batch.paddings, unknowns) - _traced(to_space.crops, unknowns)
    require(not added.imag.any(), "the padding less the crop is not constant")
    require((added.real >= 0).all(), "it crops more than it pads")
    return blocks, added.real.astype(int)


def _dilated(
    op: _Convolution, x: SSAValue, blocks: Array, added: Array, type: Attribute
) -> SSAValue:
    height, width = np.multiply(blocks, op.dilations).tolist()
    axes = zip(_sizes(op), (1, 1), (height, width), *added.T.tolist(), strict=True)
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
        result_type=type,
    )


class FuseWindows(PatternPass):
    """Fuses pads, and the moves between space and batch that dilate, into a window's properties."""

    name = "tfl-fuse-windows"
    patterns = (fuse_pad, fuse_dilation, fuse_dilation_1d)
