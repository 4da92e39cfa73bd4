"""Which ops do work when a model runs, and which functions they call."""

from functools import cache

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import ConstantLike, IsTerminator

from edgeir.dialects import tfl
from edgeir.dialects.core.graph import post_order
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.ops.constants import SparseConstant

_OTHER_SOURCES = (SparseConstant, tfl.NoValueOp, tfl.UndefinedOp, tfl.ExternalConstOp)


def is_step(op: Operation) -> bool:
    """Whether the op runs. Constants, absent operands and terminators do not."""
    return _runs(type(op), bool(op.operands))


@cache
def _runs(kind: type[Operation], has_operands: bool) -> bool:
    if kind.has_trait(IsTerminator, value_if_unregistered=False):
        return False
    is_constant = kind.has_trait(ConstantLike, value_if_unregistered=False)
    return has_operands or not (is_constant or issubclass(kind, _OTHER_SOURCES))


def layers_of(op: Operation) -> list[Operation]:
    """The op and those inside it, as far as a file has an operator for them."""
    if not op.regions:
        return [op] if is_step(op) else []
    forwarded = {call for inner in op.walk() if inner.regions for call in forwarded_calls(inner)}
    steps = (inner for inner in op.walk() if is_step(inner) and inner not in forwarded)
    return [step for step in steps if not isinstance(step, (tfl.ControlNodeOp, FuncOp))]


def uncontrolled(value: SSAValue) -> SSAValue:
    """The value itself or, if a control node hands it on, the result inside, which has its name."""
    while (
        isinstance(value, OpResult)
        and isinstance(node := value.op, tfl.ControlNodeOp)
        and value is not node.control
    ):
        value = node.controlled.results[value.index]
    return value


class Calls:
    """The functions of a module that have a body, and who calls them."""

    def __init__(self, module: ModuleOp) -> None:
        self.functions = [op for op in module.ops if isinstance(op, FuncOp) and op.body.blocks]
        self._symbols = SymbolUses(module) if len(self.functions) > 1 else None
        self.callees_first = post_order(self.functions, self._sorted_callees)
        self._ranks: dict[Operation, int] = {f: n for n, f in enumerate(self.callees_first)}

    def callees(self, op: Operation) -> list[FuncOp]:
        """The functions that the op itself names, except by a call that closes a cycle."""
        if not (named := self._named_by(op)):
            return named
        while op not in self._ranks and (parent := op.parent_op()):
            op = parent
        return [callee for callee in named if self._ranks[callee] < self._ranks[op]]

    def _named_by(self, op: Operation) -> list[FuncOp]:
        named = self._symbols.used_by([op]) if self._symbols else ()
        return [callee for callee in named if isinstance(callee, FuncOp) and callee.body.blocks]

    def _sorted_callees(self, function: FuncOp) -> list[FuncOp]:
        """The callees by name, so that the order of ops does not decide where a cycle is cut."""
        named = {callee for op in function.walk() for callee in self._named_by(op)}
        return sorted(named, key=lambda callee: callee.sym_name.data, reverse=True)
