"""The functions that `outline` makes. Each enters the module only together with its caller."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.symbols import fresh_names, symbol_name, symbol_table_around
from edgeir.passes.rewrite.analyses import cached_census
from edgeir.passes.rewrite.matching import known, require

DECOMPOSITION = "decomposition"
"""The property by which an op names the function that says what it computes."""

_staged: WeakKeyDictionary[Operation, FuncOp] = WeakKeyDictionary()
"""The function of each op that `outline` has built, until the op enters the program."""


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
        block, stem = table.regions[0].block, symbol_name(function)
        taken = {symbol_name(symbol) for symbol in block.ops}
        name = next(fresh_names(f"{stem}_", taken)) if stem in taken else stem
        function.sym_name, op.properties[DECOMPOSITION] = StringAttr(name), SymbolRefAttr(name)
        block.add_op(function)
        cached_census(_decompositions, root).add(name)
    return added


def _decompositions(op: Operation) -> list[str]:
    symbol = op.properties.get(DECOMPOSITION)
    return [symbol.root_reference.data] if isinstance(symbol, SymbolRefAttr) else []
