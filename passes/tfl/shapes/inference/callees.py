"""A function has one type, so a call that may change shapes needs a function of its own."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from xdsl.dialects.builtin import ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.symbols import check_copied_ops, is_public
from edgeir.dialects.tfl import companions
from edgeir.dialects.tfl.interface import forget_interface

_CALLEE_PROPERTIES: dict[type[Operation], tuple[str, ...]] = {
    CallOp: ("callee",),
    companions.CompositeOp: ("decomposition",),
    companions.IfOp: ("then_branch", "else_branch"),
}
_Site = tuple[Operation, str]
"""An op, and its property that names a function."""


def functions_of(module: ModuleOp) -> dict[str, FuncOp]:
    """The functions that shapes can be followed through, by name."""
    return {
        op.sym_name.data: op
        for op in module.ops
        if isinstance(op, FuncOp) and len(op.body.blocks) == 1
    }


def callee_names(op: Operation) -> list[str]:
    return [_name_at((op, key)) for key in _CALLEE_PROPERTIES.get(type(op), ())]


def call_counts(root: Operation) -> Counter[str]:
    return Counter(map(_name_at, _sites_in(root)))


def _sites_in(root: Operation) -> Iterator[_Site]:
    return ((op, key) for op in root.walk() for key in _CALLEE_PROPERTIES.get(type(op), ()))


def _name_at(site: _Site) -> str:
    op, key = site
    symbol = op.properties[key]
    assert isinstance(symbol, SymbolRefAttr)
    return symbol.root_reference.data


def _redirect(site: _Site, function: FuncOp) -> None:
    op, key = site
    op.properties[key] = SymbolRefAttr(function.sym_name)


@contextmanager
def unshared_callees(module: ModuleOp) -> Iterator[None]:
    """Give each call a callee of its own for a while. Afterwards, copies that are alike merge."""
    copies = _copy_shared_callees(module)
    try:
        yield
    finally:
        variants: dict[FuncOp, list[FuncOp]] = {}
        for site, original, copy in reversed(copies):  # inner calls first
            if copy.parent is None:  # it was erased with its call
                continue
            known = variants.setdefault(original, [original] if original.parent else [])
            if duplicate := next((f for f in known if _are_alike(f, copy)), None):
                _redirect(site, duplicate)
                Rewriter.erase_op(copy)
            else:
                known.append(copy)


def _copy_shared_callees(module: ModuleOp) -> list[tuple[_Site, FuncOp, FuncOp]]:
    functions, calls = functions_of(module), call_counts(module)

    def callees(caller: FuncOp) -> list[FuncOp]:
        return [functions[name] for name in call_counts(caller).elements() if name in functions]

    check_copied_ops(filter(is_public, functions.values()), callees)
    taken = {op.get_attr_or_prop("sym_name") for op in module.ops}
    numbers = count(1)
    copies = []
    pending = [(f, frozenset([name])) for name, f in functions.items() if is_public(f)]
    while pending:
        caller, active = pending.pop()
        for site in list(_sites_in(caller)):
            name = _name_at(site)
            if name in active or (callee := functions.get(name)) is None:
                continue
            if calls[name] > 1 or is_public(callee):
                original, callee = callee, callee.clone()
                names = (StringAttr(f"{name}_{number}") for number in numbers)
                callee.sym_name = next(fresh for fresh in names if fresh not in taken)
                taken.add(callee.sym_name)
                if is_public(original):
                    callee.sym_visibility = StringAttr("private")
                    forget_interface(callee)
                Rewriter.insert_op(callee, InsertPoint.at_end(module.body.block))
                _redirect(site, callee)
                calls[name] -= 1
                calls.update(call_counts(callee))
                copies.append((site, original, callee))
            pending.append((callee, active | {name}))
    return copies


def _are_alike(a: FuncOp, b: FuncOp) -> bool:
    return a.function_type == b.function_type and a.body.is_structurally_equivalent(b.body)
