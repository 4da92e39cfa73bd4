"""Parsing an op in compact form, after its name."""

import re
from collections.abc import Sequence
from typing import NoReturn

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import ParseError, VerifyException
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.builder import build
from edgeir.dialects.core.constants import elements_type, is_elements
from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.core.misspellings import describe_unknown_property
from edgeir.dialects.core.ops import ElementsOp, TensorOp
from edgeir.dialects.core.staging import Stage
from edgeir.dialects.core.text.compact_form import has_own_syntax, with_type

_SAME_LINE = re.compile(r"[ \t]*")
_CLOSERS = (MLIRTokenKind.ARROW, MLIRTokenKind.R_BRACE, MLIRTokenKind.EOF)
_CONTINUATIONS = (":", ",", "(", "<")
_MISTAKES = {
    r"(?<== )(True|False)\b": "write true or false",
    r"(?<== )[A-Za-z]": "a string needs quotes",
    r"(?<=\d)[eE][-+]?\d": "a float needs a decimal point, as in 1.0e-3",
    r"(?<=, )[-\d[]": "a constant is the result of an op of its own",
}
"""Habits from Python, by how the text goes on at the fault."""


def parse_compact(parser: Parser, op_type: type[IRDLOperation], name_end: int) -> Operation:
    """An op's own syntax comes first, so that other text pays nothing for the compact form."""
    start, own_fault = parser.pos, None
    if has_own_syntax(op_type):
        try:
            return op_type.parse(parser)
        except ParseError as fault:
            own_fault = fault
            parser._resume_from(start)
    try:
        operands, entries = _parse_head(parser, op_type, name_end)
    except ParseError as fault:
        raise _explained(own_fault or fault, fault, op_type) from None
    return _parse_rest(parser, op_type, [_resolve(parser, each) for each in operands], entries)


def _explained(fault: ParseError, compact: ParseError, op_type: type[Operation]) -> ParseError:
    text, position = fault.span.input.content, fault.span.start
    if fault.msg.lower() == "expected ':'" and _starts_line(text, position):
        # The op's own syntax lacks only its types, and has run on into the next op.
        advice = f"or else the compact form, {op_type.name} %a, ... {{name = value, ...}}"
        return ParseError(compact.span, f"expected ':' and types at the end of the op, {advice}")
    for mistake, advice in _MISTAKES.items():
        if re.compile(mistake).match(text, position):
            return ParseError(fault.span, f"{fault.msg}; {advice}")
    return fault


def _parse_head(
    parser: Parser, op_type: type[IRDLOperation], name_end: int
) -> tuple[list[UnresolvedOperand], dict[str, Attribute]]:
    """The operands and the dictionary, which tell the compact form from any other."""
    operands: Sequence[UnresolvedOperand] | None = None
    # A value on the next line is the result of the next op.
    if _SAME_LINE.fullmatch(parser.lexer.input.content, name_end, parser.pos):
        operands = parser.parse_optional_undelimited_comma_separated_list(
            parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
        )
    entries = parser.parse_optional_attr_dict()
    has_more = issubclass(op_type, ElementsOp) or op_type.get_irdl_definition().regions
    if not has_more and not _is_at_end(parser):
        parser.raise_error(
            f"expected '->' or the end of the line; write {op_type.name} %a, ... {{...}} -> type,"
            f' or "{op_type.name}"(%a, ...) : (types) -> type'
        )
    return list(operands or ()), entries


def _is_at_end(parser: Parser) -> bool:
    """Whether only result types and a location can follow."""
    token, text = parser._current_token, parser.lexer.input.content
    if token.kind in _CLOSERS or token.text == "loc":
        return True
    return _starts_line(text, parser.pos) and token.text not in _CONTINUATIONS


def _starts_line(text: str, position: int) -> bool:
    while text[position - 1] in " \t":
        position -= 1
    return text[position - 1] in "\r\n"


def _resolve(parser: Parser, operand: UnresolvedOperand) -> SSAValue:
    values = parser.ssa_values.get(operand.operand_name)
    if values is None:
        hint = did_you_mean(operand.span.text, (f"%{name}" for name in parser.ssa_values))
        parser.raise_error(f"use of undefined value {operand.span.text}{hint}", operand.span)
    return parser.resolve_operand(operand, values[min(operand.index, len(values) - 1)].type)


def _parse_rest(
    parser: Parser,
    op_type: type[IRDLOperation],
    operands: Sequence[SSAValue],
    attributes: dict[str, Attribute],
) -> Operation:
    definition = op_type.get_irdl_definition()
    properties = {
        name: with_type(attributes.pop(name), prop.constr)
        for name, prop in definition.properties.items()
        if name in attributes
    }
    # The printer gives an op with such an attribute another form, so this one is a mistake.
    for name, given in attributes.items():
        if "." not in name and name not in definition.attributes:
            unknown = describe_unknown_property(op_type, name, given)
            raise VerifyException(f"'{op_type.name}' op {unknown}")
    regions = parser.parse_region_list() if definition.regions else []
    types: Sequence[Attribute] | None = None if definition.results else ()
    if issubclass(op_type, ElementsOp):
        start, value = parser.pos, parser.parse_optional_attribute()
        if not is_elements(value) or "value" in properties:
            parser.raise_error("expected one constant, such as 'dense<1.0> : tensor<2xf32>'", start)
        properties["value"], types = value, [elements_type(value)]
    if parser.parse_optional_punctuation("->"):
        types = parser.parse_optional_comma_separated_list(
            parser.Delimiter.PAREN, parser.parse_type
        )
        types = [parser.parse_type()] if types is None else types
    if issubclass(op_type, TensorOp) and not regions:
        if types is None or not properties.keys() >= set(op_type.INFERRED):
            types, properties = _inferred(op_type, operands, properties, types)
    elif types is None:
        _refuse_to_infer(op_type)
    return op_type.create(
        operands=operands,
        result_types=types,
        properties=properties,
        attributes=attributes,
        regions=regions,
    )


def _inferred(
    op_type: type[TensorOp],
    operands: Sequence[SSAValue],
    properties: dict[str, Attribute],
    types: Sequence[Attribute] | None,
) -> tuple[Sequence[Attribute], dict[str, Attribute]]:
    """The result types and the properties that the op's builder would give it."""
    with Stage() as staged:
        try:
            op = build(op_type, operands, properties, types)
        except VerifyException as fault:
            if "result_type=" in str(fault):
                _refuse_to_infer(op_type)
            raise
        if op in staged.untyped:
            _refuse_to_infer(op_type)
        return op.result_types, dict(op.properties)


def _refuse_to_infer(op_type: type[Operation]) -> NoReturn:
    raise VerifyException(
        f"'{op_type.name}' op needs '-> type', since its operands do not settle its result types"
    )
