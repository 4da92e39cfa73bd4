"""The base of all tensor ops: one shape rule serves the builder and the verifier."""

from __future__ import annotations

import inspect
from abc import ABC
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto
from types import SimpleNamespace
from typing import Any, ClassVar, Self, get_args, get_type_hints

from xdsl.dialects.builtin import IntegerType, NoneType
from xdsl.ir import Attribute, Block, Operation, OpResult, SSAValue
from xdsl.irdl import (
    OptionalDef,
    VariadicDef,
    VarIRConstruct,
    VerificationContext,
    irdl_op_verify_arg_list,
    prop_def,
)
from xdsl.rewriter import Rewriter
from xdsl.traits import EffectInstance, MemoryEffect, MemoryEffectKind, MemoryReadEffect
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import (
    VARIABLE_MARK,
    AnyElementsAttr,
    elements_type,
    from_array,
    is_elements,
    is_variable,
)
from edgeir.dialects.core.constraints import Constraint, Property
from edgeir.dialects.core.diagnostics import offer, refuse_op
from edgeir.dialects.core.edits import WatchedOp
from edgeir.dialects.core.elements import Array, QuantizedType, element_for, storage_of
from edgeir.dialects.core.interfaces import Elementwise, HasAxisMap, is_elementwise
from edgeir.dialects.core.limits import MAX_RANK
from edgeir.dialects.core.property_values import GivesPropertyValues
from edgeir.dialects.core.shapes import (
    Shape,
    compatible,
    element_of,
    format_shape,
    shape_of,
    tensor_type,
)
from edgeir.dialects.core.staging import OpT
from edgeir.dialects.core.xdsl_compat import operands_of


class Certainty(Enum):
    """How far an op's operands settle a result's element type."""

    FIXED = auto()
    """The result is stored as the inferred type."""
    USUAL = auto()
    """The inferred type is the builder's default, and others are valid."""
    RESCALED = auto()
    """The result is stored as integers, with a scale that has to be stated."""
    OPEN = auto()
    """The type has to be stated."""


@dataclass(frozen=True)
class InferredElement:
    """What a rule knows of a result's element type."""

    type: Attribute
    certainty: Certainty = Certainty.FIXED

    @staticmethod
    def computed_from(value: SSAValue) -> InferredElement:
        """The type for arithmetic: the operand's, but a quantised result has a scale of its own."""
        element = element_of(value)
        if isinstance(element, QuantizedType):
            return InferredElement(element.storage_type, Certainty.RESCALED)
        return InferredElement(element)

    @staticmethod
    def copied_from(value: SSAValue) -> InferredElement:
        """The type for ops that move or select elements: the operand's, with its scale."""
        element = element_of(value)
        if isinstance(element, QuantizedType) and not element.is_per_tensor:
            return InferredElement.computed_from(value)
        return InferredElement(element)

    @property
    def must_be_stated(self) -> bool:
        return self.certainty in (Certainty.RESCALED, Certainty.OPEN)

    def verify(self, declared: Attribute, what: str) -> None:
        if declared is self.type and self.certainty is not Certainty.RESCALED:
            return
        storage = storage_of(declared)
        if self.certainty is Certainty.FIXED and storage != storage_of(self.type):
            raise VerifyException(
                f"{what} must have elements of type {storage_of(self.type)}, but has {storage}"
            )
        if self.certainty is Certainty.RESCALED and not isinstance(storage, IntegerType):
            raise VerifyException(f"{what} must be quantised, but has elements of type {storage}")


OPEN_ELEMENT = InferredElement(NoneType(), Certainty.OPEN)
"""The element type of a result of which the operands tell nothing."""


class PureUnlessVariable(MemoryEffect):
    """No effects, except that a variable tensor is state: to define or read one is an effect."""

    @classmethod
    def get_effects(cls, op: Operation) -> Set[EffectInstance]:
        if VARIABLE_MARK in op.attributes:
            return {EffectInstance(MemoryEffectKind.ALLOC, op.results[0])}
        if any(map(is_variable, operands_of(op))):
            return MemoryReadEffect.get_effects(op)
        return frozenset()


@dataclass(frozen=True)
class Materializer:
    """How a dialect makes ops for the operands that are given as arrays, or as None."""

    constant: Callable[[Array, Attribute | None], Operation]
    absent: Callable[[], Operation] | None = None


class TensorOp(WatchedOp, HasAxisMap, ABC, metaclass=GivesPropertyValues):
    """An op on tensors.

    A subclass states its rule in `infer_shape` and `infer_element`, or their plural forms if its
    results differ or vary in number. Rules look at operands and properties, never at results, and
    raise `VerifyException` for what is invalid; so the rule is also the verifier.
    """

    HAS_BUILDER: ClassVar[bool] = True
    """Whether a builder is derived from the definition."""
    STATE: ClassVar[tuple[int, ...]] = ()
    """The indices of the operands that the op overwrites."""
    SYMBOL_NAMES: ClassVar[tuple[str, ...]] = ()
    """Properties that name a function with a string, in place of a symbol reference."""
    KERNELS: ClassVar[str] = ""
    """The module that registers the op's kernel. It is imported when the op first runs."""
    MATERIALIZER: ClassVar[Materializer | None] = None
    """A dialect sets it on its base class, next to its constant op, which builds on that class."""
    DERIVED: ClassVar[tuple[str, ...]] = ()
    """Properties that restate operands or results. `__post_init__` fills them, not builders."""
    INFERRED: ClassVar[tuple[str, ...]] = ()
    """Required properties that builders take from `infer_property` unless they are given."""
    IS_SPARSE_CONSTANT: ClassVar[bool] = False
    """Whether the op holds its result compressed, for its kernel to expand."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        super(cls, cls).get_irdl_definition()  # defines a base that has put it off
        # xDSL's decorator is about to wrap `verify_` in the check against the definition.
        cls.verify_rules = cls.verify_  # type: ignore[method-assign]

    def verify_rules(self) -> None:
        """`verify_`, for an op that is known to fit its definition."""

    @classmethod
    def make_constant(cls, array: Array, type: Attribute | None = None) -> Operation:
        """This dialect's constant op, for an array that stands where a value is needed."""
        if cls.MATERIALIZER is None:
            raise TypeError(f"the dialect of '{cls.name}' has no constants; give it a value")
        return cls.MATERIALIZER.constant(array, type)

    @classmethod
    def absent_operand(cls) -> Operation:
        """The op that a builder makes of None, where the operand's type may be `none`."""
        if cls.MATERIALIZER is None or cls.MATERIALIZER.absent is None:
            raise TypeError(f"'{cls.name}' has no stand-in for an absent operand")
        return cls.MATERIALIZER.absent()

    def infer_property(self, name: str) -> Any:
        """The plain value of a property in `INFERRED`; None if the operands do not tell."""
        return None

    def ignores(self, name: str) -> bool:
        """Whether a property adds nothing to what the op's operands and types say."""
        return name in self.INFERRED

    def infer_shape(self) -> Shape:
        """The shape of every result. By default only an `Elementwise` op knows it."""
        return Elementwise.infer_shape(self) if is_elementwise(self) else None

    def infer_element(self) -> InferredElement:
        """The element type of every result."""
        return InferredElement.computed_from(self.operands[0])

    def infer_shapes(self) -> Sequence[Shape] | None:
        """One shape for each result; None if the operands do not tell how many there are."""
        return [self.infer_shape()] * len(self.get_irdl_definition().results)

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        return [self.infer_element()] * count if count else []

    def fold_from_types(self) -> Array | None:
        """The op's one result, if the operands' types settle it whatever their data."""
        return None

    def make_result_type(self, element: Attribute, shape: Shape) -> Attribute:
        """The type of a result. An op that gives a `TensorWrapper` wraps it here."""
        return tensor_type(element, shape)

    @classmethod
    def has_one_result(cls) -> bool:
        """Whether builders return a value, rather than a tuple of them."""
        results = cls.get_irdl_definition().results
        return len(results) == 1 and not isinstance(results[0][1], VariadicDef)

    def verify_inputs(self) -> None:
        """Check operands and properties against the definition, which the rules rely on."""
        definition = self.get_irdl_definition()
        context = VerificationContext()
        irdl_op_verify_arg_list(self, definition, VarIRConstruct.OPERAND, context)
        for name, prop in definition.properties.items():
            if name in self.properties:
                try:
                    prop.constr.verify(self.properties[name], context)
                except VerifyException as fault:
                    raise VerifyException(f"property '{name}' {fault}") from None
            elif not isinstance(prop, OptionalDef) and name not in self.DERIVED:
                raise VerifyException(f"needs the property '{name}'")

    def verify_(self) -> None:
        shapes = self.infer_shapes()
        if shapes is None:
            return
        if len(shapes) != len(self.results):
            raise VerifyException(f"must have {len(shapes)} results, but has {len(self.results)}")
        elements = self.infer_elements(len(shapes))
        for result, shape, element in zip(self.results, shapes, elements, strict=True):
            what = "result" if len(shapes) == 1 else f"result #{result.index}"
            stated = shape_of(result)
            if len(stated or ()) > MAX_RANK:
                raise VerifyException(f"{what} must have at most {MAX_RANK} dimensions")
            if not compatible(shape, stated):
                raise VerifyException(
                    f"{what} must have shape {format_shape(shape)}, but has {format_shape(stated)}"
                )
            element.verify(element_of(result), what)

    def retype(self, index: int, type: Attribute) -> SSAValue:
        """Give a result another type. An op that restates the type in a property updates it."""
        return Rewriter.replace_value_with_new_type(self.results[index], type)

    def option(self, name: str) -> Any:
        """A property as a plain Python value; None if it is optional and absent."""
        defined = self.get_irdl_definition().properties
        if (definition := defined.get(name)) is None:
            raise KeyError(f"'{self.name}' has no property '{name}'{offer(name, defined)}")
        attr = self.properties.get(name, definition.default_value)
        constr = definition.constr
        return constr.decode(attr) if attr is not None and isinstance(constr, Property) else attr


def specialize(
    op: OpT, operands: Sequence[SSAValue | Shape], properties: Mapping[str, Attribute] | None = None
) -> OpT:
    """A copy of the op, to ask its rule and its accessors about other operands or properties.

    A shape stands for the old operand in that shape. The copy is no user of the program's values.
    """
    block = Block()
    values = [
        new
        if isinstance(new, SSAValue)
        else block.insert_arg(tensor_type(element_of(old), new), len(block.args))
        for old, new in zip(op.operands, operands, strict=True)
    ]
    properties = op.properties if properties is None else properties
    copy = op.create(operands=values, result_types=op.result_types, properties=properties)
    copy.drop_all_references()
    return copy


def present(operand: SSAValue | None) -> SSAValue | None:
    """An optional operand, or None if it is left out or has the type `none`."""
    if type(operand) is not OpResult:
        refuse_op(operand)
    return None if operand is None or type(operand.type) is NoneType else operand


ELEMENTS = Constraint[AnyElementsAttr]("a constant tensor", is_elements)


class ElementsOp(TensorOp, ABC):
    """An op that holds all the elements of its result. List it before the dialect's base class."""

    HAS_BUILDER: ClassVar[bool] = False

    value = prop_def(ELEMENTS)

    @classmethod
    def from_array(cls, array: Array, type: Attribute | None = None) -> Self:
        """The op for an array of stored numbers, with the elements of `type` if one is given."""
        element = element_for(array.dtype) if type is None else element_of(type)
        return cls.create(
            result_types=[tensor_type(element, array.shape)],
            properties={"value": from_array(array, element)},
        )

    def infer_shape(self) -> Shape:
        return shape_of(elements_type(self.value))

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(elements_type(self.value)))


def annotated_ops(function: Callable[..., Any]) -> tuple[type[Operation], ...]:
    """The class, or the classes of the union, that the first parameter is annotated with."""
    parameters = list(inspect.signature(function).parameters.values())
    # The other annotations may name classes that are not defined yet.
    first = SimpleNamespace(__annotations__={"op": parameters[0].annotation} if parameters else {})
    annotation = get_type_hints(first, getattr(inspect.unwrap(function), "__globals__", {})).get(
        "op"
    )
    classes: tuple[Any, ...] = get_args(annotation) or (annotation,)
    if not all(isinstance(kind, type) and issubclass(kind, Operation) for kind in classes):
        raise TypeError(
            f"the first parameter of '{function.__name__}' must be annotated with the class of "
            "its op, as in 'op: tfl.AddOp'"
        )
    return classes
