"""A program as a runtime will see it: lists of operators, and the tensors between them.

A file has no calls, statistics or control nodes, so these lists look through them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.graph import all_ops
from edgeir.dialects.core.limits import MAX_CALL_DEPTH, MAX_INLINED_OPS
from edgeir.dialects.core.symbols import call_totals, count_inner_ops, find_callee, is_private
from edgeir.dialects.core.xdsl_compat import operands_of
from edgeir.dialects.tfl.companions import StatsOp


@dataclass(eq=False, slots=True)
class Tensor:
    value: SSAValue
    producer: Node | None = None
    """The node that writes it; None for what comes from outside the subgraph."""
    uses: int = 0
    """The number of uses. To be an output of the subgraph counts as one."""
    is_output: bool = False


class Node(NamedTuple):
    op: Operation
    inputs: Sequence[Tensor]
    """The operands, then what the op's regions capture, then the control tokens."""
    outputs: Sequence[Tensor]


class Survey:
    """What lies under an op, found once for all the rules that look through it."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.ops = all_ops(root)

    @cached_property
    def subgraphs(self) -> list[list[Node]]:
        """The nodes of each function and region, in the order that they are stored."""
        return list(_subgraphs([op for op in self.ops if op.regions or type(op) is CallOp]))


def _subgraphs(ops: Sequence[Operation]) -> Iterator[list[Node]]:
    callees = (find_callee(op, op.callee) for op in ops if isinstance(op, CallOp))
    inlined = {callee for callee in callees if callee is not None and is_private(callee)}
    functions = [op for op in ops if isinstance(op, FuncOp)] if inlined else []
    totals = (total for _, total in call_totals(functions, _callees, count_inner_ops))
    budget = MAX_INLINED_OPS if max(totals, default=0) <= MAX_INLINED_OPS else 0
    for op in ops:
        if op not in inlined and not isinstance(op, (ModuleOp, tfl.ControlNodeOp)):
            for block in (block for region in op.regions for block in region.blocks):
                subgraph = _Subgraph(budget)
                for output in subgraph.add_block(block, [Tensor(x) for x in block.args], [op]):
                    output.uses += 1
                    output.is_output = True
                budget = subgraph.budget
                yield subgraph.nodes


def _callees(function: FuncOp) -> list[FuncOp]:
    found = (find_callee(op, op.callee) for op in function.walk() if type(op) is CallOp)
    return [callee for callee in found if callee is not None]


class _Tensors(dict[SSAValue, Tensor]):
    def __missing__(self, captured: SSAValue) -> Tensor:
        return self.setdefault(captured, Tensor(captured))


@dataclass
class _Subgraph:
    budget: int
    """The ops that may still be inlined. Past the limits calls stay, and no file is written."""
    nodes: list[Node] = field(default_factory=list)

    def add_block(
        self, block: Block, arguments: Sequence[Tensor], callers: Sequence[Operation]
    ) -> list[Tensor]:
        """Add the ops of a block, and give the tensors that it ends with."""
        tensors = _Tensors(zip(block.args, arguments, strict=False))
        for outer in block.ops:
            if outer.next_op is None:
                return [tensors[value] for value in outer.operands]
            op = outer.controlled if type(outer) is tfl.ControlNodeOp else outer
            operands = [*operands_of(op), *_captured(op), *(() if op is outer else outer.operands)]
            inputs = [tensors[value] for value in operands]
            if type(op) is StatsOp:
                outputs = inputs
            elif type(op) is CallOp and (callee := self._inlinable(op, callers)):
                self.budget -= len(callee.body.block.ops)
                outputs = self.add_block(callee.body.block, inputs, [*callers, callee])
            else:
                outputs = self._add_node(
                    op, inputs, [*op.results, *outer.results[len(op.results) :]]
                )
            tensors.update(zip(outer.results, outputs, strict=False))
        return []

    def _add_node(
        self, op: Operation, inputs: Sequence[Tensor], results: Sequence[SSAValue]
    ) -> list[Tensor]:
        outputs: list[Tensor] = []
        self.nodes.append(node := Node(op, inputs, outputs))
        outputs += [Tensor(value, node) for value in results]
        for tensor in inputs:
            tensor.uses += 1
        return outputs

    def _inlinable(self, call: CallOp, callers: Sequence[Operation]) -> FuncOp | None:
        callee = find_callee(call, call.callee)
        if callee is None or len(callee.body.blocks) != 1 or callee in callers:
            return None
        return callee if self.budget > 0 and len(callers) <= MAX_CALL_DEPTH else None


def _captured(op: Operation) -> list[SSAValue]:
    if not op.regions:
        return []
    inner = (nested for region in op.regions for nested in region.walk())
    used = dict.fromkeys(operand for nested in inner for operand in nested.operands)
    return [value for value in used if not op.is_ancestor(value.owner)]
