"""What all `relax` ops share: no effects, one result, one rule, and one syntax."""

from abc import ABC
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, final

from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import OptionalDef, VariadicDef, result_def, traits_def
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer
from xdsl.traits import Pure
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.builder import ResultType, SelfBuildingOp
from edgeir.dialects.core.constraints import Constraint, constraint_of
from edgeir.dialects.core.diagnostics import did_you_mean, offer
from edgeir.dialects.core.ops import Materializer
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.info import Info
from edgeir.dialects.relax.properties import Plain, ValueAttr
from edgeir.dialects.relax.relations import adds_device
from edgeir.dialects.relax.struct_info import ANY, OBJECT, info_of, merged
from edgeir.dialects.relax.syntax import parse_value, print_value
from edgeir.dialects.relax.vdevices import First, Policy


class OperandSpec(NamedTuple):
    name: str
    constr: Constraint[Any]
    is_optional: bool
    is_list: bool


class PropertySpec(NamedTuple):
    constr: Plain
    is_required: bool
    default: Any


class RelaxOp(SelfBuildingOp, ABC):
    """Written `relax.name %a, %b, property = "word", other = [1, 2] : (types) -> type`."""

    KERNELS: ClassVar[str] = "edgeir.dialects.relax.kernels"
    MATERIALIZER: ClassVar[Materializer | None]

    result = result_def(ANY)

    def __post_init__(self) -> None:
        """xDSL would look for defaults to fill in, but an absent property stands for its own."""

    def infer_type(self) -> Attribute:
        """The result's struct info. Raises `VerifyException` for what is invalid."""
        raise NotImplementedError

    @classmethod
    @cache
    def operand_specs(cls) -> tuple[OperandSpec, ...]:
        return tuple(
            OperandSpec(
                name,
                constraint_of(operand) or ANY,
                isinstance(operand, OptionalDef),
                isinstance(operand, VariadicDef) and not isinstance(operand, OptionalDef),
            )
            for name, operand in cls.get_irdl_definition().operands
        )

    @classmethod
    @cache
    def property_specs(cls) -> Mapping[str, PropertySpec]:
        return {
            name: PropertySpec(
                prop.constr,
                not isinstance(prop, OptionalDef),
                prop.default_value and prop.constr.decode(prop.default_value),
            )
            for name, prop in cls.get_irdl_definition().properties.items()
            if isinstance(prop.constr, Plain)
        }

    def option(self, name: str) -> Any:
        attr = self.properties.get(name)
        if attr is None:
            spec = self.property_specs().get(name)
            return super().option(name) if spec is None else spec.default
        return attr.data if isinstance(attr, ValueAttr) else attr

    @classmethod
    def assemble(
        cls, operands: Sequence[SSAValue], values: Mapping[str, Any], result_type: ResultType
    ) -> Self:
        op = None
        try:
            properties = cls._properties(values)
            op = cls.create(operands=operands, result_types=(OBJECT,), properties=properties)
            op._verify_operands()
            type = op.infer_type()
            if result_type is not None:
                (stated,) = result_type if isinstance(result_type, Sequence) else [result_type]
                type = op.checked_result(stated, type)
        except (VerifyException, ArithmeticError) as fault:
            if op is not None:
                op.drop_all_references()
            raise VerifyException(f"'{cls.name}' op {fault}") from None
        op.retype(0, type)
        return stage(op, verified=True)

    @classmethod
    def _properties(cls, values: Mapping[str, Any]) -> dict[str, Attribute]:
        specs, properties = cls.property_specs(), {}
        for name, value in values.items():
            if name not in specs and name not in cls.get_irdl_definition().properties:
                raise TypeError(f"'{cls.name}' has no property '{name}'{offer(name, specs)}")
            if isinstance(value, Attribute):
                properties[name] = value
            elif (attr := cls._encode(name, specs[name], value)) is not None:
                properties[name] = attr
        return properties

    @staticmethod
    def _encode(name: str, spec: PropertySpec, value: Any) -> Attribute | None:
        """A value's attribute; None for the default, so that equal ops have equal properties."""
        try:
            stored = spec.constr.normalize(value)
        except (TypeError, ValueError, OverflowError):
            if value is None and not spec.is_required:
                return None
            raise VerifyException(f"needs '{name}' to be {spec.constr.description}") from None
        return ValueAttr(stored) if spec.is_required or stored != spec.default else None

    def _verify_operands(self) -> None:
        for spec, value in zip(self.operand_specs(), self.operands, strict=False):
            if not spec.constr.accepts(value.type):
                raise VerifyException(
                    f"needs '{spec.name}' to be {spec.constr.description}, but it is {value.type}"
                )

    def can_give(self, type: Attribute) -> bool:
        try:
            self.checked_result(type, self.result.type)
        except VerifyException:
            return False
        return True

    def verify_inputs(self) -> None:
        self._verify_operands()
        super().verify_inputs()

    def verify_(self) -> None:
        try:
            self.checked_result(self.result.type, self.infer_type())
        except ArithmeticError as fault:
            raise VerifyException(f"cannot work out a dim: {fault}") from None

    def checked_result(self, stated: Attribute, inferred: Attribute) -> Attribute:
        """A stated type may know less than the rule, or more, but cannot name another device."""
        if stated != inferred and (not merged(stated, inferred) or adds_device(stated, inferred)):
            raise VerifyException(f"result must be {inferred}, but is {stated}")
        return stated

    def print(self, printer: Printer) -> None:
        separator = " "
        for operand in self.operands:
            printer.print_string(separator)
            printer.print_operand(operand)
            separator = ", "
        for name in filter(self.properties.__contains__, self.property_specs()):
            printer.print_string(f"{separator}{name} = ")
            print_value(printer, self.option(name))
            separator = ", "
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : ")
        printer.print_function_type(self.operand_types, self.result_types)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        operands: list[UnresolvedOperand] = []
        values: dict[str, Attribute | None] = {}
        while not (operands or values) or parser.parse_optional_punctuation(","):
            start = parser.pos
            if operand := parser.parse_optional_unresolved_operand():
                operands.append(operand)
            elif name := parser.parse_optional_identifier():
                if name in values:
                    parser.raise_error(f"the property '{name}' is given twice", start)
                values[name] = cls._parse_property(parser, name, start)
            elif operands or values:
                parser.raise_error("expected an operand or a property")
            else:
                break
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        types_start, types = parser.pos, parser.parse_function_type()
        return cls.create(
            operands=parser.resolve_operands(operands, types.inputs.data, types_start),
            result_types=types.outputs.data,
            properties={name: attr for name, attr in values.items() if attr is not None},
            attributes=attributes,
        )

    @classmethod
    def _parse_property(cls, parser: Parser, name: str, start: int) -> Attribute | None:
        if name not in (specs := cls.property_specs()):
            hint = did_you_mean(name, specs)
            parser.raise_error(f"'{cls.name}' has no property '{name}'{hint}", start)
        parser.parse_punctuation("=")
        start, value = parser.pos, parse_value(parser)
        try:
            return cls._encode(name, specs[name], value)
        except VerifyException as fault:
            parser.raise_error(f"'{cls.name}' op {fault}", start)


class Operator(RelaxOp, ABC):
    """An op that computes. Its rule neither sees nor states a device; `VDEVICE` settles that."""

    VDEVICE: ClassVar[Policy] = First()

    traits = traits_def(Pure())

    def infer(self, *operands: Any, **unused: Any) -> Info:
        """The rule: `infer(self, x1, x2)` takes the operands' `Info`, and gives the result's."""
        raise NotImplementedError

    @final
    def infer_type(self) -> Attribute:
        return self.VDEVICE.place(self, self.infer(*map(info_of, self.operands)))
