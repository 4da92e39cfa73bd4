"""Finding the function that an op names, in constant time.

xDSL searches the module for each call, and a model may have thousands of composites.
"""

from weakref import WeakKeyDictionary, WeakValueDictionary

from xdsl.dialects.builtin import FunctionType, StringAttr, SymbolRefAttr
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation
from xdsl.traits import SymbolTable

_functions: WeakKeyDictionary[Operation, WeakValueDictionary[str, FuncOp]] = WeakKeyDictionary()
"""As each module was when it was last searched. An entry is checked before it is used."""


def symbol_table_around(op: Operation) -> Operation | None:
    table = op.parent_op()
    while table is not None and not table.has_trait(SymbolTable):
        table = table.parent_op()
    return table


def find_callee(op: Operation, symbol: str | SymbolRefAttr) -> FuncOp | None:
    if isinstance(symbol, SymbolRefAttr) and symbol.nested_references:
        nested = SymbolTable.lookup_symbol(op, symbol)
        return nested if isinstance(nested, FuncOp) else None
    name = symbol if isinstance(symbol, str) else symbol.root_reference.data
    if (table := symbol_table_around(op)) is None:
        return None
    found = _functions[table].get(name) if table in _functions else None
    if found is not None and found.parent_op() is table and _name_of(found) == name:
        return found
    functions = (f for f in reversed(table.regions[0].block.ops) if isinstance(f, FuncOp))
    _functions[table] = WeakValueDictionary({_name_of(f): f for f in functions})
    return _functions[table].get(name)


def _name_of(function: FuncOp) -> str:
    """The verifier looks for callees that it has not checked yet."""
    name = function.properties.get("sym_name")
    return name.data if isinstance(name, StringAttr) else ""


def is_plain_call(op: Operation) -> bool:
    """Whether it is a `func.call` that is surely valid, which spares xDSL's search."""
    if type(op) is not CallOp or op.regions or op.successors or len(op.properties) != 1:
        return False
    symbol = op.properties.get("callee")
    if not isinstance(symbol, SymbolRefAttr) or symbol.nested_references:
        return False
    callee = find_callee(op, symbol)
    stated = FunctionType.from_lists(op.operand_types, op.result_types)
    return callee is not None and callee.properties.get("function_type") == stated
