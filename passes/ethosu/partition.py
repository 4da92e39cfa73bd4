"""Outlining what runs on the NPU."""

from collections.abc import Sequence
from itertools import groupby

from xdsl.dialects.builtin import ModuleOp, UnitAttr
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import ethosu
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.core.symbols import fresh_names, symbol_name
from edgeir.dialects.ethosu.base import EthosUOp
from edgeir.dialects.ethosu.memory import ViewOp
from edgeir.passes import Pass, PassContext
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.rewrite.rewriter import place_like

REGION_MARK = "ethosu.region"


class Partition(Pass):
    """Outlines the `ethosu` ops as few private functions, marked `ethosu.region`, as can be.

    A region ends only where one of its results has to pass through the CPU. `inline` undoes it.
    """

    name = "ethosu-partition"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        taken = set(map(symbol_name, op.ops))
        for function in list(op.ops):
            if not isinstance(function, FuncOp) or REGION_MARK in function.attributes:
                continue
            names = fresh_names(f"{function.sym_name.data}_npu", taken)
            for block in list(function.walk_blocks()):
                for region in _schedule(block):
                    op.body.block.add_op(_outline(block, region, next(names)))
                    shared.count("NPU regions")


def _is_on_npu(op: Operation) -> bool:
    return isinstance(op, EthosUOp) and not isinstance(op, ethosu.ConstOp) and is_pure(op)


def _prepares_input(op: Operation) -> bool:
    steps = (ViewOp, ethosu.ReadOp, ethosu.ConvertToNhwcOp, ethosu.UpscaleOp, ethosu.PadOp)
    return isinstance(op, steps) and _is_on_npu(op)


def _schedule(block: Block) -> list[list[Operation]]:
    """Reorder a block into turns of the CPU (even) and the NPU (odd), and give those of the NPU.

    Each op takes the first turn that it can, which makes the number of turns the least. But a
    view, or a step of an input's DMA chain, waits for its first user.
    """
    ops = list(block.ops)[:-1]
    if not any(map(_is_on_npu, ops)):
        return []
    turns: dict[object, int] = {}
    turn_of_state = 0
    for op in ops:
        turn = max((turns.get(value.owner, 0) for value in values_read_by(op)), default=0)
        turn += turn % 2 != _is_on_npu(op)
        if not is_pure(op):
            turn = turn_of_state = max(turn, turn_of_state)
        turns[op] = turn
    for op in filter(_prepares_input, reversed(ops)):
        users = [use.operation for use in op.results[0].uses]
        if users and all(user in turns and _is_on_npu(user) for user in users):
            turns[op] = min(turns[user] for user in users)
    ops.sort(key=turns.__getitem__)
    for op in reversed(ops):
        Rewriter.insert_op(block.detach_op(op), InsertPoint.at_start(block))
    return [list(region) for turn, region in groupby(ops, turns.__getitem__) if turn % 2]


def _outline(block: Block, ops: Sequence[Operation], name: str) -> FuncOp:
    """Move ops into a function, with their constants, and leave a call in their place."""
    inside = set(ops)
    operands = dict.fromkeys(v for op in ops for v in op.operands if v.owner not in inside)
    constants = [v.owner for v in operands if isinstance(v.owner, ethosu.ConstOp)]
    inputs = [v for v in operands if not isinstance(v.owner, ethosu.ConstOp)]
    outputs = [
        v for op in ops for v in op.results if any(use.operation not in inside for use in v.uses)
    ]
    call = CallOp(name, inputs, [value.type for value in outputs])
    Rewriter.insert_op(call, InsertPoint.before(ops[0]))
    for value, result in zip(outputs, call.results, strict=True):
        value.replace_uses_with_if(result, lambda use: use.operation not in inside)

    body = Block(arg_types=[value.type for value in inputs])
    local: dict[SSAValue, SSAValue] = dict(zip(inputs, body.args, strict=True))
    body.add_ops(constant.clone(local) for constant in constants)
    for op in ops:
        op.operands = [local.get(value, value) for value in op.operands]
        body.add_op(block.detach_op(op))
    body.add_op(ReturnOp(*outputs))
    for constant in constants:
        if not constant.output.uses:
            Rewriter.erase_op(constant)

    function = FuncOp(name, (body.arg_types, call.result_types), Region(body), "private")
    function.attributes[REGION_MARK] = UnitAttr()
    for new in (call, function):
        place_like(new, ops[0])
    return function
