"""Lowering reductions, softmax and the matrix product."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from xdsl.dialects.builtin import i64
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import constant_array, element_of, static_shape
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.tfl.targets.litert import LITERT
from edgeir.passes import dims, known, require
from edgeir.passes.relax.to_tfl.lowering import (
    FLOATS,
    NARROW_NUMBERS,
    NUMBERS,
    Elements,
    axis_of,
    cast,
    lowering,
    widened,
)
from edgeir.passes.relax.to_tfl.sizes import flattened, result_sizes
from edgeir.passes.tfl.build import reshaped, transposed, zero_bias


def _variance(x: SSAValue, axes: Sequence[int], keep_dims: bool) -> SSAValue:
    deviations = tfl.squared_difference(x, tfl.mean(x, axes, keep_dims=True))
    return tfl.mean(deviations, axes, keep_dims=keep_dims)


_REDUCTIONS: dict[type, tuple[Callable[..., SSAValue], Elements]] = {
    relax.SumOp: (tfl.sum, NUMBERS),
    relax.ProdOp: (tfl.reduce_prod, NUMBERS),
    relax.MeanOp: (tfl.mean, NUMBERS),
    relax.MaxOp: (tfl.reduce_max, NUMBERS),
    relax.MinOp: (tfl.reduce_min, NUMBERS),
    relax.VarianceOp: (_variance, FLOATS),
    relax.StdOp: (lambda x, axes, keep_dims: tfl.sqrt(_variance(x, axes, keep_dims)), FLOATS),
}


@lowering
def lower_reduction(op: Operator) -> SSAValue:
    """sum(x, axes)  =>  sum(x, axes); variance(x)  =>  mean(squared_difference(x, mean(x)))"""
    reduction, elements = _REDUCTIONS[type(op)]
    x, axes = widened(op.operands[0], elements), op.option("axis")
    axes = range(len(dims(x))) if axes is None else axes
    if not axes:  # LiteRT's kernels need an axis
        return tfl.squeeze(reduction(tfl.expand_dims(x, 0), [0], keep_dims=True), squeeze_dims=[0])
    return reduction(x, [*axes], keep_dims=op.option("keepdims"))


@lowering
def lower_search(op: relax.ArgmaxOp | relax.ArgminOp) -> SSAValue:
    """argmax(x, axis)  =>  arg_max(x, axis); likewise argmin"""
    x, axis = widened(op.operands[0], NARROW_NUMBERS), op.option("axis")
    search = tfl.arg_max if isinstance(op, relax.ArgmaxOp) else tfl.arg_min
    if axis is None:
        index = search(flattened(x), 0, output_type=i64)
        return reshaped(index, [1] * len(dims(x))) if op.option("keepdims") else index
    index = search(x, axis := axis_of(x, axis), output_type=i64)
    return tfl.expand_dims(index, axis) if op.option("keepdims") else index


@lowering
def lower_cumsum(op: relax.CumsumOp) -> SSAValue:
    """cumsum(x, axis)  =>  cumsum(x, axis), of the flattened x if there is no axis"""
    x, axis = widened(cast(op.operands[0], element_of(op.result)), NUMBERS), op.option("axis")
    return tfl.cumsum(
        flattened(x) if axis is None else x, axis or 0, exclusive=op.option("exclusive")
    )


@lowering
def lower_collapse_sum(op: relax.CollapseSumToOp | relax.CollapseSumLikeOp) -> SSAValue:
    """collapse_sum_to(x, shape)  =>  reshape(sum(x)), over the axes that the shape lacks"""
    x, sizes = widened(op.operands[0], NUMBERS), known(result_sizes(op), "it needs known dims")
    aligned = [1] * (len(dims(x)) - len(sizes)) + sizes
    axes = [axis for axis, size in enumerate(aligned) if size == 1]
    return reshaped(tfl.sum(x, axes), sizes) if axes else x


@lowering
def lower_softmax(op: relax.SoftmaxOp | relax.LogSoftmaxOp) -> SSAValue:
    """softmax(x, axis)  =>  softmax(x), between transposes unless the axis is the last"""
    x = widened(op.operands[0], FLOATS)
    swap, axis = [*range(len(dims(x)))], axis_of(x, op.option("axis"))
    swap[axis], swap[-1] = swap[-1], swap[axis]
    softmax = tfl.softmax if isinstance(op, relax.SoftmaxOp) else tfl.log_softmax
    return transposed(softmax(transposed(x, swap)), swap)


@lowering
def lower_matmul(op: relax.MatmulOp) -> SSAValue:
    """matmul(a, b)  =>  fully_connected(a, transpose(b)) if b is a weight, else batch_matmul"""
    a, b = (widened(cast(x, element_of(op.result)), NUMBERS) for x in op.operands)
    gone = [axis for axis, x in ((-2, a), (-1, b)) if len(dims(x)) == 1]
    a = tfl.expand_dims(a, 0) if -2 in gone else a
    b = tfl.expand_dims(b, 1) if -1 in gone else b
    if element_of(a) not in FLOATS:  # the kernels take integers for quantised values
        product = tfl.sum(tfl.mul(tfl.expand_dims(a, -1), tfl.expand_dims(b, -3)), [-2])
    elif _is_weight(b) and (shape := static_shape(dims(b))) and len(shape) == 2:
        weights, bias = tfl.transpose(b, [1, 0]), zero_bias(shape[1])
        product = tfl.fully_connected(a, weights, bias, keep_num_dims=len(dims(a)) > 2)
    else:
        rank, kernel = max(len(dims(a)), len(dims(b))), LITERT.kernel("batch_matmul")
        require(kernel.takes_rank(rank), f"TFLite multiplies on at most {kernel.max_rank} axes")
        product = tfl.batch_matmul(a, b)
    return tfl.squeeze(product, squeeze_dims=gone) if gone else product


def _is_weight(x: SSAValue) -> bool:
    """Whether a transpose of it will fold or cancel."""
    return constant_array(x) is not None or isinstance(x.owner, tfl.TransposeOp)


PATTERNS = (
    replace(lower_reduction, roots=tuple(_REDUCTIONS)),
    lower_search,
    lower_cumsum,
    lower_collapse_sum,
    lower_softmax,
    lower_matmul,
)
