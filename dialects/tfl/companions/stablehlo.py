"""The one `stablehlo` op that has a definition; `tfl.builtin` carries the others."""

from collections.abc import Mapping, Sequence
from typing import Self

from xdsl.dialects.builtin import StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import irdl_op_definition, prop_def, var_operand_def, var_result_def
from xdsl.parser import Parser
from xdsl.printer import Printer

from edgeir.dialects.core.constraints import DICTIONARY, I32, STRING, TENSOR
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.calls import SYMBOL, HandsOver, verify_call


@irdl_op_definition
class CompositeOp(HandsOver):
    """A named operation that a delegate may know; others call its `decomposition`."""

    name = "stablehlo.composite"

    inputs = var_operand_def(TENSOR)
    outputs = var_result_def(TENSOR)

    composite_name = prop_def(STRING, prop_name="name")
    composite_attributes = DICTIONARY.optional()
    decomposition = SYMBOL.required()
    version = I32.implied(0)

    def verify_(self) -> None:
        verify_call(self, self.option("decomposition"), self.operand_types)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        name = StringAttr(parser.parse_str_literal())
        inputs = parser.parse_optional_undelimited_comma_separated_list(
            parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
        )
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        position, type = parser.pos, parser.parse_function_type()
        declared = cls.get_irdl_definition().properties
        properties = {key: attributes.pop(key) for key in declared if key in attributes}
        return cls.create(
            operands=parser.resolve_operands(inputs or (), type.inputs.data, position),
            result_types=type.outputs.data,
            properties=properties | {"name": name},
            attributes=attributes,
        )

    def print(self, printer: Printer) -> None:
        printer.print_string(" ")
        printer.print_attribute(self.composite_name)
        if self.inputs:
            printer.print_string(" ")
            printer.print_list(self.inputs, printer.print_operand)
        entries = dict(sorted((self.properties | self.attributes).items()))
        printer.print_op_attributes(entries, reserved_attr_names=("name",))
        printer.print_string(" : ")
        printer.print_function_type(self.operand_types, self.result_types)


def composite(
    name: str,
    operands: Sequence[SSAValue],
    decomposition: FuncOp,
    composite_attributes: Mapping[str, Attribute] | None = None,
    version: int = 0,
    result_type: Sequence[Attribute] | None = None,
) -> tuple[SSAValue, ...]:
    """A named operation, which means the same as calling `decomposition` on `operands`."""
    if result_type is None:
        result_type = decomposition.function_type.outputs.data
    op = CompositeOp.create(
        operands=operands,
        result_types=result_type,
        properties={
            "name": StringAttr(name),
            "decomposition": SYMBOL.encode(decomposition.sym_name),
        },
    )
    if composite_attributes:
        op.composite_attributes = DICTIONARY.encode(composite_attributes)
    if version:
        op.version = I32.encode(version)
    return tuple(stage(op).results)
