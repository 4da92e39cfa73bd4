"""Estimates of the time that `tfl` ops take on a target, in nanoseconds.

    costs = CostModel(XNNPACK)
    costs.of(op)
    require(costs.saving([inner, outer], [new.owner]) > 0, "it would not be quicker")

The ops may be staged. docs/guides/cost.md says how far the estimates can be trusted.
"""

from collections.abc import Iterable, Sequence
from math import inf

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.graph import post_order
from edgeir.dialects.core.symbols import find_callee, symbols_used
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.targets import LITERT, XNNPACK, Target
from edgeir.dialects.tfl.targets.kernel import is_static
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.dialects.tfl.targets.partitions import turns
from edgeir.dialects.tfl.targets.timings import hand_over_time, rates_of
from edgeir.passes.analysis.layers import is_step, layers_of
from edgeir.passes.analysis.workload import Workload, transpose_workload, workload_of

_LARGEST_AMOUNT = 2**128
"""A valid type may have more elements than a float can count."""


class CostModel:
    """It remembers the time of each function that an op calls, so make a new one after changes."""

    def __init__(self, target: Target = XNNPACK) -> None:
        self.target = target
        self._functions: dict[FuncOp, float] = {}

    @property
    def is_timed(self) -> bool:
        """Whether the rates were measured on this target's own kernels."""
        return (self.target.extends or self.target) in (LITERT, XNNPACK)

    def of(self, op: Operation, order: Sequence[int] | None = None) -> float | None:
        """One run of the op, and of each function that it calls; None if its work is unknown.

        With `order`, it is the time that the op would take with its axes in that order.
        """
        if not is_step(op) or (op.results and all(map(is_static, op.results))):
            return 0.0
        if callees := _callees(op):
            return sum(map(self._of_function, callees))
        return shared(_time_of, op, self.target, None if order is None else tuple(order))

    def of_transpose(self, element: Attribute, sizes: Sequence[int], perm: Sequence[int]) -> float:
        """The time of a transpose that has not been built."""
        target = self.target
        is_delegated = target.is_delegate and target.takes("transpose")
        is_delegated = is_delegated and target.kernel("transpose").takes(element)
        return _time(transpose_workload(element, sizes, perm), is_delegated)

    def of_each(self, ops: Iterable[Operation]) -> dict[Operation, float | None]:
        """The times of ops that are given in the order in which they run.

        The first op of each stretch that a delegate leaves to the CPU pays for the hand-over.
        """
        ops = list(ops)
        times = {layer: self.of(layer) for op in ops for layer in layers_of(op)}
        for op in self._hand_overs(ops):
            if (time := times.get(op)) is not None:
                times[op] = time + hand_over_time()
        return times

    def total(self, ops: Iterable[Operation]) -> float:
        """The sum of `of_each`, without the ops whose work is unknown."""
        return sum(filter(None, self.of_each(ops).values()))

    def saving(self, old: Iterable[Operation], new: Iterable[Operation]) -> float:
        """How much less time the new ops take than the old; negative if they take more.

        A new op whose work is unknown, such as a staged composite, may take any time.
        """
        times = self.of_each(new).values()
        return -inf if None in times else self.total(old) - sum(filter(None, times))

    def _hand_overs(self, ops: Sequence[Operation]) -> Iterable[Operation]:
        if not self.target.is_delegate:
            return ()
        inner = [op.controlled if isinstance(op, tfl.ControlNodeOp) else op for op in ops]
        nodes = [
            (i, (*o.operands, *i.operands), o.results) for i, o in zip(inner, ops, strict=True)
        ]
        first: dict[int, Operation] = {}
        for op, turn in zip(inner, turns(nodes, self.target.runs, first=0), strict=True):
            if turn % 2 and operator_of(op) is not None and not any(map(is_static, op.results)):
                first.setdefault(turn, op)
        return first.values()

    def _of_function(self, root: FuncOp) -> float:
        def untimed_callees(function: FuncOp) -> list[FuncOp]:
            return [f for op in function.walk() for f in _callees(op) if f not in self._functions]

        if root not in self._functions:
            functions = post_order([root], untimed_callees)
            self._functions |= dict.fromkeys(functions, 0.0)  # A recursive call costs nothing.
            for function in functions:
                ops = (op for block in function.body.blocks for op in block.ops)
                self._functions[function] = self.total(ops)
        return self._functions[root]


def _callees(op: Operation) -> list[FuncOp]:
    names = (name for each in (op, *forwarded_calls(op)) for name in symbols_used(each))
    return [callee for name in names if (callee := find_callee(op, name)) and callee.body.blocks]


def _time_of(op: Operation, target: Target, order: Sequence[int] | None) -> float | None:
    workload = workload_of(op, order)
    return None if workload is None else _time(workload, target.delegates(op))


def _time(workload: Workload, is_delegated: bool) -> float:
    rates = rates_of(workload.operators, workload.type, is_delegated=is_delegated)
    amounts = workload.amounts
    return sum(rate * min(amounts.get(unit, 0), _LARGEST_AMOUNT) for unit, rate in rates.items())
