"""Ops of a high rank, as the same ops at a lower one, between reshapes.

The reshapes between two such ops then cancel, since each new op looks past the one before it.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, TensorOp, constant_array, element_of, shape_of, static_shape
from edgeir.dialects.core.interfaces import axis_map_of, is_elementwise
from edgeir.dialects.core.shapes import permuted, product
from edgeir.dialects.tfl import PureOp, ReductionOp
from edgeir.dialects.tfl.ops.activation import LastAxisOp
from edgeir.dialects.tfl.ops.joining import AxisSplitOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp
from edgeir.dialects.tfl.targets import LITERT, Target
from edgeir.dialects.tfl.targets.hazards import has_own_mean_kernel
from edgeir.dialects.tfl.targets.kernel import highest_rank
from edgeir.passes import dims, known, pattern, rebuild, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.tfl.legalize.axes import Merging, Roles, apart, merging, transposes, within
from edgeir.passes.tfl.legalize.axis_by_axis import (
    lower_pad,
    lower_reverse,
    lower_slice,
    lower_tile,
)
from edgeir.passes.tfl.legalize.builders import (
    before_reshape,
    indices,
    require_one_element_type,
    reshaped,
    stored,
)
from edgeir.passes.tfl.views import has_one_scale


def _around(shape: Dims, axis: int, limit: int) -> tuple[Merging, int]:
    """A merging for an op that works along one axis, and the new place of that axis."""
    merged = within(limit, shape, apart(shape, [axis]))
    return merged, merged.place(axis)


def _merged(value: SSAValue, merged: Merging) -> SSAValue:
    return reshaped(value, merged.shape(dims(value)))


def _redone(op: TensorOp, operands: Sequence[SSAValue], **properties: Any) -> list[SSAValue]:
    """The op on other operands, with its results back in their old shapes."""
    require(all(map(has_one_scale, map(element_of, op.results))), "a tensor is quantised per axis")
    types = [element_of(result) for result in op.results]
    results: Any = rebuild(op, operands=operands, result_type=types, **properties)
    results = [results] if isinstance(results, SSAValue) else results
    return [reshaped(new, dims(old)) for old, new in zip(op.results, results, strict=True)]


def merge_reshapes(op: tfl.ReshapeOp, limit: int) -> SSAValue:
    """reshape(reshape(x))  =>  reshape(x)"""
    only_if(len(dims(op.input)) > limit, "its input has a low rank")
    source = before_reshape(op.input)
    if constant_array(source) is not None:
        require_one_element_type(source, op.output)
        return reshaped(source, dims(op.output))
    require(source is not op.input, "its input is no reshape to the same type")
    if source.type == op.output.type and dims(source).count(None) <= 1:
        return source
    return rebuild(op, operands=[source, *op.operands[1:]], result_type=op.output.type)


def fold_shape(op: tfl.ShapeOp, limit: int) -> SSAValue:
    """shape(x)  =>  a constant"""
    return stored(static_dims(op.input), element_of(op.output))


def lower_transpose(op: tfl.TransposeOp, limit: int) -> SSAValue:
    """transpose(x)  =>  one transpose of merged axes, or several that each swap two blocks"""
    require_one_element_type(op.input, op.output)
    perm, x = known(op.permutation, "its permutation is not constant"), op.input
    steps = known(transposes(dims(x), perm, limit), f"no transposes of rank {limit} add up to it")
    for shape, order in steps:
        x = tfl.transpose(reshaped(x, shape), list(order))
    return reshaped(x, permuted(dims(op.input), perm))


def lower_elementwise(op: PureOp, limit: int) -> list[SSAValue]:
    """f(x, y)  =>  f on merged axes"""
    if isinstance(op, tfl.SelectOp):
        require(len(dims(op.condition)) != 1, "its condition selects whole rows")
    else:
        only_if(is_elementwise(op), "it is not elementwise")
    shape = dims(op.results[0])
    whole = [value for value in op.operands if dims(value)]
    if None not in shape and all(dims(value) == shape for value in whole):
        # Any shape will do, and in that of the op before, no reshape is needed.
        earlier = static_shape(shape_of(before_reshape(whole[0])))
        if earlier is not None and len(earlier) <= limit:
            return _redone(op, [reshaped(v, earlier) if dims(v) else v for v in op.operands])
    return _redone(op, _broadcasting(op.operands, shape, limit))


def lower_batch_matmul(op: tfl.BatchMatMulOp, limit: int) -> list[SSAValue]:
    """batch_matmul(x, y)  =>  batch_matmul with merged batch axes"""
    return _redone(op, _broadcasting(op.operands, dims(op.output)[:-2], limit, kept=2))


def _broadcasting(
    operands: Sequence[SSAValue], shape: Dims, limit: int, kept: int = 0
) -> list[SSAValue]:
    """Operands that broadcast to a shape, followed by `kept` axes, within the limit.

    Where too many axes broadcast in different ways, operands are tiled along some.
    """
    rank = len(shape) + kept
    shapes = [(1,) * (rank - len(dims(value))) + dims(value) for value in operands]

    def role(axis: int) -> Hashable | None:
        sizes = [each[axis] for each in shapes]
        if None in sizes and len(sizes) - sizes.count(1) > 1:
            return axis  # any of them may turn out to be 1
        return None if set(sizes) == {1} else tuple(size == 1 for size in sizes)

    roles, tiled = list(map(role, range(len(shape)))), {}
    candidates = [
        (size, axis)
        for axis, (size, broadcasts) in enumerate(zip(shape, roles, strict=True))
        if size is not None and isinstance(broadcasts, tuple) and any(broadcasts)
    ]
    for size, axis in sorted(candidates):
        if len(merging(shape, roles, limit - kept).groups) > limit - kept:
            roles[axis], tiled[axis] = (False,) * len(operands), size
    merged = within(limit, shape + (None,) * kept, [*roles, *range(len(shape), rank)])

    def lowered(value: SSAValue, sizes: Dims) -> SSAValue:
        multiples = [tiled.get(axis, 1) if size == 1 else 1 for axis, size in enumerate(sizes)]
        if max(multiples) > 1:
            return _merged(tfl.tile(reshaped(value, sizes), multiples), merged)
        return reshaped(value, merged.shape(sizes)) if dims(value) else value

    distinct = dict(zip(operands, shapes, strict=True))
    successors = {value: lowered(value, sizes) for value, sizes in distinct.items()}
    return [successors[value] for value in operands]


def lower_reduction(op: ReductionOp, limit: int) -> list[SSAValue]:
    """sum(x, axes)  =>  sum over merged axes, after a transpose if they alternate too often"""
    x, axes = op.input, known(op.reduced_axes, "its axes are not constant")

    def roles() -> Roles:
        return [a in axes or (None if size == 1 else False) for a, size in enumerate(dims(x))]

    if len(merging(dims(x), roles(), limit).groups) > limit:
        others = [axis for axis in range(len(dims(x))) if axis not in axes]
        x, axes = tfl.transpose(x, [*others, *axes]), tuple(range(len(others), len(dims(x))))
    merged = within(limit, dims(x), roles())
    x, places = _merged(x, merged), sorted(set(map(merged.place, axes)))
    keep_dims = op.option("keep_dims") and not has_own_mean_kernel(op, x, places)
    return _redone(op, [x, indices(places)], keep_dims=keep_dims)


def lower_along_axis(
    op: LastAxisOp | ArgReductionOp | tfl.CumsumOp | tfl.ConcatenationOp | AxisSplitOp, limit: int
) -> list[SSAValue]:
    """softmax(x), arg_max(x), concatenation(x, y), ...  =>  the same, with the other axes merged"""
    only_if(not isinstance(op, tfl.LocalResponseNormalizationOp), "it takes no rank but 4")
    axis_map = known(axis_map_of(op), "its axis is not constant, or a rank is unknown")
    tensors, (along,) = axis_map.operand_axes, axis_map.worked_along
    keeps_axis = along in axis_map.result_axes
    merged, axis = _around(dims(op.results[0] if keeps_axis else op.operands[0]), along, limit)
    arrays, properties = axis_map.naming(op, [axis])
    operands = dict(enumerate(op.operands))
    operands |= {index: _merged(operands[index], merged) for index in tensors}
    operands |= {index: indices(array) for index, array in arrays.items()}
    return _redone(op, list(operands.values()), **properties)


def lower_gather(op: tfl.GatherOp, limit: int) -> list[SSAValue]:
    """gather(x, positions)  =>  gather of a vector of positions, with the other axes merged"""
    shape, positions = dims(op.params), dims(op.indices)
    count = known(op.normalized_batch_dims, "the rank is unknown")
    axis = known(op.normalized_axis, "the rank is unknown")
    batch = (product(shape[:count]),) if count else ()
    merged, axis = _around(shape[count:], axis - count, limit - len(batch))
    operands = [
        reshaped(op.params, batch + merged.shape(shape[count:])),
        reshaped(op.indices, (*batch, product(positions[count:]))),
    ]
    return _redone(op, operands, axis=axis + len(batch), batch_dims=len(batch))


_REWRITES: Sequence[Callable[..., Any]] = (
    merge_reshapes,
    fold_shape,
    lower_transpose,
    lower_elementwise,
    lower_batch_matmul,
    lower_reduction,
    lower_along_axis,
    lower_gather,
    lower_slice,
    lower_pad,
    lower_tile,
    lower_reverse,
)


def patterns(target: Target) -> list[Pattern]:
    def if_too_high(unbound: Pattern, op: Operation) -> Any:
        limits = filter(None, (each.rank_limit(op) for each in (target, LITERT)))
        limit = min(limits, default=highest_rank(op))
        only_if(highest_rank(op) > limit, "its rank is within the limit")
        return unbound.rewrite(op, limit)

    return [replace(each, rewrite=partial(if_too_high, each)) for each in map(pattern, _REWRITES)]
