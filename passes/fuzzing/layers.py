"""Motifs around the ops that have weights or a window."""

import math
from collections.abc import Sequence

import numpy as np
from xdsl.dialects.builtin import f32, i8, i16, i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.quant import AffineQuantizedType, quantized
from edgeir.dialects.core.shapes import element_of
from edgeir.passes.fuzzing.arithmetic import activation, affine, binary, clamp
from edgeir.passes.fuzzing.graph import (
    U8,
    Builder,
    Graph,
    Motif,
    dims,
    is_float,
    is_quantized,
    need,
    size,
)

Pair = tuple[int, int]
_WEIGHT_SCALE = 0.004


def _weights(g: Graph, shape: Sequence[int], axis: int | None) -> tuple[SSAValue, Array]:
    """Signed 8-bit weights, which may have a scale for each index along `axis`; and the scales."""
    count = shape[axis] if axis is not None and g.chance(0.4) else 1
    scales = _WEIGHT_SCALE * np.linspace(1, 0.5, count)
    element = quantized(i8, scales, [0] * count, axis if count > 1 else None)
    return g.constant(element, shape), scales


def _is_hybrid(g: Graph, x: SSAValue) -> bool:
    """Whether to give a float layer quantised weights. Its kernel then quantises x, and jumps."""
    return is_float(x) and x not in g.rounded and g.chance(0.3)


def _parameters(
    g: Graph, x: SSAValue, shape: Sequence[int], axis: int = 0
) -> tuple[SSAValue, SSAValue]:
    """Weights with their outputs along `axis`, and a bias."""
    element, outputs = element_of(x), shape[axis]
    if isinstance(element, AffineQuantizedType):
        if element.storage_type == U8:
            scales = np.array([_WEIGHT_SCALE])
            weights = g.constant(quantized(U8, scales, [128]), shape)
        else:
            weights, scales = _weights(g, shape, axis)
        wide, along = i64 if element.storage_type == i16 else i32, 0 if len(scales) > 1 else None
        bias = quantized(wide, element.scales[0] * scales, [0] * len(scales), along)
        return weights, g.constant(bias, [outputs])
    need(is_float(x))
    if _is_hybrid(g, x):
        return _weights(g, shape, axis)[0], g.constant(f32, [outputs])
    gain = math.sqrt(outputs / math.prod(shape))
    weights, biases = g.constant(f32, shape, gain), g.constant(f32, [outputs])
    if g.misses():
        weights = tfl.dequantize(tfl.const((g.floats(shape) * gain).astype(np.float16)))
    elif g.misses():
        weights = tfl.dequantize(_weights(g, shape, axis)[0])
    elif g.misses():
        weights = g.input(f32, shape)
    return weights, g.input(f32, [outputs]) if g.misses() else biases


def _input_quantization(g: Graph, x: SSAValue, weights: SSAValue) -> dict[str, bool]:
    is_hybrid = is_float(x) and is_quantized(weights)
    return {"asymmetric_quantize_inputs": g.chance(0.5)} if is_hybrid else {}


def _pair(g: Graph, *choices: int) -> Pair:
    first = g.choice(choices)
    return first, first if g.chance(0.6) else g.choice(choices)


def _outputs(g: Graph, x: SSAValue) -> int:
    return g.choice([size(x, -1), g.randint(1, 4)])


def _windowed(
    g: Graph, x: SSAValue, window: Pair, strides: Pair, padding: str, dilations: Pair = (1, 1)
) -> SSAValue:
    need(len(dims(x)) == 4 and (is_float(x) or is_quantized(x)))
    properties = {"padding": padding, "stride_h": strides[0], "stride_w": strides[1]}
    kinds: list[Builder] = [tfl.conv_2d, tfl.depthwise_conv_2d]
    kind: Builder = g.choice([*kinds * 3, tfl.max_pool_2d, tfl.average_pool_2d])
    if kind is tfl.max_pool_2d or kind is tfl.average_pool_2d:
        return g.op(kind, x, filter_height=window[0], filter_width=window[1], **properties)
    properties |= {"dilation_h_factor": dilations[0], "dilation_w_factor": dilations[1]}
    if kind is tfl.conv_2d:
        groups = 2 if size(x, 3) % 2 == 0 and is_float(x) and g.misses() else 1
        shape = [_outputs(g, x) * groups, *window, size(x, 3) // groups]
        return g.op(kind, x, *_parameters(g, x, shape), **properties)
    multiplier = g.choice([1, 1, 2])
    parameters = _parameters(g, x, [1, *window, size(x, 3) * multiplier], axis=3)
    return g.op(kind, x, *parameters, depth_multiplier=multiplier, **properties)


def convolution(g: Graph, x: SSAValue) -> SSAValue:
    """A convolution or a pool."""
    padding = "SAME" if None in dims(x)[1:] else g.choice(["SAME", "VALID"])
    return _windowed(g, x, _pair(g, 1, 1, 2, 3), _pair(g, 1, 1, 2), padding)


def transposed_convolution(g: Graph, x: SSAValue) -> SSAValue:
    need(len(dims(x)) == 4)
    stride, outputs = g.randint(1, 2), _outputs(g, x)
    weights, bias = _parameters(g, x, [outputs, *_pair(g, 2, 3), size(x, 3)])
    shape = [size(x, 0), size(x, 1) * stride, size(x, 2) * stride, outputs]
    operands = shape, weights, x, bias if is_quantized(x) or g.chance(0.6) else None
    return g.op(tfl.transpose_conv, *operands, padding="SAME", stride_h=stride, stride_w=stride)


def dense(g: Graph, x: SSAValue) -> SSAValue:
    depth, keep_num_dims = size(x, -1), g.chance(0.5)
    if len(dims(x)) > 1 and not keep_num_dims and g.chance(0.3):
        depth *= size(x, -2)
    weights, bias = _parameters(g, x, [_outputs(g, x), depth])
    operands = x, weights, bias if g.chance(0.7) else None
    properties = {"keep_num_dims": keep_num_dims, **_input_quantization(g, x, weights)}
    return g.op(tfl.fully_connected, *operands, **properties)


def matmul(g: Graph, x: SSAValue) -> SSAValue:
    rank = len(dims(x))
    need(rank >= 2)
    swap = [*range(rank - 2), rank - 1, rank - 2]
    if g.chance(0.5):
        x = g.transpose(x, g.near(swap, g.sample(swap, rank)))
    adj_x, adj_y, transposes = g.chance(0.3), g.chance(0.3), g.chance(0.5)
    matrix = [size(x, -2 if adj_x else -1), g.randint(1, 4)][:: -1 if adj_y != transposes else 1]
    shape = [dim or 1 for dim in dims(x)[:-2]] * g.randint(0, 1) + matrix
    if _is_hybrid(g, x):
        y = _weights(g, shape, axis=None)[0]
    else:
        y = g.input(element_of(x), shape) if g.chance(0.6) else g.constant(element_of(x), shape)
    if transposes:
        y = g.transpose(y, swap if len(shape) == rank else [1, 0])
    product = g.op(tfl.batch_matmul, x, y, adj_x=adj_x, adj_y=adj_y, **_input_quantization(g, x, y))
    return g.transpose(product, swap) if g.chance(0.3) else product


def layer(g: Graph, x: SSAValue) -> SSAValue:
    """A weighted op between what may be fused into it."""
    if g.chance(0.3):
        x = affine(g, x)
    spatial = [convolution] * 5 + [transposed_convolution] * 2 if len(dims(x)) == 4 else []
    x = g.choice([*spatial, dense, dense, matmul])(g, x)
    if g.chance(0.15):
        x = g.reshape(x, g.choice([(1, *dims(x)), (None, dims(x)[-1]), (None,)]))
    for motif, probability in (binary, 0.15), (affine, 0.7), (activation, 0.3), (clamp, 0.1):
        x = motif(g, x) if g.chance(probability) else x
    return x


def parallel_layers(g: Graph, x: SSAValue) -> SSAValue:
    outputs, is_dense = _outputs(g, x), len(dims(x)) != 4 or g.chance(0.5)
    shape = [outputs, *([] if is_dense else _pair(g, 1, 3)), size(x, -1)]
    keep_num_dims, branches = g.chance(0.5), []
    for _ in range(2):
        weights, bias = _parameters(g, x, shape)
        if is_dense:
            operands = x, weights, bias if g.chance(0.7) else None
            branches.append(g.op(tfl.fully_connected, *operands, keep_num_dims=keep_num_dims))
        else:
            properties = {"stride_h": 1, "stride_w": 1, "dilation_h_factor": g.near(1, 2)}
            branches.append(g.op(tfl.conv_2d, x, weights, bias, padding="SAME", **properties))
    if is_float(x) and g.chance(0.4):
        return g.op(tfl.concatenation, branches, axis=g.near(-1, 0))
    return g.op(g.choice([tfl.add, tfl.add, tfl.sub]), *branches)


def padded_window(g: Graph, x: SSAValue) -> SSAValue:
    """A pad that is, or nearly is, what SAME would add."""
    need(len(dims(x)) == 4)
    window, strides, dilations = _pair(g, 2, 3, 3), _pair(g, 1, 2), _pair(g, 1, 1, 1, 2)
    amounts = [[g.near(0, 1), 0]]
    for dim, taps, stride, dilation in zip(dims(x)[1:3], window, strides, dilations, strict=True):
        total = (taps - 1) * dilation - (g.near(dim - 1, 0) % stride if dim else 0)
        before, after = total // 2, total - total // 2
        amounts.append(g.near([before, after], [after, before], [before, after + 1]))
    amounts.append([0, g.near(0, 1)])
    if is_float(x) and g.chance(0.3):
        x = g.op(tfl.relu, x)
    if is_float(x) and g.chance(0.25):
        x = g.op(tfl.padv2, x, amounts, np.float32(g.choice([0, 0, -1, 1])))
    else:
        x = g.op(tfl.pad, x, amounts)
    return _windowed(g, x, window, strides, g.near("VALID", "SAME"), dilations)


def resizing(g: Graph, x: SSAValue) -> SSAValue:
    need(len(dims(x)) == 4)
    sizes = [g.near(size(x, axis) * g.randint(1, 2), 3) for axis in (1, 2)]
    placement = g.choice([{}, {}, {"align_corners": True}, {"half_pixel_centers": True}])
    return g.op(tfl.resize_nearest_neighbor, x, sizes, **placement)


def dilation(g: Graph, x: SSAValue) -> SSAValue:
    """A dilated convolution, spelled as TensorFlow does."""
    need(len(dims(x)) == 4)
    block, is_same = _pair(g, 2, 2, 3), g.chance(0.7)
    paddings, crops = [], []
    for axis, rate in enumerate(block, 1):
        pad, extra = rate * is_same, -size(x, axis) % rate
        paddings.append(g.near([pad, pad + extra], [0, 2 * pad + extra]))
        crops.append(g.near([0, extra], [extra, 0], [0, 0]))
    x = g.op(tfl.space_to_batch_nd, x, block, paddings)
    x = _windowed(g, x, (3, 3), g.near((1, 1), (2, 1)), g.near("VALID", "SAME"))
    if g.chance(0.2):
        x = activation(g, x)
    x = g.op(tfl.batch_to_space_nd, x, g.near(block, (block[1], block[0])), crops)
    return affine(g, x) if g.chance(0.4) else x


def dilation_1d(g: Graph, x: SSAValue) -> SSAValue:
    """A dilated convolution along one axis, spelled as Keras does."""
    need(len(dims(x)) == 3)
    axis, extra = g.randint(1, 2), size(x, 1) % 2
    before = g.choice([2, 4])
    x = g.op(tfl.space_to_batch_nd, x, [2], [[before, 4 - before + extra]])
    window = (1, 3) if axis == 1 else (3, 1)
    x = _windowed(g, g.op(tfl.expand_dims, x, axis), window, (1, 1), g.near("VALID", "SAME"))
    x = g.op(tfl.squeeze, x, squeeze_dims=[axis])
    return g.op(tfl.batch_to_space_nd, x, [2], [g.near([0, extra], [extra, 0])])


MOTIFS: tuple[Motif, ...] = (
    *[layer] * 7,
    *[padded_window] * 3,
    *(matmul, matmul, parallel_layers, resizing, dilation, dilation_1d),
)
