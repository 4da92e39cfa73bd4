"""What a chain of reshapes, transposes, slices and broadcasts reads, as a nest of loops.

    x: 6x4 ── reshape 2x3x4 ── transpose [1, 0, 2]      3 steps of 4, 2 of 12, 4 of 1

Chains that read alike have the same loops, so a pattern need not know how a converter spelled one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import prod
from typing import Any, NamedTuple, cast

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array, element_of, is_constant, static_shape
from edgeir.dialects.tfl.ops.joining import AxisSplitOp
from edgeir.passes import constant, known, require
from edgeir.passes.rewrite.matching import Declined, static_dims
from edgeir.passes.tfl.build import reshaped, transposed
from edgeir.passes.tfl.permutations import perm_of
from edgeir.passes.tfl.views import Slice, is_view, plain_shape, viewed

Cut = Slice | AxisSplitOp | tfl.UnpackOp
Repetition = tfl.BroadcastToOp | tfl.TileOp

_LONGEST_CHAIN = 16


class Loop(NamedTuple):
    size: int
    stride: int
    """In elements of the source. A loop with a stride of 0 repeats them."""


Loops = tuple[Loop, ...]


def merged(loops: Iterable[Loop]) -> Loops:
    """The fewest loops that read the same elements in the same order."""
    nest: list[Loop] = []
    for loop in loops:
        if nest and nest[-1].stride == loop.size * loop.stride:
            nest[-1] = Loop(nest[-1].size * loop.size, loop.stride)
        elif loop.size > 1:
            nest.append(loop)
    return tuple(nest)


def by_axis(loops: Loops, shape: Sequence[int]) -> list[Loops]:
    """The loops of each axis; decline if an axis ends in the middle of a step."""
    rest, axes = list(loops), []
    for size in shape:
        own = []
        while size > 1:
            loop = rest.pop(0)
            taken = min(size, loop.size)
            require(max(size, loop.size) % taken == 0, "a reshape mixes transposed axes unevenly")
            own.append(Loop(taken, loop.stride * (loop.size // taken)))
            if taken < loop.size:
                rest.insert(0, Loop(loop.size // taken, loop.stride))
            size //= taken
        axes.append(tuple(own))
    return axes


def count(loops: Iterable[Loop]) -> int:
    return prod(loop.size for loop in loops)


def positions(loops: Loops) -> Array:
    """Where each element that the loops read lies, relative to the first."""
    steps = np.ix_(*(np.arange(size) * stride for size, stride in loops))
    return np.ravel(sum(steps))


def gathered(source: SSAValue, loops: Iterable[Loop], shape: Sequence[int]) -> SSAValue:
    """At most one transpose, for loops that read each element of the source once."""
    nest = merged(loops)
    if len(nest) > 1:
        stored = sorted(nest, key=lambda loop: -loop.stride)
        source = reshaped(source, [loop.size for loop in stored])
        source = transposed(source, [stored.index(loop) for loop in nest])
    return reshaped(source, shape)


@dataclass(frozen=True)
class Rearrangement:
    """The elements of `source` that the loops read from `offset` on, times `factor`."""

    source: SSAValue
    loops: Loops
    offset: int = 0
    factor: float = 1
    ops: tuple[Operation, ...] = ()

    @staticmethod
    def of(source: SSAValue) -> "Rearrangement":
        return Rearrangement(source, merged([Loop(prod(static_dims(source)), 1)]))

    def then(self, result: OpResult) -> "Rearrangement":
        """One op later."""
        op, offset, factor = result.op, self.offset, self.factor
        axes = [self.loops]
        if isinstance(op, tfl.MulOp):
            factor *= float(constant(op.rhs).item())
        elif not is_view(op):
            assert isinstance(op, tfl.TransposeOp | Cut | Repetition)
            axes = by_axis(self.loops, static_dims(op.input))
            if isinstance(op, tfl.TransposeOp):
                axes = [axes[axis] for axis in perm_of(op)]
            elif isinstance(op, Repetition):
                wanted = static_dims(result)
                pairs = zip(wanted, [()] * (len(wanted) - len(axes)) + axes, strict=True)
                axes = [(Loop(size // count(own), 0), *own) for size, own in pairs]
            else:
                for axis, taken in enumerate(box_of(result)):
                    skipped, axes[axis] = _cut(axes[axis], taken)
                    offset += skipped
        loops = merged(chain.from_iterable(axes))
        return Rearrangement(self.source, loops, offset, factor, (*self.ops, op))


def _cut(loops: Loops, taken: range) -> tuple[int, Loops]:
    """The offset and the loops of a part of one axis."""
    if len(taken) == count(loops):
        return 0, loops
    outer, step = loops[0], count(loops[1:])
    require(taken.start % step == taken.stop % step == 0, "a slice cuts a transposed axis unevenly")
    return taken.start // step * outer.stride, (Loop(len(taken) // step, outer.stride), *loops[1:])


def box_of(piece: OpResult) -> list[range]:
    """What a result of a slice or a split takes of each axis. `input_of` has to accept it."""
    op = piece.op
    assert isinstance(op, Cut)
    if isinstance(op, Slice):
        box = known(op.box, "the slice's bounds are not constant, or it has strides")
        return cast(list[range], list(box))
    axis = op.normalized_axis
    assert axis is not None
    sizes = [1 if isinstance(op, tfl.UnpackOp) else static_dims(each)[axis] for each in op.results]
    whole, start = list(map(range, static_dims(op.input))), sum(sizes[: piece.index])
    return [*whole[:axis], range(start, start + sizes[piece.index]), *whole[axis + 1 :]]


def input_of(op: object) -> SSAValue | None:
    """The tensor of static shape that an op rearranges, or multiplies by one number."""
    if isinstance(op, tfl.MulOp):
        number = constant_array(op.rhs)
        is_scaling = number is not None and number.size == 1 and element_of(op.lhs) == f32
        source = op.lhs if is_scaling and tfl.activation_of(op) == "NONE" else None
    elif isinstance(op, tfl.TransposeOp | Cut | Repetition):
        has_constant_indices = sum(not is_constant(each) for each in op.operands) <= 1
        source = op.input if has_constant_indices and not is_constant(op.input) else None
    else:
        source = viewed(op)
    if source is None:
        return None
    element = element_of(source)
    for each in (source, *cast(Operation, op).results):
        if static_shape(plain_shape(each)) is None or element_of(each) != element:
            return None
    return source


def trace(value: SSAValue, through: Any, *, shared: bool = False) -> Rearrangement:
    """The longest chain of views and of ops of the classes `through` that ends in the value.

    Unless they may be `shared`, the values inside the chain have no other users.
    """
    results: list[OpResult] = []
    while len(results) < _LONGEST_CHAIN and (shared or not results or value.has_one_use()):
        op = value.owner
        if not (isinstance(op, through) or is_view(op)) or (source := input_of(op)) is None:
            break
        assert isinstance(value, OpResult)
        results.append(value)
        value = source
    found = Rearrangement.of(value)
    for result in reversed(results):
        try:
            found = found.then(result)
        except Declined:  # No loops describe the whole chain, so it starts anew here.
            found = Rearrangement.of(value).then(result)
        value = result
    return found
