"""Sharing answers between ops that are alike, as those of a network's repeated layers are.

Ops are alike if they agree in class, properties, attributes and types, in the classes of their
producers, and in their constant operands, apart from the elements of weights.
"""

from collections.abc import Callable, Hashable
from functools import cache
from math import prod
from typing import Any, TypeVar

from xdsl.dialects.builtin import IntegerType, NoneType, TensorType
from xdsl.ir import Attribute, Operation, OpResult
from xdsl.traits import ConstantLike

from edgeir.dialects.core.constants import VARIABLE_MARK, constant_attr
from edgeir.dialects.core.diagnostics import is_plugin
from edgeir.dialects.core.journal import ReportingOp, SharedAnswers, current_journal, remembered
from edgeir.dialects.core.lookups import has_trait, kept_with_attribute
from edgeir.dialects.core.shapes import element_of, shape_of, static_shape
from edgeir.dialects.core.xdsl_compat import operands_of, successors_of, type_of

T = TypeVar("T")

_MOST_OPERANDS = 16
_MOST_INTEGERS = 64
"""A longer constant of integers is slow to compare, and would stay in memory."""


def shared(question: Callable[..., T], op: Operation, *arguments: Hashable) -> T:
    """`remembered`, for a question that only asks about what makes ops alike.

    It may go on to other ops' operands or results, and its answer is then not shared. It must call
    `leave_values` if it looks at uses or into weights. The answer must be immutable, and hold no op
    or value.
    """
    if (journal := current_journal.get()) is None or journal.swapped or not operands_of(op):
        return remembered(question, op, *arguments)
    answers = journal.ask(answers_for, journal.shared, op)
    if answers is None:
        return remembered(question, op, *arguments)
    answer: T = answers.get(key := (question, *arguments), shared)
    if answer is shared:
        answer = remembered(question, op, *arguments)
        if journal.rests_only_on(op, key):
            answers[key] = answer
    return answer


def answers_for(known: SharedAnswers, op: Operation) -> dict[Hashable, Any] | None:
    """The answers that hold for all ops like this one; None if it is not to be compared."""
    operands, results = operands_of(op), op.results
    if not _is_ours(type(op)) or op.regions or successors_of(op) or not results:
        return None
    if len(operands) > _MOST_OPERANDS or len(set(map(id, operands))) < len(operands):
        return None
    attrs = [*map(type_of, operands), *map(type_of, results)]
    # The default size of a dynamic axis is stated by the value's producer.
    if not all(map(_is_static, attrs)):
        return None
    producers: list[type | None] = []
    for value in operands:
        if type(value) is not OpResult:
            producers.append(None)
            continue
        producers.append(kind := type(value.op))
        if VARIABLE_MARK in value.op.attributes:
            return None
        if has_trait(kind, ConstantLike) and type(type_of(value)) is not NoneType:
            if (data := constant_attr(value)) is None or _is_long(type_of(value)):
                return None
            if not _is_weights(type_of(value)):
                attrs.append(data)
    attrs += (*op.properties.values(), *op.attributes.values())
    return known.of((type(op), *producers, *op.properties, None, *op.attributes), attrs)


@cache
def _is_ours(kind: type[Operation]) -> bool:
    """The rules of a plugin's op may look at anything."""
    return issubclass(kind, ReportingOp) and not is_plugin(kind)


@kept_with_attribute
def _is_static(type: Attribute) -> bool:
    is_plain = isinstance(type, TensorType) and static_shape(shape_of(type)) is not None
    return is_plain or isinstance(type, NoneType)


@kept_with_attribute
def _is_weights(type: Attribute) -> bool:
    return not isinstance(element_of(type), IntegerType) and _size(type) > 1


@kept_with_attribute
def _is_long(type: Attribute) -> bool:
    return not _is_weights(type) and _size(type) > _MOST_INTEGERS


def _size(type: Attribute) -> int:
    return prod(static_shape(shape_of(type)) or ())
