"""The few ops that one rewrite concerns, cut out as a program of their own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Operation, OpResult, Region, SSAValue

from edgeir.dialects.core.graph import is_source, producers
from edgeir.dialects.core.symbols import MAIN, fresh_names, ops_run_by, symbol_name

# A pattern seldom looks further up the graph than this.
_MAX_DEPTH = 12


def matched_ops(root: Operation, inputs: Collection[SSAValue]) -> list[Operation]:
    """The ops on the paths from a replacement's inputs to the op that it replaces, in order."""
    ordered: dict[Operation, None] = {}
    is_on_path: dict[Operation, bool] = {}

    def reaches_input(value: SSAValue, depth: int) -> bool:
        if value in inputs:
            return True
        if not isinstance(value, OpResult) or depth > _MAX_DEPTH:
            return False
        if value.op not in is_on_path:
            reached = [reaches_input(operand, depth + 1) for operand in value.op.operands]
            is_on_path[value.op] = any(reached)
            if any(reached):
                ordered[value.op] = None
        return is_on_path[value.op]

    for operand in root.operands:
        reaches_input(operand, 1)
    return [*ordered, root]


@dataclass(frozen=True)
class Excerpt:
    module: ModuleOp
    """The function, and private copies of those that it calls."""
    function: FuncOp
    arguments: list[SSAValue]
    """The values of the program that became the function's arguments."""

    @classmethod
    def of(
        cls, ops: Sequence[Operation], results: Sequence[SSAValue], first: Sequence[SSAValue] = ()
    ) -> "Excerpt":
        """A function of copies of the ops and their constants. Its arguments start with `first`."""
        defined = {result for op in ops for result in op.results}
        read = [*(operand for op in ops for operand in op.operands), *results]
        outer = [value for value in dict.fromkeys([*first, *read]) if value not in defined]
        sources = dict.fromkeys(filter(is_source, producers(outer)))
        arguments = [value for value in outer if value.owner not in sources]
        block = Block(arg_types=[value.type for value in arguments])
        copies: dict[SSAValue, SSAValue] = dict(zip(arguments, block.args, strict=True))
        block.add_ops(op.clone(copies) for op in (*sources, *ops))
        block.add_op(ReturnOp(*(copies[value] for value in results)))
        types = block.arg_types, [value.type for value in results]
        reached = dict.fromkeys(inner for op in ops for inner in ops_run_by(op))
        callees = [op.clone() for op in reached if isinstance(op, FuncOp)]
        for callee in callees:
            callee.sym_visibility = StringAttr("private")
        taken = set(map(symbol_name, callees))
        name = next(fresh_names(MAIN, taken)) if MAIN in taken else MAIN
        function = FuncOp(name, types, Region(block))
        return cls(ModuleOp([function, *callees]), function, arguments)
