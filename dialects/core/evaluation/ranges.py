"""Which integers a value may hold, as the ops that read it tell: indices, sizes and axes."""

from collections.abc import Callable, Iterator, Mapping
from functools import singledispatch
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.constraints import ANY_INDICES, constraint_of
from edgeir.dialects.core.elements import Array, is_integer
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


def common_range(
    value: SSAValue, dtype: np.dtype[Any], sizes: tuple[int, ...]
) -> tuple[Array, Array] | None:
    """The bounds that suit every reader with a demand; None if there is none, or they disagree."""
    if not (ranges := list(demanded_ranges(value))):
        return None
    # The tensor may be reshaped on its way to the reader.
    least = np.max([np.resize(r.least, sizes).astype(np.int64) for r in ranges], axis=0)
    greatest = np.min([np.resize(r.greatest, sizes).astype(np.int64) for r in ranges], axis=0)
    if dtype.kind in "iu":
        greatest = np.minimum(greatest, min(np.iinfo(dtype).max, np.iinfo(np.int64).max))
    return None if np.any(least > greatest) else (least, greatest)


def likely_greatest(value: SSAValue) -> int | None:
    """A guess at the greatest valid index, from the tables that arithmetic on a value leads to."""
    ranges = (r for each in reachable([value], _integer_results) for r in demanded_ranges(each))
    ends = (int(np.max(r.greatest, initial=0)) for r in ranges if np.any(np.less(*r)))
    return min(ends, default=None)


def _integer_results(value: SSAValue) -> list[SSAValue]:
    return [r for use in value.uses for r in use.operation.results if is_integer(element_of(r))]


def may_become_index(value: SSAValue) -> bool:
    """Whether integer arithmetic leads from a value to an index, or to where we cannot follow."""
    reached = reachable([value], _integer_results)
    reads = ((use.operation, each) for each in reached for use in each.uses)
    return any(op.regions or (op.results and _reads_as_index(op, each)) for op, each in reads)


def _reads_as_index(op: Operation, value: SSAValue) -> bool:
    if not isinstance(op, TensorOp) or op.SYMBOL_NAMES:
        return True
    operands = op.get_irdl_definition().operands
    return any(constraint_of(d) in ANY_INDICES and getattr(op, n) is value for n, d in operands)
