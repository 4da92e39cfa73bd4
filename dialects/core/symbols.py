"""The symbols of a module: which are public, which runs by default, and which use which."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import count
from weakref import WeakKeyDictionary, WeakValueDictionary

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Attribute, Operation
from xdsl.traits import SymbolTable

from edgeir.dialects.core.diagnostics import error, op_error, warn
from edgeir.dialects.core.graph import post_order, reachable
from edgeir.dialects.core.limits import MAX_INLINED_OPS
from edgeir.dialects.core.ops import TensorOp

MAIN = "main"

_functions: WeakKeyDictionary[Operation, WeakValueDictionary[str, FuncOp]] = WeakKeyDictionary()
"""Each module's functions when it was last searched. An entry is checked before it is used."""
Callees = Callable[[FuncOp], Iterable[FuncOp]]
"""Gives the callee of each call in a function, so a callee may come several times."""


def symbol_name(op: Operation) -> str:
    """The op's symbol name. It is empty if there is none, or one that the verifier will refuse."""
    name = op.get_attr_or_prop("sym_name")
    return name.data if isinstance(name, StringAttr) else ""


def fresh_names(stem: str, taken: Container[str], start: int = 0) -> Iterator[str]:
    """The stem with each number in turn, but for names that are taken."""
    return (name for number in count(start) if (name := f"{stem}{number}") not in taken)


def is_private(op: Operation) -> bool:
    return op.get_attr_or_prop("sym_visibility") == StringAttr("private")


def is_public(function: FuncOp) -> bool:
    return function.sym_visibility is None or function.sym_visibility.data == "public"


def public_functions(module: ModuleOp) -> list[FuncOp]:
    """The functions that an application can call."""
    return [op for op in module.ops if isinstance(op, FuncOp) and is_public(op) and op.body.blocks]


def entry_function(module: ModuleOp) -> FuncOp:
    """The function that a model runs by default: a public @main, or else the first public one."""
    if not (public := public_functions(module)):
        raise error("the module has no public function with a body", module)
    return next((function for function in public if function.sym_name.data == MAIN), public[0])


def entry_points(module: Operation) -> dict[str, FuncOp]:
    """The functions that can be called from outside, those of nested modules included."""
    return {op.sym_name.data: op for op in _entry_points(module)}


def _entry_points(module: Operation) -> Iterator[FuncOp]:
    functions = (op for op in module.walk() if isinstance(op, FuncOp) and op.body.blocks)
    return (op for op in functions if not is_private(op))


def first_entry_point(module: Operation) -> FuncOp | None:
    """The function that edgeir-opt and edgeir-reduce feed by default, whatever its name."""
    return next(iter(entry_points(module).values()), None)


def is_chosen_entry_point(function: FuncOp, module: Operation, name: str | None = None) -> bool:
    """Whether it is the entry point of this name, or else the first. A no takes no whole walk."""
    name = name or next(map(symbol_name, _entry_points(module)), None)
    return name == symbol_name(function) and entry_points(module).get(name) is function


def warn_if_defaults_differ(module: ModuleOp, advice: str) -> None:
    """Arrays that were made for `entry_function` may be about to go to another function."""
    first = first_entry_point(module)
    if first and public_functions(module) and first is not (entry := entry_function(module)):
        warn(
            f"--inputs go to the first public function, @{symbol_name(first)}, "
            f"though edgeir-run would feed @{symbol_name(entry)}; {advice}",
            first,
        )


def symbol_table_around(op: Operation) -> Operation | None:
    table = op.parent_op()
    while table is not None and not table.has_trait(SymbolTable):
        table = table.parent_op()
    return table


def find_callee(op: Operation, symbol: str | SymbolRefAttr) -> FuncOp | None:
    """The function that an op names, in constant time.

    xDSL searches the module for each call, and a model may have thousands of composites.
    """
    if isinstance(symbol, SymbolRefAttr) and symbol.nested_references:
        nested = SymbolTable.lookup_symbol(op, symbol)
        return nested if isinstance(nested, FuncOp) else None
    name = symbol if isinstance(symbol, str) else symbol.root_reference.data
    if (table := symbol_table_around(op)) is None:
        return None
    found = _functions[table].get(name) if table in _functions else None
    if found is not None and found.parent_op() is table and symbol_name(found) == name:
        return found
    last = table.regions[0].block.last_op  # A function that has just been added is there.
    if table in _functions and isinstance(last, FuncOp) and symbol_name(last) == name:
        _functions[table][name] = last
        return last
    functions = (f for f in reversed(table.regions[0].block.ops) if isinstance(f, FuncOp))
    _functions[table] = WeakValueDictionary({symbol_name(f): f for f in functions})
    return _functions[table].get(name)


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


class SymbolUses:
    """An analysis: the symbols of a module, and those that each one refers to."""

    def __init__(self, module: ModuleOp) -> None:
        self.symbols = {name: op for op in module.ops if (name := symbol_name(op))}
        self._uses = {op: self.used_by(op.walk()) for op in module.ops}
        self._uses[module] = self.used_by([module])

    def used_by(self, ops: Iterable[Operation]) -> list[Operation]:
        return [self.symbols[n] for op in ops for n in symbols_used(op) if n in self.symbols]

    def reachable(self, users: Iterable[Operation]) -> set[Operation]:
        """The symbols that these ops use, directly or not."""
        used = (symbol for user in users for symbol in self._uses[user])
        return set(reachable(used, self._uses.__getitem__))

    def recursive(self) -> set[Operation]:
        """The symbols that use themselves, directly or not. This is Kosaraju's algorithm."""
        order = post_order(list(self.symbols.values()), self._uses.__getitem__)
        users: dict[Operation, list[Operation]] = {symbol: [] for symbol in order}
        for user in order:
            for symbol in self._uses[user]:
                users[symbol].append(user)
        found: set[Operation] = set()
        for symbol in reversed(order):
            if symbol in users:
                cycle = list(reachable([symbol], lambda s: [u for u in users[s] if u in users]))
                if len(cycle) > 1 or symbol in self._uses[symbol]:
                    found.update(cycle)
                for each in cycle:
                    del users[each]
        return found

    def unused(self) -> list[Operation]:
        """The private symbols that nothing public needs."""
        private = [op for op in self.symbols.values() if is_private(op)]
        used = self.reachable(self._uses.keys() - private)
        return [op for op in private if op not in used]


def symbols_used(op: Operation) -> Iterator[str]:
    """The names of the symbols that the op itself refers to."""
    yield from _names_in((*op.properties.values(), *op.attributes.values()))
    if isinstance(op, TensorOp):
        yield from (op.option(name) for name in op.SYMBOL_NAMES)


def _names_in(attributes: Iterable[Attribute]) -> Iterator[str]:
    for attr in attributes:
        if isinstance(attr, SymbolRefAttr):
            yield attr.root_reference.data
        elif isinstance(attr, (ArrayAttr, DictionaryAttr)):
            yield from _names_in(attr.data if isinstance(attr, ArrayAttr) else attr.data.values())


def ops_run_by(root: Operation) -> Iterator[Operation]:
    """The op, those inside it, and those of all the functions that they call, the functions too."""

    def callees(caller: Operation) -> list[Operation]:
        found = (find_callee(op, name) for op in caller.walk() for name in symbols_used(op))
        return [callee for callee in found if callee is not None]

    return (op for each in reachable([root], callees) for op in each.walk())


def call_totals(
    roots: Iterable[FuncOp], callees: Callees, cost: Callable[[FuncOp], int]
) -> Iterator[tuple[FuncOp, int]]:
    """Each root, with the cost of all its calls, direct or not. A recursive call costs nothing.

    No call is followed on its own: thirty functions that each call the next twice make a billion.
    """
    roots, called = list(roots), cache(lambda function: list(callees(function)))
    totals: dict[FuncOp, int] = {}
    for function in post_order(roots, called):
        totals[function] = cost(function) + sum(totals.get(f, 0) for f in called(function))
    return ((root, totals[root] - cost(root)) for root in roots)


def check_copied_ops(roots: Iterable[FuncOp], callees: Callees) -> None:
    """Refuse a function if a copy of the callee for each call would take too many ops."""
    for root, total in call_totals(roots, callees, count_inner_ops):
        if total > MAX_INLINED_OPS:
            message = f"has calls that would take over {MAX_INLINED_OPS} ops"
            raise op_error(root, f"{message}, with a copy of the callee for each")


def count_inner_ops(parent: Operation) -> int:
    return sum(op is not parent for op in parent.walk())
