"""Which variables and tables each op uses, so that a cut keeps the ops that update them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.traits import MemoryEffectKind, get_effects

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_ints, is_variable
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl.companions import ResourceType
from edgeir.dialects.tfl.ops.opaque import OpaqueOp

_TAKES_HANDLE = (
    tfl.ReadVariableOp,
    tfl.AssignVariableOp,
    tfl.HashtableFindOp,
    tfl.HashtableImportOp,
    tfl.HashtableSizeOp,
)


@dataclass(frozen=True)
class Resource:
    """Something that keeps its contents from one call to the next."""

    identity: Hashable
    description: str = field(compare=False)


OPAQUE = Resource(OpaqueOp, "what custom ops may share")


def is_handle(value: SSAValue) -> bool:
    return isinstance(element_of(value), ResourceType)


class StateUses:
    """The state that each op may use, which includes all that its regions and callees do."""

    def __init__(self, module: ModuleOp) -> None:
        self._symbols = SymbolUses(module)
        self._handles: dict[SSAValue, set[Resource]] = {}
        self._own: dict[Operation, set[Resource]] = {}
        self._of_function: dict[Operation, set[Resource]] = {}
        for function in module.ops:
            for op in function.walk(region_first=True):
                if op is not function:
                    self._visit(op)

    def _visit(self, op: Operation) -> None:
        used = set(_named_by(op))
        for value in op.operands:
            if is_variable(value):
                used.add(Resource(value, "a variable tensor"))
            elif is_handle(value):
                used |= self._handles.get(value, set())
        if used:
            self._own[op] = used
        # A handle that comes out of an op may be any that went in.
        self._handles |= {result: self._inside(op) for result in op.results if is_handle(result)}

    def _inside(self, op: Operation) -> set[Resource]:
        return {resource for inner in op.walk() for resource in self._own.get(inner, ())}

    def of(self, op: Operation) -> set[Resource]:
        """What an op or a function uses."""
        used = self._inside(op)
        if callees := self._symbols.used_by(op.walk()):
            for function in {*callees, *self._symbols.reachable(callees)}:
                if function not in self._of_function:
                    self._of_function[function] = self._inside(function)
                used |= self._of_function[function]
        return used

    def of_calls(self, functions: Iterable[FuncOp]) -> set[Resource]:
        """What these functions use, other than to set it up."""
        ops = (op for function in functions for op in function.body.ops)
        return {used for op in ops if not isinstance(op, tfl.CallOnceOp) for used in self.of(op)}

    def updated_by(self, op: Operation) -> set[Resource]:
        """What an op may write."""
        if isinstance(op, tfl.ControlNodeOp):
            op = op.controlled
        effects = get_effects(op)
        if effects is not None and all(e.kind is not MemoryEffectKind.WRITE for e in effects):
            return set()
        used = self.of(op)
        # A custom op with results is there for them, or else each would keep all the others.
        return used - {OPAQUE} if op.results else used


def _named_by(op: Operation) -> Iterable[Resource]:
    if isinstance(op, tfl.VarHandleOp):
        name = op.option("shared_name")
        yield Resource((op.option("container"), name), f"the variable '{name}'")
    elif isinstance(op, tfl.HashtableOp):
        yield Resource(op.option("table_id"), f"table {op.option('table_id')}")
    elif isinstance(op, OpaqueOp):
        yield OPAQUE
        yield from (Resource(r, "a custom op's resource") for r in op.results if is_handle(r))
    elif isinstance(op, _TAKES_HANDLE) and not is_handle(handle := op.operands[0]):
        # Older files number their resources with plain integers.
        if numbers := constant_ints(handle):
            yield Resource(numbers, f"resource {numbers[0]}")
        elif isinstance(handle.owner, tfl.VarHandleOp | tfl.HashtableOp):
            yield from _named_by(handle.owner)
