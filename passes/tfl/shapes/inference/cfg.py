"""The control-flow graph of a model: one list of ops, and the join points between its blocks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl import companions
from edgeir.passes.tfl.shapes.inference.callees import call_counts, callee_names, functions_of


@dataclass(eq=False)
class JoinPoint:
    """Values that no rule computes: they take whatever the branches, calls or loops feed them."""

    targets: list[SSAValue]
    feed_count: int = 0


class CFG:
    """The ops that the public functions reach. A call or a loop comes before the ops inside it.

    A call is entered only if it has its callee to itself; see `unshared_callees`.
    """

    def __init__(self, module: ModuleOp, roots: Sequence[FuncOp] = ()) -> None:
        """With `roots`, other public functions take part only if they may share variables."""
        self._functions, self._calls = functions_of(module), call_counts(module)
        self.functions = [f for f in self._functions.values() if is_public(f)]
        if roots and not any(isinstance(op, tfl.VarHandleOp) for op in module.walk()):
            self.functions = list(roots)
        self.ops: list[Operation] = []
        self.feeds: dict[Operation, dict[int, JoinPoint]] = {}
        """The join point of each operand, for the ops that only hand values over."""
        self._initializers: set[FuncOp] = set()

        pending: list[Iterator[Operation]] = [_ops_in([f.body.block for f in self.functions])]
        while pending:
            if (op := next(pending[-1], None)) is None:
                pending.pop()
            else:
                self.ops.append(op)
                if blocks := self._enter(op):
                    pending.append(_ops_in(blocks))
        self._link_variables()

    def _enter(self, op: Operation) -> list[Block]:
        """Link an op to the blocks that it runs, and return those."""
        if isinstance(op, tfl.WhileOp):
            cond, body = op.cond.block, op.body.block
            self._link([op, _end(body)], [cond.args, body.args, op.results])
            self._link([_end(cond)], [])
            return [cond, body]
        if isinstance(op, tfl.IfOp | tfl.ControlNodeOp):
            blocks = [region.block for region in op.regions]
            self._link([op], [])
            self._link(map(_end, blocks), [op.outputs])
            return blocks
        if isinstance(op, tfl.CallOnceOp):
            self._link([op], [])
            function = self._functions.get(op.option("session_init_function"))
            if function is None or is_public(function) or function in self._initializers:
                return []
            self._initializers.add(function)
            return [function.body.block]
        names = callee_names(op)
        if not names or not all(map(self._is_unshared, names)):
            return []
        callees = [self._functions[name] for name in names]
        self.functions += callees
        blocks = [callee.body.block for callee in callees]
        self._link([op], [block.args for block in blocks], int(isinstance(op, companions.IfOp)))
        self._link(map(_end, blocks), [op.results])
        return blocks

    def _is_unshared(self, name: str) -> bool:
        function = self._functions.get(name)
        return function is not None and not is_public(function) and self._calls[name] == 1

    def _link(
        self, sources: Iterable[Operation], targets: Sequence[Sequence[SSAValue]], first: int = 0
    ) -> None:
        ops = list(sources)
        joins = [JoinPoint(list(values), len(ops)) for values in zip(*targets, strict=True)]
        self.feeds |= {op: dict(enumerate(joins, first)) for op in ops}

    def _link_variables(self) -> None:
        """What is assigned to a variable feeds all reads of it, if each handle can be traced."""
        accesses = [o for o in self.ops if isinstance(o, tfl.ReadVariableOp | tfl.AssignVariableOp)]
        handles = [h for op in accesses if isinstance(h := op.resource_id.owner, tfl.VarHandleOp)]
        if len(handles) != len(accesses):
            return
        variables: dict[tuple[str, str], JoinPoint] = {}
        for op, handle in zip(accesses, handles, strict=True):
            # A variable also holds what the last run left, which counts as a feed.
            join = variables.setdefault(handle.variable_key, JoinPoint([], feed_count=1))
            if isinstance(op, tfl.ReadVariableOp):
                join.targets.append(op.output)
                self.feeds[op] = {}
            else:
                join.feed_count += 1
                self.feeds[op] = {1: join}


def _ops_in(blocks: Sequence[Block]) -> Iterator[Operation]:
    return (op for block in blocks for op in block.ops)


def _end(block: Block) -> Operation:
    assert block.last_op is not None
    return block.last_op
