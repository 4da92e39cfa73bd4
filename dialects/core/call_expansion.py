"""What calls add up to, counted without following each one.

Thirty functions that each call the next twice stand for a billion calls.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.graph import post_order
from edgeir.dialects.core.limits import MAX_INLINED_OPS

Callees = Callable[[FuncOp], Iterable[FuncOp]]
"""Gives the callee of each call in a function, so a callee may come several times."""


def call_totals(
    roots: Iterable[FuncOp], callees: Callees, cost: Callable[[FuncOp], int]
) -> Iterator[tuple[FuncOp, int]]:
    """Each root, with the cost of all its calls, direct or not. A recursive call costs nothing."""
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
