"""Formulas: the graphs that `match` looks for, traced from functions that call builders."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, NoReturn

import numpy as np
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import VariadicDef
from xdsl.traits import Commutative

from edgeir.dialects.core import builder
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.constraints import ANY_INDICES, ConstantOperand, Property, constraint_of
from edgeir.dialects.core.diagnostics import refuse_op
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.property_values import stored
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.staging import Stage


class Term:
    """A part of a formula. One that occurs twice stands for one value."""

    def _refuse_use(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(
            "a part of a formula is not yet a value: inside the formula give it to builders, "
            "as in tfl.mul(x, 2), and ask about m.x after the match"
        )

    __neg__ = __add__ = __sub__ = __mul__ = __truediv__ = __pow__ = __matmul__ = _refuse_use
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _refuse_use
    type = property(_refuse_use)


class Anything(Term):
    def __repr__(self) -> str:
        return "ANY"


ANY: Any = Anything()
"""In a formula, accepts any operand, any list of operands, and any value of a property."""


@dataclass(eq=False)
class Variable(Term):
    name: str

    def __call__(self, term: Any) -> "Named":
        """The term, whose value the variable takes."""
        return Named(self, _term(term))


@dataclass(eq=False)
class Named(Term):
    variable: Variable
    term: Term


@dataclass(eq=False)
class Either(Term):
    alternatives: Sequence[Term]


@dataclass(eq=False)
class Exactly(Term):
    """A value of the program; or None, for an operand that is absent."""

    value: SSAValue | None


@dataclass(eq=False)
class Literal(Term):
    """A constant."""

    array: Array
    is_index: bool


@dataclass(eq=False)
class Several(Term):
    """The operands of an op that takes a list."""

    items: Sequence[Term]


class Option(NamedTuple):
    """What a formula asks of one property."""

    name: str
    choices: tuple[Any, ...]
    """The plain values that it may have."""
    stored: Attribute | None
    """The attribute of the first choice, which is quicker to compare."""
    is_given: bool


@dataclass(eq=False)
class Call(Term):
    """An op. If it has several results, the formula picks one by indexing."""

    op_type: type[TensorOp]
    operands: Sequence[Term]
    """One term for each operand of the definition."""
    options: Sequence[Option]
    captures: Sequence[tuple[str, Variable]]
    """The properties, and `result_type`, that variables take."""
    result_type: Attribute | None
    orders: Sequence[Sequence[Term]] = field(init=False)
    """The operands in each order that they may have."""
    names: Sequence[str] | None = field(init=False)
    """The names of the operands, unless the op has exactly one value for each."""

    def __post_init__(self) -> None:
        self.names, is_commutative = _operand_layout(self.op_type)
        may_swap = is_commutative and self.operands[0] is not self.operands[1]
        self.orders = (
            [self.operands, [*self.operands[1::-1], *self.operands[2:]]]
            if may_swap
            else [self.operands]
        )

    def __getitem__(self, index: int) -> "Result":
        return Result(self, index)

    def __iter__(self) -> Iterator["Result"]:
        results = self.op_type.get_irdl_definition().results
        if any(isinstance(result, VariadicDef) for _, result in results):
            raise TypeError(f"the results of '{self.op_type.name}' vary in number; index them")
        return (self[index] for index in range(len(results)))


@dataclass(eq=False)
class Result(Term):
    call: Call
    index: int


class Formula(NamedTuple):
    root: Term
    variables: Sequence[Variable]


def either(*alternatives: Any) -> Any:
    """In a formula, accepts the first of these operands, or values of a property, that fits."""
    if not alternatives:
        raise TypeError("either needs at least one alternative")
    return _Choice(alternatives)


@dataclass(eq=False)
class _Choice(Term):
    """What `either` gives, until it is known whether it stands for an operand or a property."""

    given: Sequence[Any]
    as_operand: Either | None = None


def trace(function: Callable[..., Any]) -> Formula:
    """Call the function on variables. A parameter that has a default keeps it."""
    if not callable(function):
        raise TypeError("match takes the root first, and then a function such as lambda x: ...")
    parameters = inspect.signature(function).parameters.values()
    variables = [Variable(p.name) for p in parameters if p.default is p.empty]
    token = builder.tracer.set(_call)
    try:
        with Stage():  # for the constants that `tfl.const` and its like make
            root = function(*variables)
    finally:
        builder.tracer.reset(token)
    if not isinstance(root, Term):
        raise TypeError(f"a formula must return what a builder gives, not {type(root).__name__}")
    return Formula(_term(root), variables)


def _call(op_type: type[TensorOp], arguments: Mapping[str, Any]) -> Call:
    definition = op_type.get_irdl_definition()
    operands = []
    for name, operand in definition.operands:
        given, kind = arguments.get(name), constraint_of(operand)
        is_index = kind in ANY_INDICES or (isinstance(kind, ConstantOperand) and bool(kind.wrapper))
        operands.append(_term(given, is_index=is_index, is_list=builder.is_list(operand)))
    options, captures = [], []
    for name in (*definition.properties, "result_type"):
        given = arguments.get(name)
        if isinstance(given, Variable):
            captures.append((name, given))
        elif given is not ANY and name not in (*op_type.DERIVED, "result_type"):
            options.append(_option(op_type, name, given))
    result_type = arguments.get("result_type")
    if not (result_type is None or result_type is ANY or isinstance(result_type, Variable)):
        if not isinstance(result_type, Attribute):
            raise TypeError("in a formula, result_type takes one xDSL type or a variable")
        return Call(op_type, operands, options, captures, result_type)
    return Call(op_type, operands, options, captures, None)


def _term(given: Any, *, is_index: bool = False, is_list: bool = False) -> Term:
    if isinstance(given, _Choice):
        if given.as_operand is None:
            terms = [_term(each, is_index=is_index, is_list=is_list) for each in given.given]
            given.as_operand = Either(terms)
        return given.as_operand
    if isinstance(given, Term):
        return given
    refuse_op(given, "an operand")
    if is_list:
        return Several([_term(item, is_index=is_index) for item in given])
    if given is None or (isinstance(given, SSAValue) and given.owner.parent is not None):
        return Exactly(given)
    if isinstance(given, SSAValue) and (array := constant_array(given)) is not None:
        return Literal(to_real(array, element_of(given)), is_index)
    if (array := np.array(given)).dtype.kind not in "biuf":
        _refuse_operand(given)
    return Literal(array, is_index)


def _refuse_operand(given: Any) -> NoReturn:
    raise TypeError(
        "an operand in a formula must be a variable, what a builder gives, a value, ANY or "
        f"numbers alone, but is a {type(given).__name__} of something else"
    )


def _option(op_type: type[TensorOp], name: str, given: Any) -> Option:
    definition = op_type.get_irdl_definition().properties[name]
    constr = definition.constr
    attrs = []
    for value in map(stored, given.given if isinstance(given, _Choice) else [given]):
        if isinstance(value, Term):
            raise TypeError(f"'{name}' of '{op_type.name}' is a property, and no operand")
        if value is None:
            value = definition.default_value
        elif isinstance(constr, Property) and not isinstance(value, Attribute):
            plain, value = value, constr.encode(value)
            if not constr.accepts(value):
                raise ValueError(f"'{name}' is {constr.description}, and so never {plain!r}")
        attrs.append(value)
    decode = constr.decode if isinstance(constr, Property) else lambda attr: attr
    choices = tuple(None if attr is None else decode(attr) for attr in attrs)
    return Option(name, choices, attrs[0], is_given=given is not None)


@cache
def _operand_layout(op_type: type[TensorOp]) -> tuple[list[str] | None, bool]:
    operands = op_type.get_irdl_definition().operands
    varies = any(isinstance(operand, VariadicDef) for _, operand in operands)
    data = [each for _, each in operands if not isinstance(constraint_of(each), ConstantOperand)]
    is_commutative = op_type.has_trait(Commutative) and len(data) == 2
    return [name for name, _ in operands] if varies else None, is_commutative
