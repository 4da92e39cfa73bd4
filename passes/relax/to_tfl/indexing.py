"""Lowering ops that select or replace elements by their indices."""

from collections.abc import Callable, Sequence

from xdsl.dialects.builtin import i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.passes import dims, known, require
from edgeir.passes.relax.to_tfl.lowering import (
    FLOATS,
    MOVABLE,
    NARROW_NUMBERS,
    NUMBERS,
    axis_of,
    cast,
    lowering,
    scalar,
    widened,
)
from edgeir.passes.relax.to_tfl.sizes import (
    as_scalar,
    brought_inside,
    computed,
    coordinates,
    flattened,
    positions,
)
from edgeir.passes.tfl.build import (
    END,
    Size,
    plus,
    product,
    reshaped,
    size_of,
    sizes_of,
    strided,
    times,
    vector,
)

Segmented = Callable[[SSAValue, SSAValue, SSAValue], SSAValue]
"""Takes values, the segment of each, and the number of segments."""


@lowering
def lower_take(op: relax.TakeOp) -> SSAValue:
    """take(x, indices, axis)  =>  gather(x, indices, axis), with the indices as the mode says"""
    x, indices = widened(op.operands[0], MOVABLE), widened(op.operands[1], (i32, i64))
    axis, mode = axis_of(x, op.option("axis") or 0), op.option("mode")
    if mode == "fast":
        return tfl.gather(x, indices, axis=axis)
    inside = brought_inside(indices, size_of(x, axis), wraps=mode == "wrap")
    taken = tfl.gather(x, inside, axis=axis)
    if mode != "nan":
        return taken
    column = [*sizes_of(indices), *[1] * (len(dims(x)) - axis - 1)]
    is_inside = reshaped(tfl.equal(inside, indices), column)
    return tfl.select_v2(is_inside, widened(taken, FLOATS), float("nan"))


@lowering
def lower_strided_slice(op: relax.StridedSliceOp) -> SSAValue:
    """strided_slice(x, axes, begin, end, strides)  =>  strided_slice(x), on all axes"""
    x, axes, bounds = widened(op.x, MOVABLE), op.option("axes"), {}
    strides = op.option("strides") or [1] * len(axes)
    for axis, *row in zip(axes, op.option("begin"), op.option("end"), strides, strict=True):
        begin, end, stride = (computed(dim, op) for dim in row)
        if op.option("assume_inbound") and isinstance(stride, int) and stride < 0:
            end = plus(end, times(size_of(x, axis), -1))  # so that -1 lies before the first
        bounds[axis_of(x, axis)] = slice(begin, end, stride)
    return strided(x, bounds)


@lowering
def lower_dynamic_strided_slice(op: relax.DynamicStridedSliceOp) -> SSAValue:
    """dynamic_strided_slice(x, begin, end, strides)  =>  strided_slice(x), with bounds in i32"""
    x, *bounds = op.operands
    narrow = (cast(tfl.maximum(tfl.minimum(bound, END), -END), i32) for bound in bounds)
    return tfl.strided_slice(widened(x, MOVABLE), *narrow)


def _last(values: SSAValue, segments: SSAValue, count: SSAValue) -> SSAValue:
    order = positions(size_of(values, 0))
    return tfl.gather(values, tfl.unsorted_segment_max(order, segments, count))


def _ones(like: SSAValue) -> SSAValue:
    return tfl.fill(vector(sizes_of(like)), scalar(1, like), result_type=like.type)


_SCATTERS: dict[str, Segmented] = {
    "update": _last,
    "add": tfl.unsorted_segment_sum,
    "mul": tfl.unsorted_segment_prod,
    "min": tfl.unsorted_segment_min,
    "max": tfl.unsorted_segment_max,
}


@lowering
def lower_scatter_elements(op: relax.ScatterElementsOp) -> SSAValue:
    """scatter_elements(x, i, u)  =>  unsorted_segment_*(x and u), a segment for each place in x"""
    data, indices, updates = op.operands
    scatter = known(_SCATTERS.get(op.option("reduction")), "TFLite has no scatter by mean")
    sizes, axis = sizes_of(data), axis_of(data, op.option("axis"))
    inside = brought_inside(cast(indices, i32), sizes[axis], wraps=True)
    places: Size = 0
    for each, size in enumerate(sizes):
        places = plus(times(places, size), inside if each == axis else coordinates(indices, each))
    values = tfl.concatenation([flattened(widened(x, NARROW_NUMBERS)) for x in (data, updates)])
    segments = tfl.concatenation([positions(count := product(sizes)), flattened(vector([places]))])
    return reshaped(scatter(values, segments, as_scalar(count)), sizes)


@lowering
def lower_unique(op: relax.UniqueOp) -> Sequence[SSAValue]:
    """unique(x)  =>  unique(x), sorted by topk_v2; first places and counts by segments"""
    x = widened(op.operands[0], NUMBERS)
    require(
        op.option("axis") is None or len(dims(x)) == 1,
        "TFLite finds only unique elements, not slices",
    )
    values, inverse = tfl.unique(flattened(x))
    count = as_scalar(length := size_of(values, 0))
    if op.option("sorted"):
        values, order = (tfl.reverse_v2(each, [0]) for each in tfl.topk_v2(values, count))
        inverse = tfl.gather(tfl.unsorted_segment_max(positions(length), order, count), inverse)
    extras = {
        "return_index": tfl.unsorted_segment_min(positions(size_of(inverse, 0)), inverse, count),
        "return_inverse": inverse,
        "return_counts": tfl.unsorted_segment_sum(_ones(inverse), inverse, count),
    }
    return [values, *(cast(value, i64) for flag, value in extras.items() if op.option(flag))]


PATTERNS = (
    lower_take,
    lower_strided_slice,
    lower_dynamic_strided_slice,
    lower_scatter_elements,
    lower_unique,
)
