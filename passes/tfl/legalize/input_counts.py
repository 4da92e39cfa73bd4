"""Ops with more inputs than a target takes, as several narrower ones."""

from functools import reduce

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of
from edgeir.dialects.tfl.targets import Target
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.passes import dims, pattern, rebuild, require
from edgeir.passes.rewrite.matching import only_if


def _exceeded_limit(op: Operation, target: Target) -> int:
    limit = target.max_inputs.get(operator_of(op) or "", len(op.operands))
    only_if(len(op.operands) > limit, "its inputs are within the target's limit")
    require(limit > 1, "the target allows the op only one input")
    return limit


@pattern
def split_concatenation(op: tfl.ConcatenationOp, target: Target) -> SSAValue:
    """concatenation(a, b, c, d)  =>  concatenation(concatenation(a, b), c, d)

    The inner ones have the result's scale, so no piece is rescaled twice.
    """
    limit, element, rest = _exceeded_limit(op, target), element_of(op.output), list(op.values)
    require(all(map(dims, rest)), "it joins scalars")
    done: list[SSAValue] = []
    while (excess := len(done) + len(rest) - limit) > 0:
        if len(rest) < 2:
            done, rest = [], done + rest
        count = min(limit, excess + 1)
        done.append(tfl.concatenation(rest[:count], axis=op.option("axis"), result_type=element))
        del rest[:count]
    return rebuild(op, operands=done + rest, result_type=element)


def _terms(op: tfl.AddNOp) -> list[SSAValue]:
    is_quantized = isinstance(element_of(op.output), QuantizedType)
    require(not is_quantized, "its partial sums would be rounded")
    return list(op.inputs)


@pattern
def split_add_n(op: tfl.AddNOp, target: Target) -> SSAValue:
    """add_n(a, b, c, d, e)  =>  add_n(add_n(a, b, c), d, e), which adds in the same order"""
    step = _exceeded_limit(op, target) - 1
    total, *rest = _terms(op)
    for start in range(0, len(rest), step):
        total = tfl.add_n([total, *rest[start : start + step]])
    return total


@pattern
def add_n_to_adds(op: tfl.AddNOp) -> SSAValue:
    """add_n(a, b, c)  =>  (a + b) + c"""
    return reduce(tfl.add, _terms(op))


PATTERNS = (split_concatenation, split_add_n, add_n_to_adds)
