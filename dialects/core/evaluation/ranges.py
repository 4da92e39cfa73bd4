"""Which integers a value may hold, as the ops that read it tell: indices, sizes and axes."""

from collections.abc import Callable, Iterator, Mapping
from functools import singledispatch
from importlib import import_module
from typing import NamedTuple, TypeVar

from numpy.typing import ArrayLike
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.constraints import ANY_INDICES, constraint_of
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.ops import TensorOp, annotated_ops
from edgeir.dialects.core.shapes import element_of


class Range(NamedTuple):
    """A closed interval. An array gives each element a bound of its own."""

    least: ArrayLike
    greatest: ArrayLike


def exactly(values: ArrayLike) -> Range:
    return Range(values, values)


Ranges = Mapping[SSAValue, Range | SSAValue]
"""The range of some operands of an op, or else the result in which their numbers reappear."""
Rule = TypeVar("Rule", bound=Callable[..., Ranges])


@singledispatch
def _ranges_of(op: Operation) -> Ranges:
    return {}


def operand_ranges(rule: Rule) -> Rule:
    """Register `rule(op)` for the op classes that `op` is annotated with, beside their kernel."""
    for op_class in annotated_ops(rule):
        _ranges_of.register(op_class, rule)
    return rule


def demanded_ranges(value: SSAValue) -> Iterator[Range]:
    """The range that each reader asks for, directly or through ops that only move numbers."""
    pending, seen = [value], {value}
    while pending:
        current = pending.pop()
        for use in current.uses:
            if isinstance(use.operation, TensorOp) and use.operation.KERNELS:
                import_module(use.operation.KERNELS)
            demand = _ranges_of(use.operation).get(current)
            if isinstance(demand, Range):
                yield demand
            elif demand is not None and demand not in seen:
                seen.add(demand)
                pending.append(demand)


def may_become_index(value: SSAValue) -> bool:
    """Whether integer arithmetic leads from a value to an index, or to where we cannot follow."""

    def integers(each: SSAValue) -> list[SSAValue]:
        return [r for use in each.uses for r in use.operation.results if is_integer(element_of(r))]

    reads = ((use.operation, each) for each in reachable([value], integers) for use in each.uses)
    return any(op.regions or (op.results and _reads_as_index(op, each)) for op, each in reads)


def _reads_as_index(op: Operation, value: SSAValue) -> bool:
    if not isinstance(op, TensorOp) or op.SYMBOL_NAMES:
        return True
    operands = op.get_irdl_definition().operands
    return any(constraint_of(d) in ANY_INDICES and getattr(op, n) is value for n, d in operands)
