r"""Computing a group of elementwise ops in the shape that needs the fewest reshapes.

    BEFORE                                        AFTER

      a (2x3x4)     b (2x3x4)                       a (2x3x4)   b (2x3x4)
      |             |                                 \        /
    reshape       reshape                                add
       \ (6x4)     / (6x4)                                |
            add                                       prelu(alpha: 4)
             |                                            |
        prelu(alpha: 4)                                   y (2x3x4)
             |
          reshape
             |
             y (2x3x4)

A group takes the shape on the other side of one of its reshapes, if that saves more reshapes at its
border than it adds. A reduction before the group joins it if `keep_dims` can give the new shape.
"""

from collections.abc import Callable, Iterator
from itertools import dropwhile, islice
from typing import Any, TypeGuard

from xdsl.dialects.builtin import i16
from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import (
    Dims,
    QuantizedType,
    Shape,
    TensorOp,
    constant_array,
    element_of,
    shape_of,
    static_shape,
    storage_of,
)
from edgeir.dialects.core.builder import build_like
from edgeir.dialects.core.graph import block_of, in_program_order
from edgeir.dialects.core.interfaces import broadcasting_operands, is_elementwise
from edgeir.dialects.core.shapes import reduced, tensor_type
from edgeir.dialects.tfl.targets.litert import PORTABLE_RANK
from edgeir.passes import group_pattern, known, producer, rebuild, require
from edgeir.passes.analysis.wide_values import once_if_wide
from edgeir.passes.rewrite.effects import touches_state
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.build import reshaped
from edgeir.passes.tfl.views import (
    MaybeView,
    is_view,
    known_shape,
    matching_axes,
    plain_shape,
    source_of,
    underlying,
    viewed,
)

_LARGEST_GROUP = 64
"""Each view beside a group weighs all of it, which would make long groups quadratic."""


def _is_weights(value: SSAValue) -> bool:
    """Delegates unpack weights ahead of time, and need them to go straight to their user."""
    op = value.owner
    if isinstance(op, tfl.DequantizeOp):
        return constant_array(op.input) is not None or _is_weights(op.input)
    return isinstance(op, tfl.DensifyOp)


def _can_join(op: object, old: Shape, block: Block | None) -> TypeGuard[Operation]:
    """Whether it is an op of the block that gives the shape `old`, and could give any."""
    if not is_elementwise(op) or op.parent is not block:
        return False
    result, *others = op.results or (None,)
    if result is None or others or shape_of(result) != old:
        return False
    # LiteRT's 16-bit sums pick their kernel by whether the shapes are equal.
    if isinstance(op, tfl.BinaryOp) and storage_of(element_of(op.lhs)) == i16:
        return False
    shape, shapes = plain_shape(result), [*map(plain_shape, op.operands)]
    if shape is None or not shapes or None in shapes or touches_state(op):
        return False
    # An operand that cannot broadcast may still differ from the result in what is dynamic.
    smaller = broadcasting_operands(op)
    fits = all(index in smaller or own == shape for index, own in enumerate(shapes))
    return fits and not _is_weights(result)


def _is_crowded(value: SSAValue, block: Block | None) -> bool:
    """Whether its users alone are too many for a group."""
    users = dict.fromkeys(use.operation for use in value.uses)
    if len(users) <= _LARGEST_GROUP:
        return False
    joining = (op for op in users if _can_join(op, shape_of(value), block))
    return any(islice(joining, _LARGEST_GROUP, None))


def _can_reduce_to(op: object, shape: Dims) -> TypeGuard[TensorOp]:
    """Whether it is a reduction that gives this shape if `keep_dims` is flipped."""
    if not isinstance(op, tfl.ReductionOp) or isinstance(element_of(op.input), QuantizedType):
        return False
    before, axes = plain_shape(op.input), op.reduced_axes
    if before is None or axes is None:
        return False
    return reduced(before, axes, not op.option("keep_dims")) == shape


def _operand_shape(own: Dims, old: Dims, new: Dims) -> Dims:
    """The shape that broadcasts against `new` as `own` does against `old`."""
    if own == old:
        return new
    core = tuple(dropwhile(lambda size: size == 1, own))
    if not core or old[-len(core) :] == new[-len(core) :]:
        return own if len(own) <= len(new) else core
    axes = known(matching_axes(old, new), "an operand broadcasts along axes that change")
    full = (1,) * (len(old) - len(own)) + own
    return tuple(full[axes[axis]] if axis in axes else 1 for axis in range(len(new)))


class _Move:
    """The connected ops that give the shape `old`, and what it takes to have them give `new`."""

    def __init__(self, seed: SSAValue, new: Dims) -> None:
        self.old, self.new = known_shape(seed), new
        require(self.old != new, "the reshape does not change the shape")
        require(
            max(len(self.old), len(new)) <= PORTABLE_RANK,
            "a rank is above what all of LiteRT's kernels take",
        )
        # A dynamic size may turn out to be 1, and broadcast.
        is_static = None not in self.old and None not in new
        require(
            is_static or matching_axes(self.old, new) is not None,
            "the reshape merges or splits axes of a dynamic shape",
        )
        self.members: dict[Operation, None] = {}
        self._grow(seed)
        require(self.members, "no elementwise op is beside it")
        elementwise = [op for op in self.members if not isinstance(op, tfl.ReductionOp)]
        for op in elementwise:
            rank = max(len(self._shape_for(value)) for value in op.operands)
            require(rank == len(new), "no operand would give the result its rank")
        self.inputs = {
            (value, self._shape_for(value))
            for op in elementwise
            for value in op.operands
            if value.owner not in self.members or shape_of(value) != self.old
        }
        self.built: dict[tuple[SSAValue, Dims], SSAValue] = {}
        self.kept_view: Operation | None = None
        """A view to copy behind the group, in place of a reshape."""
        self.inner_reshape: tfl.ReshapeOp | None = None

    def _grow(self, seed: SSAValue) -> None:
        block, values, seen = block_of(seed), [seed], {seed}
        while values:
            value = values.pop()
            is_crowded = value.has_more_than_one_use() and once_if_wide(_is_crowded, value, block)
            require(
                len(self.members) <= _LARGEST_GROUP and not is_crowded,
                "the group of ops is too large",
            )
            if _can_reduce_to(value.owner, self.new):
                self.members[value.owner] = None
            for op in (value.owner, *(use.operation for use in value.uses)):
                if op not in self.members and _can_join(op, self.old, block):
                    self.members[op] = None
                    near = {v for v in (*op.operands, *op.results) if self._is_full(v)} - seen
                    seen |= near
                    values += near

    def _is_full(self, value: SSAValue) -> bool:
        return shape_of(value) == self.old and constant_array(value) is None

    def _shape_for(self, operand: SSAValue) -> Dims:
        return _operand_shape(known_shape(operand), self.old, self.new)

    def _outside_users(self, value: SSAValue) -> Iterator[Operation]:
        users = (use.operation for use in value.uses)
        # A reduction is a member for its result; it reads its operand as it was.
        return (op for op in users if op not in self.members or isinstance(op, tfl.ReductionOp))

    def balance_ahead(self) -> tuple[int, int]:
        """The reshapes that are added and saved on the way in."""
        added = saved = 0
        for value, shape in self.inputs:
            if shape != shape_of(value) and constant_array(value) is None:
                require(not _is_weights(value), "packed weights would be reshaped")
                added += shape_of(underlying(value)) != shape
                saved += is_view(value.owner) and not any(self._outside_users(value))
        return added, saved

    def balance_behind(self) -> tuple[int, int]:
        """The reshapes that are added and saved on the way out."""
        added = saved = 0
        for op in self.members:
            users = list(self._outside_users(op.results[0]))
            views = [user for user in users if viewed(user) is op.results[0]]
            added += len(views) < len(users)
            saved += any(shape_of(v.results[0]) == self.new and v.results[0].uses for v in views)
        return added, saved

    def steps(self) -> Iterator[tuple[Operation, Callable[[Any], SSAValue]]]:
        views = [
            use.operation
            for op in self.members
            for use in op.results[0].uses
            if viewed(use.operation) is op.results[0]
        ]
        yield from [(op, self._move) for op in in_program_order(self.members)]
        yield from [(view, self._merge) for view in views]

    def _operand(self, value: SSAValue) -> SSAValue:
        if (shape := self._shape_for(value)) == shape_of(value):
            return value
        if (array := constant_array(value)) is not None:
            return tfl.const(array.reshape(static_shape(shape) or ()), element_of(value))
        key = underlying(value), shape
        if key not in self.built:
            self.built[key] = reshaped(*key)
        return self.built[key]

    def _move(self, op: Operation) -> SSAValue:
        type = tensor_type(element_of(op.results[0]), self.new)
        if isinstance(op, tfl.ReductionOp):
            moved = rebuild(op, result_type=type, keep_dims=not op.option("keep_dims"))
        else:
            moved = build_like(op, [*map(self._operand, op.operands)], [type]).results[0]
        if self.kept_view is not None:
            return build_like(self.kept_view, [moved], op.result_types).results[0]
        if any(self._outside_users(op.results[0])):
            return reshaped(moved, self.old)
        # The later steps will bypass this reshape, so it needs no constant of its own.
        if self.inner_reshape is None:
            self.inner_reshape = producer(reshaped(moved, self.old), tfl.ReshapeOp)
            return self.inner_reshape.output
        operands = [moved, self.inner_reshape.operands[1]]
        return build_like(self.inner_reshape, operands, op.result_types).results[0]

    def _merge(self, view: Operation) -> SSAValue:
        return reshaped(underlying(view.results[0]), known_shape(view.results[0]))


def _sink(source: SSAValue, result: SSAValue) -> _Move:
    move = _Move(result, known_shape(source))
    ahead, behind = move.balance_ahead(), move.balance_behind()
    # On a draw it still goes down, where it may meet others and leaves a fusion free.
    only_sinks = (ahead, behind) == ((0, 1), (1, 0))
    require(
        only_sinks or ahead[0] + behind[0] < ahead[1] + behind[1],
        "moving the reshape would not lower the number of reshapes",
    )
    # A draw saves nothing that would pay for the constant of a reshape.
    if only_sinks and isinstance(view := result.owner, Operation) and len(view.operands) == 1:
        move.kept_view = view
    return move


def _hoist(source: SSAValue, result: SSAValue) -> _Move:
    move = _Move(source, known_shape(result))
    ahead, behind = move.balance_ahead(), move.balance_behind()
    require(
        ahead[0] + behind[0] < ahead[1] + behind[1],
        "moving the reshape would not lower the number of reshapes",
    )
    return move


@group_pattern
def move_reshapes(op: MaybeView) -> Steps:
    """view(f(view(x), ...))  =>  f(x, ...), for any group f of elementwise ops"""
    require(len(op.results) == 1, "it has several results")
    result = op.results[0]
    source = source_of(result)
    try:
        return _sink(source, result).steps()
    except Declined:
        return _hoist(source, result).steps()
