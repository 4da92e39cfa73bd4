"""The functions that `outline` makes. Each enters the module only together with its caller."""

from collections.abc import Sequence
from itertools import count
from weakref import WeakKeyDictionary

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.symbols import symbol_name, symbol_table_around
from edgeir.passes.rewrite.analyses import cached_analysis, cached_census
from edgeir.passes.rewrite.matching import known, require

DECOMPOSITION = "decomposition"
"""The property by which an op names the function that says what it computes."""

_staged: WeakKeyDictionary[Operation, FuncOp] = WeakKeyDictionary()
"""The function of each op that `outline` has built, until the op enters the program."""


class _Names:
    """The symbols of a module. A trial adds functions and takes them back, which frees names."""

    def __init__(self, table: Operation) -> None:
        self._symbols = {symbol_name(op): op for op in table.regions[0].block.ops}
        self._numbers: dict[str, list[int]] = {}
        """Those that have been put after each stem, in order."""

    def _is_taken(self, name: str) -> bool:
        op = self._symbols.get(name)
        return op is not None and op.parent is not None and symbol_name(op) == name

    def claim(self, function: FuncOp) -> str:
        """The function's own name if that is free, and else that with the least free number."""
        name = stem = symbol_name(function)
        if self._is_taken(stem):
            numbers = self._numbers.setdefault(stem, [])
            while numbers and not self._is_taken(f"{stem}_{numbers[-1]}"):
                numbers.pop()
            candidates = count(numbers[-1] if numbers else 0)
            numbers.append(next(n for n in candidates if not self._is_taken(f"{stem}_{n}")))
            name = f"{stem}_{numbers[-1]}"
        self._symbols[name] = function
        return name


def symbol_tables(_: Operation) -> dict[Operation, _Names]:
    """An analysis, which is to be forgotten when a user's pattern may have added a symbol."""
    return {}


def stage_decomposition(op: Operation, function: FuncOp) -> None:
    if function.parent is not None:
        function.parent.detach_op(function)
    _staged[op] = function


def require_not_nested(root: Operation, ops: Sequence[Operation]) -> None:
    """A decomposition holds the very ops that a pattern matched, so it would do so without end."""
    if _staged and any(op in _staged for op in ops):
        table = known(symbol_table_around(root), "there is no module to hold a function")
        function = root
        while (parent := function.parent_op()) is not table and parent is not None:
            function = parent
        is_nested = cached_census(_decompositions, root)[symbol_name(function)]
        require(not is_nested, "it is part of a decomposition already")


def define_decompositions(
    root: Operation, ops: Sequence[Operation]
) -> list[tuple[Operation, FuncOp]]:
    """Add the functions of these ops, which are about to replace the root, to its module."""
    added = [(op, _staged.pop(op)) for op in ops if op in _staged] if _staged else []
    for op, function in added:
        table = symbol_table_around(root)
        assert table is not None
        if table not in (tables := cached_analysis(symbol_tables, root)):
            tables[table] = _Names(table)
        name = tables[table].claim(function)
        function.sym_name, op.properties[DECOMPOSITION] = StringAttr(name), SymbolRefAttr(name)
        table.regions[0].block.add_op(function)
        cached_census(_decompositions, root).add(name)
    return added


def _decompositions(op: Operation) -> list[str]:
    symbol = op.properties.get(DECOMPOSITION)
    return [symbol.root_reference.data] if isinstance(symbol, SymbolRefAttr) else []
