"""Which symbols are used, and removing those that are not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.ir import Attribute, Operation
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.ops import TensorOp
from edgeir.passes import Pass, PassContext


class SymbolUses:
    """An analysis: the symbols of a module, and those that each one refers to."""

    def __init__(self, module: ModuleOp) -> None:
        named = ((op.get_attr_or_prop("sym_name"), op) for op in module.ops)
        self.symbols = {name.data: op for name, op in named if isinstance(name, StringAttr)}
        self._uses = {op: self.used_by(op.walk()) for op in module.ops}
        self._uses[module] = self.used_by([module])

    def used_by(self, ops: Iterable[Operation]) -> list[Operation]:
        return [self.symbols[n] for op in ops for n in _names_used(op) if n in self.symbols]

    def reachable(self, users: Iterable[Operation]) -> set[Operation]:
        """The symbols that these ops use, directly or not."""
        found: set[Operation] = set()
        pending = list(users)
        while pending:
            new = set(self._uses[pending.pop()]) - found
            found |= new
            pending += new
        return found

    def unused(self) -> list[Operation]:
        """The private symbols that nothing public needs."""
        private = [op for op in self.symbols.values() if is_private(op)]
        used = self.reachable(self._uses.keys() - private)
        return [op for op in private if op not in used]


def is_private(op: Operation) -> bool:
    return op.get_attr_or_prop("sym_visibility") == StringAttr("private")


def _names_used(op: Operation) -> Iterator[str]:
    yield from _names_in((*op.properties.values(), *op.attributes.values()))
    if isinstance(op, TensorOp):
        yield from (op.option(name) for name in op.SYMBOL_NAMES)


def _names_in(attributes: Iterable[Attribute]) -> Iterator[str]:
    for attr in attributes:
        if isinstance(attr, SymbolRefAttr):
            yield attr.root_reference.data
        elif isinstance(attr, (ArrayAttr, DictionaryAttr)):
            yield from _names_in(attr.data if isinstance(attr, ArrayAttr) else attr.data.values())


@dataclass(frozen=True)
class SymbolDCE(Pass):
    """Erases the private functions that no public one needs."""

    name = "symbol-dce"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        for symbol in shared.analysis(SymbolUses, op).unused():
            Rewriter.erase_op(symbol)
            shared.count("erased symbols")
