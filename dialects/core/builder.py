"""Builders, derived from op definitions: operands by position, properties by keyword."""

from abc import ABC
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from functools import cached_property
from importlib import import_module
from inspect import Parameter, Signature
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from xdsl.ir import Attribute, Dialect, Operation, OpResult, Region, SSAValue
from xdsl.irdl import OperandDef, OptionalDef, PropertyDef, VariadicDef
from xdsl.rewriter import Rewriter
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.bookkeeping import meaningful_attributes
from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.constraints import (
    ANY_INDICES,
    TENSOR_OR_NONE,
    WIDE_INDICES,
    Constraint,
    Property,
    constraint_of,
)
from edgeir.dialects.core.diagnostics import offer, one_line, refuse_op
from edgeir.dialects.core.elements import Array, QuantizedType, dtype_of, is_float, is_integer
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.property_values import stored
from edgeir.dialects.core.shapes import element_of, is_shaped
from edgeir.dialects.core.staging import stage
from edgeir.dialects.core.verify import surely_fits_definition

T = TypeVar("T")

Operand = SSAValue | ArrayLike
"""A value, or the array, list or number to make a constant of."""
ResultType = Attribute | Sequence[Attribute] | None
"""A tensor type or an element type; one for all results, or one for each."""

Tracer = Callable[[type[TensorOp], dict[str, Any]], Any]
tracer: ContextVar[Tracer | None] = ContextVar("tracer", default=None)
"""While it is set, builders build nothing: they hand it their op's class and their arguments."""


class SelfBuildingOp(TensorOp, ABC):
    """An op whose types are more than a shape and an element, so that `build` leaves it to it."""

    @classmethod
    def assemble(
        cls, operands: Sequence[SSAValue], values: Mapping[str, Any], result_type: ResultType
    ) -> Self:
        raise NotImplementedError

    def can_give(self, type: Attribute) -> bool:
        """Whether its result can adopt this type."""
        raise NotImplementedError


class Builder:
    """The function that builds an op, infers its result types and returns its results."""

    def __init__(self, op_type: type[TensorOp]) -> None:
        self.op_type = op_type
        self.__name__ = op_type.name.partition(".")[2]
        self.__doc__ = op_type.__doc__
        _builders[op_type] = self

    def __repr__(self) -> str:
        return f"<builder of '{self.op_type.name}'>"

    @cached_property
    def __signature__(self) -> Signature:
        definition = self.op_type.get_irdl_definition()
        operands = [_operand_parameter(*entry) for entry in definition.operands]
        values = [
            _property_parameter(name, prop, is_inferred=name in self.op_type.INFERRED)
            for name, prop in definition.properties.items()
            if name not in self.op_type.DERIVED
        ]
        result_type = Parameter(
            "result_type", Parameter.KEYWORD_ONLY, default=None, annotation="ResultType"
        )
        returns = "SSAValue" if self.op_type.has_one_result() else "tuple[SSAValue, ...]"
        return Signature([*operands, *values, result_type], return_annotation=returns)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        arguments = self._bind(args, kwargs)
        if (trace := tracer.get()) is not None:
            return trace(self.op_type, self._traced(arguments))
        result_type = arguments.pop("result_type", None)
        results = build(self.op_type, self.operands(arguments), arguments, result_type).results
        return results[0] if self.op_type.has_one_result() else tuple(results)

    def _bind(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments by name."""
        try:
            return self.__signature__.bind(*args, **kwargs).arguments
        except TypeError as mistake:
            names = self.__signature__.parameters
            unknown = (
                f"got an unexpected keyword argument '{name}'{offer(name, names)}"
                for name in kwargs
                if name not in names
            )
            raise TypeError(f"{self.op_type.name}: {next(unknown, mistake)}") from None

    def _traced(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments for a tracer. A builder that makes ops of some calls their builders."""
        return arguments

    def operands(self, arguments: dict[str, Any]) -> list[SSAValue]:
        """Take the operands out of the arguments, making constants where needed."""
        given: list[tuple[OperandDef, Any]] = []
        for name, definition in self.op_type.get_irdl_definition().operands:
            argument = arguments.pop(name, None)
            given += [(definition, a) for a in (argument if is_list(definition) else [argument])]
        if all(value is None for d, value in given if isinstance(d, OptionalDef)):
            # Kernels count on a `none` in the place of an absent bias.
            given = [
                (d, value)
                for d, value in given
                if not isinstance(d, OptionalDef) or constraint_of(d) is TENSOR_OR_NONE
            ]
        data = (v for d, v in given if isinstance(v, SSAValue) and _holds_data(constraint_of(d), v))
        sibling = next(map(element_of, data), None)
        return [self._value(value, constraint_of(d), sibling) for d, value in given]

    def _value(
        self, given: Any, constr: Constraint[Any] | None, like: Attribute | None
    ) -> SSAValue:
        if isinstance(given, SSAValue):
            return given
        refuse_op(given, "an operand")
        if given is None:
            return stage(self.op_type.absent_operand()).results[0]
        array = _index_array(given) if constr in ANY_INDICES else data_array(given, like)
        if constr is WIDE_INDICES and array.dtype.kind in "iu":
            array = array.astype(np.int64)
        return stage(self.op_type.make_constant(array)).results[0]


_builders: dict[type[TensorOp], Builder] = {}


def builder_of(op_type: type[TensorOp]) -> Builder:
    """The builder that its dialect has made for an op, or else a plain one."""
    return _builders.get(op_type) or Builder(op_type)


def build(
    op_type: type[TensorOp],
    operands: Sequence[SSAValue],
    values: Mapping[str, Any],
    result_type: ResultType = None,
) -> TensorOp:
    """Infer, verify and stage an op. Properties are attributes or plain Python values."""
    if isinstance(result_type, str):
        raise TypeError(f"result_type takes an xDSL type, not the string '{result_type}'")
    values = {name: stored(value) for name, value in values.items()}
    if issubclass(op_type, SelfBuildingOp):
        return op_type.assemble(operands, values, result_type)
    definition = op_type.get_irdl_definition()
    properties: dict[str, Attribute] = {}

    def set_property(name: str, value: Any) -> None:
        if name not in definition.properties:
            hint = offer(name, definition.properties)
            raise TypeError(f"'{op_type.name}' has no property '{name}'{hint}")
        constr = definition.properties[name].constr
        if isinstance(value, Attribute):
            properties[name] = value
        elif value is not None:
            properties[name] = constr.encode(value) if isinstance(constr, Property) else value

    for name, value in values.items():
        set_property(name, value)

    # State gets a tensor of its own: the constant that it starts from may have other users.
    operands = list(operands)
    for index in filter(lambda index: index < len(operands), op_type.STATE):
        state = operands[index]
        is_shared = state.uses or operands.count(state) > 1
        if isinstance(state, OpResult) and constant_attr(state) is not None and is_shared:
            operands[index] = stage(state.op.clone()).results[0]

    def create(types: Sequence[Attribute]) -> TensorOp:
        regions = [Region() for _ in definition.regions]
        return op_type.create(
            operands=operands, result_types=types, properties=properties, regions=regions
        )

    op = create(())
    try:
        for name in op_type.INFERRED:
            if name not in properties:
                set_property(name, op.infer_property(name))
        op.properties |= properties
        op.verify_inputs()
        types, untyped = _result_types(op, result_type)
        Rewriter.erase_op(op)
        op = create(types)
        if not untyped:
            (op.verify_rules if surely_fits_definition(op) else op.verify_)()
    except VerifyException as fault:
        Rewriter.erase_op(op)
        raise VerifyException(f"'{op_type.name}' op {one_line(fault)}") from None
    return stage(op, untyped=untyped, verified=not untyped)


def build_like(
    op: Operation, operands: Sequence[SSAValue], types: Sequence[Attribute]
) -> Operation:
    """Stage a copy of an op of any dialect, with other operands and result types."""
    derived = op.DERIVED if isinstance(op, TensorOp) else ()
    copy = op.create(
        operands=operands,
        result_types=types,
        properties={name: attr for name, attr in op.properties.items() if name not in derived},
        attributes=meaningful_attributes(op),
        regions=[region.clone() for region in op.regions],
    )
    return stage(copy)


def _result_types(op: TensorOp, stated: ResultType) -> tuple[list[Attribute], bool]:
    """The result types, and whether some element type is only a stand-in."""
    shapes = op.infer_shapes()
    if isinstance(stated, Sequence):
        types = list(stated)
        if shapes is not None and len(shapes) != len(types):
            raise VerifyException(f"has {len(shapes)} results, but was given {len(types)} types")
        shapes, untyped = shapes or [None] * len(types), False
    elif stated is not None:
        shapes = [None] if shapes is None else shapes
        types, untyped = [stated] * len(shapes), False
    elif shapes is None:
        raise VerifyException("needs result_type=, with one type for each result")
    else:
        elements = op.infer_elements(len(shapes))
        types, untyped = [e.type for e in elements], any(e.must_be_stated for e in elements)
    pairs = zip(types, shapes, strict=True)
    return [t if is_shaped(t) else op.make_result_type(t, shape) for t, shape in pairs], untyped


def is_list(definition: OperandDef) -> bool:
    return isinstance(definition, VariadicDef) and not isinstance(definition, OptionalDef)


def _holds_data(constr: Constraint[Any] | None, value: SSAValue) -> bool:
    element = element_of(value)
    is_number = is_float(element) or is_integer(element) or isinstance(element, QuantizedType)
    return constr not in ANY_INDICES and is_number


def _operand_parameter(name: str, definition: OperandDef) -> Parameter:
    annotation = "Sequence[Operand]" if is_list(definition) else "Operand"
    parameter = Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=annotation)
    if isinstance(definition, OptionalDef):
        return parameter.replace(annotation="Operand | None", default=None)
    if constraint_of(definition) is TENSOR_OR_NONE and not is_list(definition):
        return parameter.replace(annotation="Operand | None")
    return parameter


def _property_parameter(name: str, definition: PropertyDef, *, is_inferred: bool) -> Parameter:
    constr, default = definition.constr, definition.default_value
    annotation = constr.annotation if isinstance(constr, Property) else "Attribute"
    parameter = Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation)
    if default is not None:
        return parameter.replace(
            default=constr.decode(default) if isinstance(constr, Property) else default
        )
    if is_inferred or isinstance(definition, OptionalDef):
        return parameter.replace(annotation=f"{annotation} | None", default=None)
    return parameter


def _fits(array: Array, dtype: np.dtype[Any]) -> bool:
    return bool(np.array_equal(array.astype(dtype), array))


def _index_array(given: ArrayLike) -> Array:
    """i32 where it fits, since many kernels take nothing else and NumPy's default is i64."""
    array, int32 = np.asarray(given), np.dtype(np.int32)
    is_whole = array.dtype.kind in "iu" or array.size == 0
    return array.astype(int32) if is_whole and _fits(array, int32) else array


def data_array(given: ArrayLike, element: Attribute | None) -> Array:
    """An array in which 64 bits, NumPy's default, give way to the element type beside it."""
    array = np.asarray(given)
    if array.dtype not in (np.int64, np.float64):
        return array
    if element is not None and is_float(element):
        return array.astype(dtype_of(element))
    if element is not None and is_integer(element) and _fits(array, dtype_of(element)):
        return array.astype(dtype_of(element))
    return array.astype(np.float32) if array.dtype.kind == "f" else _index_array(array)


def _named_subclasses(base: type[T], modules: tuple[ModuleType, ...]) -> list[type[T]]:
    return [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type)
        and member.__module__ == module.__name__
        and "name" in vars(member)
        and base in member.__mro__  # a failing `issubclass` searches every subclass of an ABC
    ]


def modules_of(package: str, *, but: str = "") -> list[ModuleType]:
    """Import every module of a package, so that no list restates them."""
    names = (module.name for module in iter_modules(import_module(package).__path__))
    return [import_module(f"{package}.{name}") for name in names if name != but]


def ops_in(*modules: ModuleType) -> list[type[Operation]]:
    """The ops that these modules define, so that no list restates them."""
    return _named_subclasses(Operation, modules)


def attributes_in(*modules: ModuleType) -> list[type[Attribute]]:
    return _named_subclasses(Attribute, modules)


def exports_of(
    dialect: Dialect, builder: Callable[[Any], Builder] = Builder
) -> dict[str, type[Operation] | Builder]:
    """A dialect's op classes and their builders, by the names that its package gives them."""
    ops = list(dialect.operations)
    builders = [builder(op) for op in ops if issubclass(op, TensorOp) and op.HAS_BUILDER]
    return {op.__name__: op for op in ops} | {each.__name__: each for each in builders}
