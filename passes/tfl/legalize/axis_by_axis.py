"""Lower ranks for ops that change each axis on its own, and so can take a few at a time."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.passes import dims, known, rebuild
from edgeir.passes.tfl.build import sliced, strided
from edgeir.passes.tfl.legalize.axes import apart, merging, within
from edgeir.passes.tfl.legalize.builders import (
    as_slice,
    indices,
    require_one_element_type,
    reshaped,
    taken_positions,
)
from edgeir.passes.tfl.views import Slice

T = TypeVar("T")


def _axis_by_axis(
    op: Operation,
    changes: Mapping[int, T],
    limit: int,
    build: Callable[[SSAValue, dict[int, T]], SSAValue],
) -> SSAValue:
    """Split an op that changes each axis on its own into steps of as many axes as may be."""
    x, pending = op.operands[0], list(changes)
    require_one_element_type(x, op.results[0])
    shape = dims(x)
    while pending:
        count = len(pending)
        while (
            count > 1 and len(merging(shape, apart(shape, pending[:count]), limit).groups) > limit
        ):
            count -= 1
        axes, pending = pending[:count], pending[count:]
        merged = within(limit, shape, apart(shape, axes))
        x = build(reshaped(x, merged.shape(shape)), {merged.place(a): changes[a] for a in axes})
        shape = tuple(dims(x)[merged.place(a)] if a in axes else n for a, n in enumerate(shape))
    return reshaped(x, dims(op.results[0]))


def _for_each_axis(x: SSAValue, entries: Mapping[int, Any], default: Any) -> SSAValue:
    return indices([entries.get(axis, default) for axis in range(len(dims(x)))])


def lower_slice(op: Slice, limit: int) -> SSAValue:
    """slice(x), strided_slice(x)  =>  the same, with the whole axes merged"""

    def build(x: SSAValue, taken: dict[int, range]) -> SSAValue:
        if isinstance(op, tfl.SliceOp):
            return sliced(x, taken)
        return strided(x, {axis: as_slice(positions) for axis, positions in taken.items()})

    return _axis_by_axis(op, taken_positions(op), limit, build)


def lower_pad(op: PaddingOp, limit: int) -> SSAValue:
    """pad(x), padv2(x), mirror_pad(x)  =>  the same, with the unpadded axes merged"""
    widths = known(constant_array(op.padding), "its padding is not constant").tolist()

    def build(x: SSAValue, pairs: dict[int, Any]) -> Any:
        value = [reshaped(each, ()) for each in op.operands[2:]]
        return rebuild(op, operands=[x, _for_each_axis(x, pairs, (0, 0)), *value])

    return _axis_by_axis(op, {a: pair for a, pair in enumerate(widths) if any(pair)}, limit, build)


def lower_tile(op: tfl.TileOp, limit: int) -> SSAValue:
    """tile(x)  =>  the same, with the unrepeated axes merged"""
    multiples = known(constant_ints(op.multiples), "its multiples are not constant")
    changes = {axis: count for axis, count in enumerate(multiples) if count != 1}
    return _axis_by_axis(op, changes, limit, lambda x, n: tfl.tile(x, _for_each_axis(x, n, 1)))


def lower_reverse(op: tfl.ReverseV2Op, limit: int) -> SSAValue:
    """reverse_v2(x)  =>  the same, with the other axes merged"""
    changes = dict.fromkeys(known(op.reversed_axes, "its axes are not constant"))

    def build(x: SSAValue, axes: Collection[int]) -> SSAValue:
        for axis in axes:  # LiteRT takes several axes only if they are neighbours
            x = tfl.reverse_v2(x, [axis])
        return x

    return _axis_by_axis(op, changes, limit, build)
