"""What a `tfl` op gives a kernel to do, in amounts to which its time is roughly proportional.

A kernel's innermost loop covers a *run* of neighbouring elements, and each run has a price. So a
mean over axes 2 and 3 of 1x4x4x1024, with 4 runs, is far quicker than one over axes 1 and 3 of
1x1024x4x4, with 4,096.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from math import prod
from typing import NamedTuple, cast

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType, bytes_of
from edgeir.dialects.core.interfaces import axis_map_of, is_elementwise, is_reshape_like
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import element_of, is_shaped
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp
from edgeir.dialects.tfl.targets.kernel import input_of, is_static, type_name
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.passes.analysis.sizes import leaf_bytes, sizes_of
from edgeir.passes.analysis.work import multiply_adds

_LANES = 16
"""A product computes so many channels at once, whether the result has them or not."""


class Workload(NamedTuple):
    operators: tuple[str, ...]
    """The op's operator, and then one that works in a like way, in case the first was not timed."""
    type: str
    """`f32`, `qi8`, `qi16`, or `hybrid` for floats that meet quantised weights."""
    amounts: Mapping[str, int]


class _Axis(NamedTuple):
    operands: list[int]
    results: list[int]
    """Its size in each tensor."""
    is_parallel: bool


def workload_of(op: Operation, order: Sequence[int] | None = None) -> Workload | None:
    """The op's own work, or what it would be with the axes of its axis map in another order.

    None if the op is no operator, or if what it does is unknown.
    """
    if (operator := operator_of(op)) is None or (products := multiply_adds(op)) is None:
        return None
    input = input_of(cast(TensorOp, op))
    if input is None or not is_shaped(input.type) or not op.results:
        return Workload((operator, "reshape"), "f32", {"calls": 1})
    if isinstance(op, tfl.TransposeOp) and op.permutation is not None:
        return transpose_workload(element_of(input), sizes_of(input), op.permutation)
    type = _timed_type(element_of(op.results[0] if operator == "quantize" else input))
    if products:
        like, amounts = "fully_connected", _product(op, products)
        if type == "f32" and any(isinstance(element_of(x), QuantizedType) for x in _tensors(op)):
            type = "hybrid"
    elif is_reshape_like(op) or isinstance(op, tfl.ShapeOp | tfl.RankOp):
        like, amounts = "reshape", {}
    elif is_elementwise(op):
        like, amounts = "maximum" if op.operands[1:] else "abs", _elementwise(op, order)
    elif isinstance(op, tfl.ReductionOp | ArgReductionOp):
        like, amounts = "sum", _reduction(op, order)
    else:
        like, amounts = "slice", _copy(op, order)
    return Workload((operator, like), type, {"calls": 1, **amounts})


def transpose_workload(element: Attribute, sizes: Sequence[int], perm: Sequence[int]) -> Workload:
    """The work of a transpose, which need not have been built."""
    kept = [axis for axis in range(len(sizes)) if sizes[axis] != 1]
    moved = [axis for axis in perm if axis in kept]
    # Axes that stay neighbours move as one.
    shifts = [kept.index(axis) - place for place, axis in enumerate(moved)]
    written = _merged(zip(shifts, (sizes[axis] for axis in moved), strict=True))
    count, size = prod(sizes), bytes_of(element, sizes)
    amounts = {"calls": 1, "bytes": size}
    if written[1:] and moved[-1] == kept[-1]:
        amounts |= {"permuted_bytes": size, "runs": prod(written[:-1])}
    elif written[1:]:
        groups = [list(g) for _, g in groupby(moved, lambda axis: shifts[moved.index(axis)])]
        read = prod(sizes[axis] for axis in max(groups))
        amounts |= {
            "strided_bytes": size,
            "strided_runs": prod(written[:-1]),
            "read_runs": count // (read or 1),
            "tiles": count // (read * written[-1] or 1),
        }
    return Workload(("transpose",), _timed_type(element), amounts)


def _timed_type(element: Attribute) -> str:
    name = type_name(element)
    return "qi8" if name.endswith("i8") else "qi16" if name == "qi16" else "f32"


def _tensors(op: Operation) -> list[SSAValue]:
    return [operand for operand in op.operands if is_shaped(operand.type)]


def _bytes(values: Iterable[SSAValue]) -> int:
    return sum(size for value in values for size in leaf_bytes(value))


def _merged(axes: Iterable[tuple[Hashable, int]]) -> list[int]:
    """The sizes, with those of neighbours of one kind multiplied."""
    return [prod(size for _, size in group) for _, group in groupby(axes, lambda axis: axis[0])]


def _axes(op: Operation, order: Sequence[int] | None) -> list[_Axis]:
    """The axes that are longer than 1. Without a full axis map, shapes line up at their ends."""
    results = [sizes_of(result) for result in op.results]

    def size(sizes: Sequence[int], axis: int | None) -> int:
        return sizes[axis] if axis is not None and -len(sizes) <= axis < len(sizes) else 1

    if (axis_map := axis_map_of(op)) is not None and axis_map.is_permutable:
        operands = {index: sizes_of(op.operands[index]) for index in axis_map.operand_axes}
        axes = [
            _Axis(
                [size(sizes, axis.operands.get(index)) for index, sizes in operands.items()] or [1],
                [size(sizes, axis.result) for sizes in results],
                axis.is_parallel,
            )
            for axis in axis_map.axes
        ]
        axes = axes if order is None else [axes[number] for number in order]
    else:
        input = sizes_of(input_of(cast(TensorOp, op)) or op.results[0])
        axes = [
            _Axis([size(input, axis)], [size(sizes, axis) for sizes in results], True)
            for axis in range(-max(len(input), len(results[0])), 0)
        ]
    return [axis for axis in axes if max(*axis.operands, *axis.results) != 1]


def _product(op: Operation, products: int) -> dict[str, int]:
    *outer, channels = sizes_of(op.results[0]) or (1,)
    rows = products // (channels or 1)
    window = prod(sizes_of(op.filter)[1:-1]) if isinstance(op, tfl.ConvolutionOp) else 1
    return {
        "multiply_adds": products,
        "padded_multiply_adds": rows * (channels + -channels % _LANES),
        "row_elements": rows,
        "window_runs": prod(outer) * window * (window > 1),
        "matrices": prod(outer[:-1]) if isinstance(op, tfl.BatchMatMulOp) else 0,
        "weight_bytes": _bytes(filter(is_static, _tensors(op))),
        "read_bytes": _bytes(x for x in _tensors(op) if not is_static(x)),
        "bytes": _bytes(op.results),
    }


def _elementwise(op: Operation, order: Sequence[int] | None) -> dict[str, int]:
    """A run ends where an operand starts or stops being broadcast."""
    loops = _merged(
        (tuple(size == 1 for size in axis.operands), axis.results[0]) for axis in _axes(op, order)
    )
    size = _bytes(op.results)
    return {
        "bytes": size,
        "read_bytes": _bytes(op.operands),
        "broadcast_bytes": size * (len(set(map(sizes_of, op.operands))) > 1),
        "runs": prod(loops[:-1]) * (len(loops) > 1),
        "outer_runs": prod(loops[:-2]) * (len(loops) > 2),
    }


def _reduction(op: Operation, order: Sequence[int] | None) -> dict[str, int]:
    """Kernels either reduce each run to a number, or combine whole runs."""
    axes = _axes(op, order)
    loops = _merged((axis.results == [1], axis.operands[0]) for axis in axes)
    kind = "reduced" if axes and axes[-1].results == [1] else "kept"
    return {
        "bytes": _bytes(op.results),
        f"{kind}_bytes": _bytes(op.operands[:1]),
        f"{kind}_runs": prod(loops[:-1]),
        f"{kind}_outer_runs": prod(loops[:-2]),
    }


def _copied_run(op: Operation, order: Sequence[int] | None) -> int:
    """A run is what one index picks, or else it ends with the last axis that the op works along."""
    if isinstance(op, tfl.GatherOp):
        return prod(sizes_of(op.params)[op.option("axis") :][1:])
    if isinstance(op, tfl.GatherNdOp):
        return prod(sizes_of(op.params)[sum(sizes_of(op.indices)[-1:]) :])
    if isinstance(op, tfl.EmbeddingLookupOp):
        return prod(sizes_of(op.results[0])[1:])
    run = 1
    for axis in reversed(_axes(op, order)):
        run *= min(sum(sizes) // len(sizes) for sizes in (axis.operands, axis.results))
        if not axis.is_parallel or axis.operands[0] != axis.results[0]:
            break
    return run


def _copy(op: Operation, order: Sequence[int] | None) -> dict[str, int]:
    count = sum(prod(sizes_of(result)) for result in op.results)
    amounts = {"bytes": _bytes(op.results), "runs": count // (_copied_run(op, order) or 1)}
    amounts["rows"] = sum(prod(sizes_of(result)[:-1]) for result in op.results)
    if isinstance(op, tfl.Pool2DOp):
        amounts["window_elements"] = count * prod(op.window)
        amounts["window_runs"] = amounts["rows"] * prod(op.window)
    return amounts
