"""Finding the function that an op names, in constant time.

xDSL searches the module for each call, and a model may have thousands of composites.
"""

from weakref import WeakKeyDictionary, WeakValueDictionary

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.traits import SymbolTable

_functions: WeakKeyDictionary[Operation, WeakValueDictionary[str, FuncOp]] = WeakKeyDictionary()
"""As each module was when it was last searched. An entry is checked before it is used."""


def symbol_table_around(op: Operation) -> Operation | None:
    table = op.parent_op()
    while table is not None and not table.has_trait(SymbolTable):
        table = table.parent_op()
    return table


def find_callee(op: Operation, name: str) -> FuncOp | None:
    if (table := symbol_table_around(op)) is None:
        return None
    found = _functions[table].get(name) if table in _functions else None
    if found is not None and found.parent_op() is table and found.sym_name.data == name:
        return found
    functions = (f for f in reversed(table.regions[0].block.ops) if isinstance(f, FuncOp))
    _functions[table] = WeakValueDictionary({f.sym_name.data: f for f in functions})
    return _functions[table].get(name)
