"""Lowering `loco` to `tfl`.

A value keeps its array and only loses its domain, so codecs become transposes, or nothing.
TFLite has only two paddings for a window, so any other is spelled out.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from xdsl.dialects.builtin import IntegerType, Signedness, f16, f32, i8, i16, i32, i64
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import loco, tfl
from edgeir.dialects.core import constant_array, element_of, static_shape
from edgeir.dialects.core.builder import build
from edgeir.dialects.core.kernels.pooling import reduce_windows
from edgeir.dialects.core.kernels.window import Window
from edgeir.dialects.core.shapes import Dims, tensor_type, unwrapped
from edgeir.dialects.loco.base import dims_of
from edgeir.dialects.loco.codecs import CodecOp
from edgeir.dialects.loco.elementwise import BinaryOp
from edgeir.dialects.tfl.targets.litert import LITERT
from edgeir.passes import (
    ConversionTarget,
    Pass,
    PassContext,
    TypeConverter,
    apply_conversion,
    constant,
    pattern,
    require,
)
from edgeir.passes.common.fold_constants import is_foldable
from edgeir.passes.tfl.build import (
    filter_shape,
    named_padding,
    paddings,
    pooling,
    sliding,
    zero_bias,
    zero_padded,
)

_BINARY: dict[type[BinaryOp], Callable[[SSAValue, SSAValue], SSAValue]] = {
    loco.EltwiseAddOp: tfl.add,
    loco.EltwiseSubOp: tfl.sub,
    loco.EltwiseMulOp: tfl.mul,
    loco.EltwiseDivOp: tfl.div,
    loco.EltwiseMaxOp: tfl.maximum,
}
_REDUCTIONS = {
    "mean": tfl.mean,
    "sum": tfl.sum,
    "max": tfl.reduce_max,
    "min": tfl.reduce_min,
    "prod": tfl.reduce_prod,
}
_COPYABLE = (f16, f32, i8, IntegerType(8, Signedness.UNSIGNED), i16, i32, i64)
"""What LiteRT can join and pad."""


def _require_elements(op: Operation, *elements: Attribute) -> None:
    """Decline an op for whose element type LiteRT has no plain kernel."""
    element, (*others, last) = element_of(op.results[0]), map(str, elements)
    names = f"{', '.join(others)} or {last}" if others else last
    require(element in elements, f"TFLite computes this on {names}, not on {element}")


def _lengths(feature: SSAValue) -> Dims:
    return dims_of(feature)[1:3]


@pattern
def lower_conv(op: loco.Conv2DOp) -> SSAValue:
    """conv_2d(x, k)  =>  conv_2d(x, k, zeros), after a pad unless SAME or VALID is exact"""
    _require_elements(op, f32)
    outputs, *sizes, _ = filter_shape(op.ker)
    input, properties = zero_padded(op.ifm, op.window_of(sizes))
    return tfl.conv_2d(input, op.ker, zero_bias(outputs), **properties)


@pattern
def lower_depthwise_conv(op: loco.DepthwiseConv2DOp) -> SSAValue:
    """depthwise_conv_2d(x, k)  =>  the same with k reshaped to [1, H, W, C * M], padded likewise"""
    _require_elements(op, f32)
    *sizes, channels, multiplier = filter_shape(op.ker)
    input, properties = zero_padded(op.ifm, op.window_of(sizes))
    filter = tfl.reshape(op.ker, [1, *sizes, outputs := channels * multiplier])
    return tfl.depthwise_conv_2d(
        input, filter, zero_bias(outputs), depth_multiplier=multiplier, **properties
    )


@pattern
def lower_transposed_conv(op: loco.TransposedConv2DOp) -> SSAValue:
    """transposed_conv_2d(x, k)  =>  transpose_conv(x, k), then a slice unless SAME is exact"""
    _require_elements(op, f32)
    outputs, *sizes, _ = filter_shape(op.ker)
    window = op.window_of(sizes)

    def covered(axes: Window) -> Dims:
        pairs = zip(axes, _lengths(op.ifm), strict=True)
        lengths = (None if n is None else axis.length_covered_by(n) for axis, n in pairs)
        return (dims_of(op.ifm)[0], *lengths, outputs)

    def shape_operand(axes: Window) -> SSAValue:
        if static := static_shape(covered(axes)):
            return tfl.const(np.array(static, np.int32))
        scaled = tfl.mul(tfl.shape(op.ifm), [1, *(axis.stride for axis in axes), 0])
        return tfl.add(scaled, [0, *(axis.length_covered_by(0) for axis in axes), outputs])

    def convolved(axes: Window, padding: str | None) -> SSAValue:
        # The builder would add a `none` for the bias, which onert's loader refuses.
        operands, type = [shape_operand(axes), op.ker, op.ifm], tensor_type(f32, covered(axes))
        return build(tfl.TransposeConvOp, operands, sliding(window, padding), type).results[0]

    if padding := named_padding(window, covered(window)[1:3]):
        return convolved(window, padding)
    whole = convolved([replace(axis, before=0, after=0) for axis in window], None)
    return tfl.slice(whole, [front for front, _ in paddings(window)], shape_operand(window))


@pattern
def lower_max_pool(op: loco.MaxPool2DOp) -> SSAValue:
    """max_pool_2d(x)  =>  the same, after padv2(x, lowest) unless SAME or VALID is exact"""
    _require_elements(op, f32)
    window, lowest = op.sliding_window, np.finfo(np.float32).min
    padding = named_padding(window, _lengths(op.ifm))
    input = op.ifm if padding else tfl.padv2(op.ifm, paddings(window), lowest)
    return tfl.max_pool_2d(input, **pooling(window, padding))


@pattern
def lower_avg_pool(op: loco.AvgPool2DOp) -> SSAValue:
    """avg_pool_2d(x)  =>  average_pool_2d(x), or of pad(x); for `valid`, rescaled at the borders"""
    _require_elements(op, f32)
    window = op.sliding_window
    padding = named_padding(window, _lengths(op.ifm))
    # TFLite's own padding does not count.
    if padding == "VALID" or (padding == "SAME" and not op.counts_padding):
        return tfl.average_pool_2d(op.ifm, **pooling(window, padding))

    def full_average(input: SSAValue) -> SSAValue:
        return tfl.average_pool_2d(tfl.pad(input, paddings(window)), **pooling(window, None))

    full = full_average(op.ifm)
    if op.counts_padding:
        return full
    if (lengths := static_shape(_lengths(op.ifm))) is None:
        ones = tfl.fill(tfl.shape(op.ifm), np.float32(1), result_type=op.ifm.type)
        return tfl.div(full, full_average(ones))
    cells = reduce_windows(np.add, np.ones((1, *lengths, 1)), window, 0)
    return tfl.mul(full, prod(op.option("window")) / cells)


def _unchanged(op: Operation) -> SSAValue:
    """The first operand, through a cast if the result's type states other sizes."""
    value, type = op.operands[0], unwrapped(op.results[0].type)
    return value if value.type == type else tfl.cast(value, result_type=type)


@pattern
def lower_const_gen(op: loco.ConstGenOp) -> SSAValue:
    """const_gen  =>  pseudo_const"""
    return tfl.const(constant(op.output))


@pattern
def lower_forward(op: loco.ForwardOp) -> SSAValue:
    """forward(x)  =>  x"""
    return _unchanged(op)


@pattern
def lower_codec(op: CodecOp) -> SSAValue:
    """encode(x), decode(x)  =>  transpose(x); x itself if the layout is TFLite's"""
    perm = op.permutation
    return _unchanged(op) if list(perm) == sorted(perm) else tfl.transpose(op.operands[0], perm)


@pattern
def lower_relu(op: loco.ReluOp | loco.Relu6Op) -> SSAValue:
    """relu(x), relu6(x)  =>  the same; maximum and minimum for integers"""
    _require_elements(op, f32, i32)
    is_capped = isinstance(op, loco.Relu6Op)
    if element_of(op.input) == f32:
        return tfl.relu6(op.input) if is_capped else tfl.relu(op.input)
    positive = tfl.maximum(op.input, 0)
    return tfl.minimum(positive, 6) if is_capped else positive


@pattern
def lower_function(op: loco.TanhOp | loco.EltwiseSqrtOp) -> SSAValue:
    """tanh(x), eltwise_sqrt(x)  =>  tanh(x), sqrt(x)"""
    _require_elements(op, f32)
    return tfl.tanh(op.input) if isinstance(op, loco.TanhOp) else tfl.sqrt(op.input)


@pattern
def lower_binary(op: BinaryOp) -> SSAValue:
    """eltwise_add(a, b)  =>  add(a, b); likewise sub, mul, div and maximum"""
    _require_elements(op, f32, i32)
    return _BINARY[type(op)](op.lhs, op.rhs)


@pattern
def lower_bias_add(op: loco.FeatureBiasAddOp | loco.TensorBiasAddOp) -> SSAValue:
    """bias_add(x, b, axis)  =>  add(x, b), with b reshaped unless the axis is the last"""
    _require_elements(op, f32, i32)
    if isinstance(op, loco.FeatureBiasAddOp):
        return tfl.add(op.value, op.bias)
    (length,), later_axes = dims_of(op.bias), len(dims_of(op.value)) - 1 - op.checked_axis
    column = [-1 if length is None else length] + [1] * later_axes
    return tfl.add(op.value, tfl.reshape(op.bias, column) if later_axes else op.bias)


@pattern
def lower_matmul(op: loco.MatMulOp) -> SSAValue:
    """matmul(a, b)  =>  fully_connected(a, transpose(b)) if that folds, else batch_matmul(a, b)"""
    _require_elements(op, f32)
    folds = isinstance(op.rhs.owner, tfl.TransposeOp) or is_foldable(op.rhs)
    if not folds or (shape := static_shape(dims_of(op.rhs))) is None:
        return tfl.batch_matmul(op.lhs, op.rhs)
    return tfl.fully_connected(op.lhs, tfl.transpose(op.rhs, [1, 0]), zero_bias(shape[1]))


@pattern
def lower_fixed_reshape(op: loco.FixedReshapeOp) -> SSAValue:
    """fixed_reshape(x, shape)  =>  reshape(x, shape)"""
    return tfl.reshape(op.input, op.option("shape"))


@pattern
def lower_tensor_concat(op: loco.TensorConcatOp) -> SSAValue:
    """tensor_concat(a, b, axis)  =>  concatenation(a, b, axis)"""
    _require_elements(op, *_COPYABLE)
    return tfl.concatenation([op.lhs, op.rhs], axis=op.checked_axis)


@pattern
def lower_tensor_transpose(op: loco.TensorTransposeOp) -> SSAValue:
    """tensor_transpose(x, perm)  =>  transpose(x, perm)"""
    return tfl.transpose(op.input, op.permutation)


def _reduction(op: loco.TensorReduceOp) -> SSAValue:
    if not op.reduced_axes:  # XNNPACK would give zeros
        return _unchanged(op)
    _require_elements(op, f32, i32, i64)  # LiteRT takes narrower integers to be quantised
    return _REDUCTIONS[op.func.data](op.input, op.reduced_axes, keep_dims=True)


@pattern
def lower_tensor_reduce(op: loco.TensorReduceOp) -> SSAValue:
    """tensor_reduce(x, mean, axes)  =>  mean(x, axes, keep_dims)"""
    require(op.func.data == "mean", f"Unsupported ReduceFunc '{op.func.data}'")
    return _reduction(op)


@pattern
def lower_any_reduction(op: loco.TensorReduceOp) -> SSAValue:
    """tensor_reduce(x, sum, axes)  =>  sum(x, axes, keep_dims); likewise max, min and prod"""
    return _reduction(op)


@pattern
def lower_tensor_softmax(op: loco.TensorSoftmaxOp) -> SSAValue:
    """tensor_softmax(x, axis)  =>  softmax(x) on the last axis, else its formula with exp"""
    _require_elements(op, f32)
    if (axis := op.checked_axis) == len(dims_of(op.input)) - 1:
        return tfl.softmax(op.input)
    powers = tfl.exp(tfl.sub(op.input, tfl.reduce_max(op.input, [axis], keep_dims=True)))
    return tfl.div(powers, tfl.sum(powers, [axis], keep_dims=True))


@pattern
def lower_tensor_broadcast(op: loco.TensorBroadcastOp) -> SSAValue:
    """tensor_broadcast(x)  =>  tile(x), which needs no static shape"""
    multiples = [op.new_sizes.get(axis, 1) for axis in range(len(dims_of(op.input)))]
    return _unchanged(op) if set(multiples) <= {1} else tfl.tile(op.input, multiples)


@pattern
def lower_tensor_constant_pad(op: loco.TensorConstantPadOp) -> SSAValue:
    """tensor_constant_pad(x, c)  =>  pad(x) if c is zero, else padv2(x, c)"""
    padding, fill = op.option("padding"), constant_array(op.constant)
    if not any(map(any, padding)):
        return _unchanged(op)
    _require_elements(op, *_COPYABLE)
    kernel = LITERT.kernel("pad")
    require(kernel.takes_rank(len(padding)), f"TFLite pads at most {kernel.max_rank} axes")
    if fill is not None and not any(fill.tobytes()):  # -0.0 is another constant
        return tfl.pad(op.input, padding)
    return tfl.padv2(op.input, padding, op.constant)


@dataclass(frozen=True)
class LocoToTfl(Pass):
    """Lowers every `loco` op to `tfl`, exactly. An op that it cannot lower is an error."""

    name = "loco-to-tfl"
    patterns = (
        lower_const_gen,
        lower_forward,
        lower_codec,
        lower_relu,
        lower_function,
        lower_binary,
        lower_bias_add,
        lower_matmul,
        lower_fixed_reshape,
        lower_tensor_concat,
        lower_tensor_transpose,
        lower_tensor_reduce,
        lower_tensor_softmax,
        lower_tensor_broadcast,
        lower_tensor_constant_pad,
        lower_conv,
        lower_depthwise_conv,
        lower_transposed_conv,
        lower_max_pool,
        lower_avg_pool,
    )

    all_reductions: bool = False
    """Whether to lower sum, max, min and prod too. ONE takes only the mean."""

    def run(self, op: Operation, shared: PassContext) -> None:
        apply_conversion(
            op,
            ConversionTarget(legal=["tfl"], illegal=["loco"]),
            (*self.patterns, lower_any_reduction) if self.all_reductions else self.patterns,
            types=TypeConverter(unwrapped),
            instrumentations=shared.instrumentations,
        )
