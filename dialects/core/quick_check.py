"""A quick test that an op fits its definition, which xDSL's verifier takes far longer to say.

It only ever vouches for an op. xDSL's verifier judges the rest, and words the errors.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from xdsl.ir import Attribute, Operation, OpTrait, SSAValue
from xdsl.irdl import (
    AttrConstraint,
    IRDLOperation,
    OpDef,
    OperandDef,
    OptionalDef,
    RangeOf,
    ResultDef,
    VariadicDef,
)

from edgeir.dialects.core.constraints import Kind, kind_of

_Test = Callable[[Attribute], bool]


def surely_fits_definition(op: IRDLOperation) -> bool:
    check = _check_for(type(op))
    return check is not None and check.passes(op)


class _Check:
    def __init__(self, definition: OpDef) -> None:
        self._definition = definition
        self._values: dict[tuple[int, int], list[_Test] | None] = {}
        """By the numbers of operands and results."""
        properties = definition.properties.items()
        self._properties = {name: _test_of(each.constr) for name, each in properties}
        self._required = {name for name, each in properties if not isinstance(each, OptionalDef)}

    def passes(self, op: Operation) -> bool:
        operands, properties = [*op.operands], op.properties
        counts = len(operands), len(op.results)
        if counts not in self._values:
            self._values[counts] = self._value_tests(*counts)
        if (tests := self._values[counts]) is None or op.regions or op.successors:
            return False
        values: Sequence[SSAValue] = [*operands, *op.results]
        for test, value in zip(tests, values, strict=True):
            if not test(value.type):
                return False
        for name, attr in properties.items():
            if not self._properties.get(name, _doubt)(attr):
                return False
        return self._required <= properties.keys()

    def _value_tests(self, operand_count: int, result_count: int) -> list[_Test] | None:
        operands = _tests_for([each for _, each in self._definition.operands], operand_count)
        results = _tests_for([each for _, each in self._definition.results], result_count)
        return None if operands is None or results is None else operands + results


@cache
def _check_for(op_type: type[IRDLOperation]) -> _Check | None:
    definition = op_type.get_irdl_definition()
    if definition.options or definition.regions or definition.successors or definition.attributes:
        return None
    if any(type(trait).verify is not OpTrait.verify for trait in definition.traits):
        return None
    return _Check(definition)


def _doubt(attr: Attribute) -> bool:
    return False


def _test_of(constraint: AttrConstraint[Any]) -> _Test:
    return constraint.accepts if isinstance(constraint, Kind) else _doubt


def _tests_for(definitions: Sequence[OperandDef | ResultDef], count: int) -> list[_Test] | None:
    """One for each of `count` values; None if that number may be wrong."""
    varying = [each for each in definitions if isinstance(each, VariadicDef)]
    spare = count - len(definitions) + len(varying)
    most = 0 if not varying else 1 if isinstance(varying[0], OptionalDef) else spare
    if len(varying) > 1 or not 0 <= spare <= most:
        return None
    tests = []
    for each in definitions:
        varies = isinstance(each, VariadicDef)
        if (kind := kind_of(each)) is None or (varies and not isinstance(each.constr, RangeOf)):
            return None
        tests += [kind.accepts] * (spare if varies else 1)
    return tests
