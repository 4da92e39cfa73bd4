"""What the checker reads from the definitions of ops. It knows no op by name."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from xdsl.dialects.builtin import (
    ComplexType,
    IntegerType,
    NoneType,
    Signedness,
    f16,
    f32,
    f64,
    i1,
    i8,
    i16,
    i32,
    i64,
)
from xdsl.ir import Attribute, Dialect, Operation
from xdsl.irdl import (
    AttrConstraint,
    IRDLOperation,
    OperandDef,
    OptionalDef,
    PropertyDef,
    VariadicDef,
    VerificationContext,
)
from xdsl.traits import ConstantLike, IsTerminator
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import (
    ANY_INDICES,
    WIDE_INDICES,
    ConstantOperand,
    Property,
    constraint_of,
)
from edgeir.dialects.core.elements import StringType
from edgeir.dialects.core.interfaces import Conformance
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import TensorWrapper, tensor_type
from edgeir.dialects.registry import new_context
from edgeir.passes.checker.sketch import Kind, Wrapper

ui8 = IntegerType(8, Signedness.UNSIGNED)
QUANTIZED = quantized(i8, [0.05], [0])
"""In a list of element types, it stands for all quantised ones."""
ELEMENTS = (f32, QUANTIZED, i32, i1, f16, i64, i8, ui8, i16, f64, ComplexType(f32), StringType())
"""The element types that are tried, the most usual first."""
RANKS = range(6)


@dataclass(frozen=True)
class Form:
    """The tensors of one type or wrapper that an operand takes."""

    wrapper: Wrapper
    ranks: Sequence[int]
    elements: Sequence[Attribute]


@dataclass(frozen=True)
class Operand:
    name: str
    definition: OperandDef
    forms: Sequence[Form]
    """Empty if it takes no tensor, so that an op has to give the value."""
    is_index: bool
    is_list: bool
    may_be_none: bool
    constant: ConstantOperand | None
    """Its constraint, if it is a constant that tells the op how to compute. It is an index too."""

    @property
    def is_setting(self) -> bool:
        """Whether it is such a constant, and has nothing to do with shapes."""
        return self.constant is not None and self.constant.wrapper is None

    @property
    def may_be_absent(self) -> bool:
        return self.may_be_none or isinstance(self.definition, OptionalDef)


@dataclass(frozen=True)
class Option:
    name: str
    constraint: AttrConstraint[Any]
    is_required: bool
    default: Any


def type_of(wrapper: Wrapper, element: Attribute, sizes: Sequence[int | str]) -> Attribute:
    if wrapper is not None:
        return wrapper.of(element, sizes)
    return tensor_type(element, [size if isinstance(size, int) else None for size in sizes])


def takes(definition: OperandDef, type: Attribute) -> bool:
    if constraint := constraint_of(definition):
        return constraint.accepts(type)
    with suppress(VerifyException):
        definition.constr.verify([type], VerificationContext())
        return True
    return False


@cache
def operands_of(kind: Kind) -> Sequence[Operand]:
    return [
        Operand(
            name,
            definition,
            _forms(kind, definition),
            is_index=_constant(definition) is not None
            or any(constraint_of(definition) is each for each in ANY_INDICES),
            is_list=isinstance(definition, VariadicDef) and not isinstance(definition, OptionalDef),
            may_be_none=_has_absent_operands(kind) and takes(definition, NoneType()),
            constant=_constant(definition),
        )
        for name, definition in kind.get_irdl_definition().operands
    ]


def _constant(definition: OperandDef) -> ConstantOperand | None:
    constraint = constraint_of(definition)
    return constraint if isinstance(constraint, ConstantOperand) else None


@cache
def combinations_of(kind: Kind) -> Sequence[Mapping[str, Attribute]]:
    """The element types that a specification allows together; none if it has no say."""
    trait = kind.get_trait(Conformance)
    tried = {*ELEMENTS, IntegerType(48)}
    return [each for each in trait.combinations(kind) if {*each.values()} <= tried] if trait else ()


def _has_absent_operands(kind: Kind) -> bool:
    return bool(issubclass(kind, TensorOp) and kind.MATERIALIZER and kind.MATERIALIZER.absent)


def _forms(kind: Kind, definition: OperandDef) -> list[Form]:
    if constant := _constant(definition):
        element = i32 if isinstance(constant.element, str) else constant.element
        return [Form(constant.wrapper, [1], [element])]
    attributes = dialect_named(kind.dialect_name()).attributes
    wrappers: list[Wrapper] = [None, *(a for a in attributes if issubclass(a, TensorWrapper))]
    usual = (i64,) if constraint_of(definition) is WIDE_INDICES else ELEMENTS

    def fits(wrapper: Wrapper, element: Attribute, rank: int) -> bool:
        type = _sample(wrapper, element, rank)
        return type is not None and takes(definition, type)

    forms = []
    for wrapper in wrappers:
        if ranks := [rank for rank in RANKS if any(fits(wrapper, e, rank) for e in usual)]:
            forms.append(Form(wrapper, ranks, [e for e in usual if fits(wrapper, e, ranks[0])]))
    return forms


@cache
def _sample(wrapper: Wrapper, element: Attribute, rank: int) -> Attribute | None:
    with suppress(VerifyException):
        return type_of(wrapper, element, (1,) * rank)
    return None


@cache
def options_of(kind: Kind) -> Sequence[Option]:
    filled_in = (*kind.DERIVED, *kind.INFERRED) if issubclass(kind, TensorOp) else ()
    return [
        Option(name, each.constr, _is_required(each), _default(each))
        for name, each in kind.get_irdl_definition().properties.items()
        if name not in filled_in
    ]


def _is_required(definition: PropertyDef) -> bool:
    return definition.default_value is None and not isinstance(definition, OptionalDef)


def _default(definition: PropertyDef) -> Any:
    attr, constraint = definition.default_value, definition.constr
    return (
        constraint.decode(attr) if attr is not None and isinstance(constraint, Property) else attr
    )


@cache
def dialect_named(name: str) -> Dialect:
    """The dialect; an empty one if it is not registered."""
    context = new_context()
    context.get_optional_op(f"{name}.op")  # This loads it, also from an installed plugin.
    return context.get_optional_dialect(name) or Dialect(name)


def is_constant_kind(kind: type[Operation]) -> bool:
    return kind.has_trait(ConstantLike) and any(hasattr(kind, name) for name in ("value", "values"))


def concrete_kinds(classes: Iterable[type[Operation]]) -> tuple[Kind, ...]:
    """The ops that are of these classes, which may be base classes."""
    kinds: dict[Kind, None] = {}
    for base in classes:
        is_op = "name" in vars(base)
        if not is_op and base in TensorOp.__mro__:
            dialect_named("tfl")  # A pattern for any op needs some dialect to be loaded.
        pending = [base]
        for each in pending:
            pending += each.__subclasses__()
            # Of the subclasses of `Operation`, xDSL's own are of no use.
            is_useful = is_op or TensorOp in each.__mro__
            if is_useful and issubclass(each, IRDLOperation) and _is_defined(each):
                kinds[each] = None
    return tuple(sorted(kinds, key=lambda kind: kind.name))


def _is_defined(kind: Kind) -> bool:
    """`irdl_op_definition` makes a new class, and leaves the one that it was given undefined."""
    return "get_irdl_definition" in vars(kind) and not kind.has_trait(IsTerminator)
