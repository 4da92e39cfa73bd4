"""What all `loco` ops share: no effects, one element type, and one syntax."""

from abc import ABC
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeVar

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import traits_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import constraints
from edgeir.dialects.core.constraints import I64, I64_ARRAY, STRING, Property, array_of
from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.core.elements import is_float
from edgeir.dialects.core.ops import InferredElement, Materializer, PureUnlessVariable, TensorOp
from edgeir.dialects.core.shapes import Dims, Shape, element_of, shape_of, tensor_type
from edgeir.dialects.loco.domains import Domain, domain_of

A = TypeVar("A", bound=Attribute)


def _where(constr: Property[A], description: str, holds: Callable[[Any], bool]) -> Property[A]:
    return replace(
        constr,
        description=description,
        accepts=lambda attr: constr.accepts(attr) and holds(constr.decode(attr)),
    )


def order_of(axes: str) -> Property[StringAttr]:
    """A permuting codec, written as the layout of its tensor."""
    return _where(
        STRING, f"an order of the letters {axes}", lambda layout: sorted(layout) == sorted(axes)
    )


UNSIGNED = _where(I64, "an integer that is not negative", lambda value: value >= 0)
SIZES = _where(I64_ARRAY, "a list of positive integers", lambda v: min(v, default=1) > 0)
HEIGHT_AND_WIDTH = _where(
    SIZES, "two positive integers: vertical, horizontal", lambda v: len(v) == 2
)
PADDING = _where(
    I64_ARRAY,
    "four integers that are not negative: top, bottom, left, right",
    lambda v: len(v) == 4 and min(v) >= 0,
)
PAIRS = _where(
    array_of(I64_ARRAY, "an array of arrays"),
    "a list of pairs of integers that are not negative",
    lambda pairs: all(len(pair) == 2 and min(pair) >= 0 for pair in pairs),
)


class LocoOp(TensorOp, ABC):
    """Written `loco.name %a, %b, property = word, other = [1, 2] : (types) -> type`."""

    KERNELS: ClassVar[str] = "edgeir.dialects.loco.kernels"
    MATERIALIZER: ClassVar[Materializer | None]

    traits = traits_def(PureUnlessVariable())

    @property
    def result_domain(self) -> Domain:
        """The domain that the op declares, or else that of its first operand."""
        declared = constraints.constraint_of(self.get_irdl_definition().results[0][1])
        return declared if isinstance(declared, Domain) else domain_of(self.operands[0].type)

    def make_result_type(self, element: Attribute, shape: Shape) -> Attribute:
        return self.result_domain.wrap(tensor_type(element, shape))

    def infer_element(self) -> InferredElement:
        first, *others = map(element_of, self.operands)
        for other in others:
            if other != first:
                raise VerifyException(f"needs one element type, but has {first} and {other}")
        return InferredElement(first)

    def verify_(self) -> None:
        super().verify_()
        if not (domain := self.result_domain).accepts(type := self.result_types[0]):
            raise VerifyException(f"result must be {domain.description}, but is {type}")

    def print(self, printer: Printer) -> None:
        printer.print_string(" ")
        printer.print_list(self.operands, printer.print_operand)
        for name in self.get_irdl_definition().properties:
            printer.print_string(f", {name} = {_format(self.option(name))}")
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : ")
        printer.print_function_type(self.operand_types, self.result_types)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        operands = [parser.parse_unresolved_operand()]
        properties: dict[str, Attribute] = {}
        while parser.parse_optional_punctuation(","):
            if operand := parser.parse_optional_unresolved_operand():
                operands.append(operand)
            else:
                cls._parse_property(parser, properties)
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        types_start, types = parser.pos, parser.parse_function_type()
        return cls.create(
            operands=parser.resolve_operands(operands, types.inputs.data, types_start),
            result_types=types.outputs.data,
            properties=properties,
            attributes=attributes,
        )

    @classmethod
    def _parse_property(cls, parser: Parser, properties: dict[str, Attribute]) -> None:
        defined = cls.get_irdl_definition().properties
        start, name = parser.pos, parser.parse_identifier(context_msg=" as the name of a property")
        if name in properties:
            parser.raise_error(f"the property '{name}' is given twice", start)
        if name not in defined or not isinstance(constr := defined[name].constr, Property):
            hint = did_you_mean(name, defined)
            parser.raise_error(f"'{cls.name}' has no property '{name}'{hint}", start)
        parser.parse_punctuation("=")
        start, value = parser.pos, _parse_value(parser)
        with suppress(TypeError, VerifyException):
            if constr.accepts(attr := constr.encode(value)):
                properties[name] = attr
                return
        parser.raise_error(f"the property '{name}' must be {constr.description}", start)


class FloatOp(LocoOp, ABC):
    """An op that has no meaning for integers."""

    def infer_element(self) -> InferredElement:
        if not is_float((element := super().infer_element()).type):
            raise VerifyException(f"needs floats, but has elements of type {element.type}")
        return element


def dims_of(value: SSAValue) -> Dims:
    """The sizes of a `loco` value, whose rank is always known."""
    return shape_of(value) or ()


def _format(value: Any) -> str:
    return f"[{', '.join(map(_format, value))}]" if isinstance(value, tuple) else str(value)


def _parse_value(parser: Parser) -> Any:
    items = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE, lambda: _parse_value(parser)
    )
    if items is not None:
        return items
    return parser.parse_optional_identifier_or_str_literal() or parser.parse_integer()
