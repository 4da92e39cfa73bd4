"""Choosing the ops that change their layout.

Take `transpose(x) -> relu -> slice -> conv_2d`, where the slice keeps a quarter of x.
The layout of x floods the relu and the slice, and stops at the convolution, which is bound to its
own. Each tensor that was reached is an edge that costs the time of its transpose:

    new layout --(4 us)-- relu --(4 us)-- slice --(1 us)-- old layout

The cheapest cut is the last edge. So the relu and the slice take the layout of x, and the one
transpose that is left comes after the slice.

An op that would be slower in the new layout, such as a mean that is left with short runs, has one
more edge to the old layout, which costs the time that it would lose.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress

from xdsl.ir import Operation, OpResult, SSAValue, Use

from edgeir.dialects import tfl
from edgeir.passes import dims, require
from edgeir.passes.rewrite.analyses import analysis_if_made, cached_analysis
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.optimize.transposes.costs import (
    LEAST_OVERHEAD,
    Cost,
    cost,
    is_plain_transpose,
    overhead_near,
    slowdown,
)
from edgeir.passes.tfl.optimize.transposes.cut import source_side
from edgeir.passes.tfl.optimize.transposes.moves import Move, move_of
from edgeir.passes.tfl.permutations import Perm, composed, inverse, is_identity, perm_of

Plan = dict[Operation, Move]

_OLD, _NEW = "the old layout", "the new layout"
_LARGEST_REGION = 1000
"""The cut takes more than linear time, so a longer network changes a stretch at a time."""
_LARGE_REGION = 100
"""From this size on, a region that stays is not weighed again from each of its transposes."""


def _rejected_layouts(_: Operation) -> set[tuple[SSAValue, Perm]]:
    return set()


def plan_around(seed: tfl.TransposeOp, value: SSAValue, perm: Perm) -> Plan:
    """The best ops to move, of those that a new layout for a value can reach. Declines if none."""
    rejected = analysis_if_made(_rejected_layouts) or ()
    require((value, perm) not in rejected, "this layout has already been rejected for its region")
    moves, layouts = _flood(seed, value, perm)
    require(moves, "no op beside it can change its layout")
    try:
        return _best_of(moves, layouts)
    except Declined:
        if len(moves) >= _LARGE_REGION:
            cached_analysis(_rejected_layouts, seed).update(layouts.items())
        raise


def _best_of(moves: Plan, layouts: dict[SSAValue, Perm]) -> Plan:
    tensors = [(list(_sides(v, p, moves)), cost(v, p)) for v, p in layouts.items()]

    def cheapest(overhead: int, slowdowns: Mapping[Operation, int]) -> Plan:
        edges = [(sides, each.total(overhead)) for sides, each in tensors]
        edges += [([id(op), _OLD], time) for op, time in slowdowns.items() if time > 0]
        chosen = source_side(edges, _NEW, _OLD)
        return {op: move for op, move in moves.items() if id(op) in chosen}

    # Timing ops is slow. A cut's price is linear in the overhead, so if no op moves at either
    # extreme, none does in between. And slowdowns can only take ops out of a plan.
    extremes = LEAST_OVERHEAD, LEAST_OVERHEAD + sum(each.time for _, each in tensors)
    may_move = any(cheapest(overhead, {}) for overhead in extremes)
    overhead = overhead_near(next(iter(layouts))) if may_move else 0
    plan = cheapest(overhead, {}) if may_move else {}
    slowdowns = {op: slowdown(op, move.order) for op, move in plan.items()}
    if any(time > 0 for time in slowdowns.values()):
        plan = cheapest(overhead, slowdowns)
    before, after = (
        [each.total(overhead) for each in costs if each.ops]
        for costs in (_costs_before(plan), _costs_after(plan))
    )
    # An op that gains is no reason to move, or `sink_transpose` could move it back for ever.
    lost = max(sum(map(slowdowns.__getitem__, plan)), 0)
    require(sum(after) + lost < sum(before), "no other layout is quicker")
    require(len(after) <= len(before), "the quickest layout needs more ops")
    return plan


def _flood(seed: Operation, start: SSAValue, perm: Perm) -> tuple[Plan, dict[SSAValue, Perm]]:
    moves: Plan = {}
    layouts = {start: perm}
    queue = deque([start])
    while queue and len(moves) < _LARGEST_REGION:
        value = queue.popleft()
        for op in (value.owner, *(use.operation for use in value.uses)):
            if op.parent is not seed.parent or op in moves or not isinstance(op, Operation):
                continue
            with suppress(Declined):
                move = move_of(op, value, layouts[value])
                tensors = move.tensors()
                if all(layouts.get(tensor, new) == new for tensor, new in tensors.items()):
                    moves[op] = move
                    queue += [tensor for tensor in tensors if tensor not in layouts]
                    layouts |= tensors
    return moves, layouts


def _sides(value: SSAValue, perm: Perm, moves: Plan) -> Iterator[Hashable]:
    """The writer and readers of a value: ops that are free to choose, and the others' layouts.

    The value needs a transpose unless they all agree. A transpose that is there already sides
    with the layout in which it is cheaper. Ops go by `id`, as xDSL hashes them in Python.
    """

    def cheaper(old: Cost, new: Cost) -> list[str]:
        return [] if old == new else [_OLD if old < new else _NEW]

    if is_plain_transpose(op := value.owner):
        own = perm_of(op)
        yield from cheaper(cost(op.input, own), cost(op.input, composed(own, perm)))
    else:
        yield id(op) if _is_written_anew(value, moves) else _OLD
    for use in value.uses:
        if is_plain_transpose(op := use.operation):
            own = perm_of(op)
            yield from cheaper(cost(value, own), cost(value, composed(inverse(perm), own), perm))
        else:
            yield id(op) if _is_read_anew(use, moves) else _OLD


def _is_written_anew(value: SSAValue, plan: Plan) -> bool:
    return type(value) is OpResult and value.op in plan and not is_identity(plan[value.op].output)


def _is_read_anew(use: Use, plan: Plan) -> bool:
    return use.operation in plan and use.index in plan[use.operation].inputs


def is_still_read(value: SSAValue, plan: Plan) -> bool:
    """Whether anything needs the value in its old layout."""
    merges = _is_written_anew(value, plan)
    return not all(
        _is_read_anew(use, plan) or (merges and is_plain_transpose(use.operation))
        for use in value.uses
    )


def _inputs(plan: Plan) -> list[tuple[SSAValue, Perm]]:
    return [(op.operands[i], perm) for op, move in plan.items() for i, perm in move.inputs.items()]


def _outputs(plan: Plan) -> list[SSAValue]:
    return [result for op in plan for result in op.results if _is_written_anew(result, plan)]


def _transposes(plan: Plan) -> set[tfl.TransposeOp]:
    """The transposes at the boundary of the plan, and inside it."""
    writers = [value.owner for value, _ in _inputs(plan)]
    readers = [use.operation for value in _outputs(plan) for use in value.uses]
    return {op for op in (*writers, *readers) if is_plain_transpose(op)}


def _costs_before(plan: Plan) -> list[Cost]:
    distinct = {(op.input, perm_of(op)) for op in _transposes(plan)}
    return [cost(*transpose) for transpose in distinct]


def _costs_after(plan: Plan) -> list[Cost]:
    """The cut is an estimate where more than two layouts meet. This is exact."""

    def way_to(value: SSAValue, perm: Perm) -> tuple[SSAValue, Perm, Perm | None]:
        if is_plain_transpose(op := value.owner):
            value, perm = op.input, composed(perm_of(op), perm)
        if type(value) is OpResult and _is_written_anew(value, plan):
            written = plan[value.op].output
            return value, composed(inverse(written), perm), written
        return value, perm, None

    ways = list({way_to(value, perm) for value, perm in _inputs(plan)})
    for value in (*_outputs(plan), *(op.output for op in _transposes(plan))):
        if is_still_read(value, plan):
            ways.append(way_to(value, tuple(range(len(dims(value))))))
    return [cost(*way) for way in ways]
