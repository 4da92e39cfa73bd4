"""What calls add up to, counted without following each one.

Thirty functions that each call the next twice stand for a billion calls.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.limits import MAX_INLINED_OPS

Callees = Callable[[FuncOp], Iterable[FuncOp]]
"""Gives the callee of each call in a function, so a callee may come several times."""


def call_totals(
    roots: Iterable[FuncOp], callees: Callees, cost: Callable[[FuncOp], int]
) -> Iterator[tuple[FuncOp, int]]:
    """Each root, with the cost of all its calls, direct or not. A recursive call costs nothing."""
    called: dict[FuncOp, Sequence[FuncOp]] = {}
    totals: dict[FuncOp, int] = {}
    for root in roots:
        pending = [(root, False)]  # a long chain of calls must not recurse
        while pending:
            function, is_complete = pending.pop()
            if is_complete:
                totals[function] = cost(function) + sum(totals.get(f, 0) for f in called[function])
            elif function not in called:
                called[function] = list(callees(function))
                pending += [(function, True), *((callee, False) for callee in called[function])]
        yield root, totals[root] - cost(root)


def check_copied_ops(roots: Iterable[FuncOp], callees: Callees) -> None:
    """Refuse a function if a copy of the callee for each call would take too many ops."""
    for root, total in call_totals(roots, callees, _count_ops):
        if total > MAX_INLINED_OPS:
            message = f"has calls that would take over {MAX_INLINED_OPS} ops"
            raise op_error(root, f"{message}, with a copy of the callee for each")


def _count_ops(function: FuncOp) -> int:
    return sum(1 for _ in function.body.walk())
