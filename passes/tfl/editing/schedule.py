"""Ordering ops so that fewer bytes are live at once."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation

from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.graph import producers
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.tfl.flatbuffer.control_edges import METADATA_NAME, has_edges
from edgeir.dialects.tfl.flatbuffer.metadata import named_metadata
from edgeir.passes import Pass, PassContext
from edgeir.passes.analysis.layers import Calls, is_step
from edgeir.passes.analysis.memory import Dataflow, Memory
from edgeir.passes.analysis.ordering import best_order
from edgeir.passes.rewrite.effects import is_pure


class ScheduleForMemory(Pass):
    """Reorders ops to lower the peak of live activations and the arena, and raises neither.

    Ops with state, with control edges or with unknown effects keep their order among themselves.
    """

    name = "tfl-schedule-for-memory"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        # Control edges that are left in the metadata name operators by number.
        if has_edges(named_metadata(op).get(METADATA_NAME, b"")):
            message = f"nothing is reordered: the edges in '{METADATA_NAME}' cannot be followed"
            warn(message, op)
            return
        calls = Calls(op)
        memory = Memory(calls)
        # Callees and inner blocks go first, since they count towards the ops around them.
        for function in calls.callees_first:
            for block in function.walk_blocks(reverse=True):
                _schedule(block, memory, shared)


def _schedule(block: Block, memory: Memory, shared: PassContext) -> None:
    flow = Dataflow(block, memory)
    present = list(range(len(flow.steps)))
    if len(present) < 2 or flow.steps[-1] is block.last_op:  # it may be an unknown terminator
        return
    if (order := best_order(flow, _needs(flow.steps))) == present:
        return
    _rearrange(block, [flow.steps[step] for step in order])
    old, new = flow.footprint(present), flow.footprint(order)
    shared.count("bytes off the peak", old.peak - new.peak)
    shared.count("bytes off the arena", old.arena - new.arena)
    change = f"peak {old.peak} -> {new.peak} bytes, arena {old.arena} -> {new.arena} bytes"
    shared.remark("passed", change, block.parent_op() or flow.steps[0])


def _needs(steps: Sequence[Operation]) -> list[list[int]]:
    """For each step, those that must run before it."""
    numbers = {op: number for number, op in enumerate(steps)}
    overwritten = {
        inner.operands[index]
        for op in steps
        for inner in op.walk()
        if isinstance(inner, TensorOp)
        for index in inner.STATE
    }
    needs: list[list[int]] = []
    last_pinned: list[int] = []
    for number, op in enumerate(steps):
        earlier = [numbers[each] for each in producers(values_read_by(op)) if each in numbers]
        if op.regions or not is_pure(op) or not overwritten.isdisjoint(op.operands):
            earlier, last_pinned = last_pinned + earlier, [number]
        needs.append(list(dict.fromkeys(earlier)))
    return needs


def _rearrange(block: Block, steps: Sequence[Operation]) -> None:
    """Each constant comes just before its first user, as in a model that has been read."""
    *body, terminator = block.ops
    constants = dict.fromkeys(op for op in body if not is_step(op))
    ordered: dict[Operation, None] = {}
    for step in steps:
        ordered |= {op: None for op in producers(values_read_by(step)) if op in constants}
        ordered[step] = None
    for op in ordered | constants:
        block.insert_op_before(block.detach_op(op), terminator)
