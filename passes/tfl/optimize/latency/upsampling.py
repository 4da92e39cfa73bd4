"""Upsampling as a convolution of the small image, whose channels then become pixels."""

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.kernels.window import WindowAxis
from edgeir.passes import constant, pattern, producer, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import sliced, zero_bias
from edgeir.passes.tfl.optimize.weights import bias_of, own_weights

_DOUBLED_TAPS = np.array([[0, 0, 1], [0, 1, 1], [1, 1, 0], [1, 0, 0]], np.float32)
"""For each of the four results that a doubled pixel reaches, the taps of three that fall on it."""


def _transposed_convolution(
    op: tfl.Conv2DOp | tfl.TransposeConvOp, x: SSAValue, filter: Array, stride: int, crop: list[int]
) -> SSAValue:
    """The result of `op` from a transposed convolution that loses `crop` at its top and left."""
    channels, height, width, depth = filter.shape
    rows, columns = height // stride, width // stride
    blocks = filter.reshape(channels, rows, stride, columns, stride, depth)[:, ::-1, :, ::-1]
    filter = blocks.transpose(2, 4, 0, 1, 3, 5).reshape(-1, rows, columns, depth)
    if rows > 1 or columns > 1:
        x = tfl.pad(x, [[0, 0], [rows - 1] * 2, [columns - 1] * 2, [0, 0]])
    bias = bias_of(op, np.tile(np.arange(channels), stride**2)) or zero_bias(len(filter))
    activation = op.option("fused_activation_function")
    require(activation == "NONE" or activation.startswith("RELU"), "the activation is no clamp")
    y = tfl.conv_2d(x, filter, bias, padding="VALID", fused_activation_function=activation)
    sides = zip((1, 2), crop, static_dims(op.output)[1:3], strict=True)
    kept = {axis: range(start, start + size) for axis, start, size in sides}
    return sliced(tfl.depth_to_space(y, block_size=stride), kept)


@pattern
def transpose_conv_by_phases(op: tfl.TransposeConvOp) -> SSAValue:
    """transpose_conv(x, w)  =>  depth_to_space(conv_2d(x, w regrouped)), and a crop"""
    filter, stride = own_weights(op), op.option("stride_h")
    require(op.option("stride_w") == stride > 1, "its strides differ, or are 1")
    require(not any(size % stride for size in filter.shape[1:3]), "the filter would need padding")
    before, after = static_dims(op.input), static_dims(op.output)
    require(before[0] == after[0] and all(before), "the batch changes, or is empty")
    require(is_constant(op.output_shape), "its shape is computed")
    crop = []
    for size, small, large in zip(filter.shape[1:3], before[1:3], after[1:3], strict=True):
        axis = WindowAxis(size, stride)
        axis = axis.padded_to_cover(large) if op.option("padding") == "SAME" else axis
        require(axis.length_covered_by(small) == large, "the filter does not cover its result")
        crop.append(axis.before)
    return _transposed_convolution(op, op.input, filter, stride, crop)


@pattern
def convolve_before_upsampling(op: tfl.Conv2DOp) -> SSAValue:
    """3x3 conv_2d(x with its pixels doubled)  =>  depth_to_space(2x2 conv_2d(x)), and a crop"""
    resize = producer(op.input, tfl.ResizeNearestNeighborOp, single_use=True)
    _, height, width, depth = static_dims(resize.input)
    is_doubled = constant(resize.size).tolist() == [2 * height, 2 * width]
    require(is_doubled and not resize.option("align_corners"), "the resize does not double pixels")
    weights = own_weights(op)
    steps = ("stride_h", "stride_w", "dilation_h_factor", "dilation_w_factor")
    is_dense = all(op.option(name) == 1 for name in steps) and op.option("padding") == "SAME"
    require(weights.shape[1:] == (3, 3, depth) and is_dense, "it is no plain 3x3 convolution")
    filter = np.einsum("yi,xj,oijc->oyxc", _DOUBLED_TAPS, _DOUBLED_TAPS, weights, optimize=True)
    return _transposed_convolution(op, resize.input, filter, 2, [1, 1])
