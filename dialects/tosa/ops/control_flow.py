"""Branches and loops. Their regions may also use the values around them."""

from abc import ABC
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import ClassVar, Self

from xdsl.dialects.builtin import i1
from xdsl.ir import Block, Region, SSAValue, TypeAttribute
from xdsl.irdl import (
    operand_def,
    region_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer
from xdsl.traits import IsTerminator, RecursiveMemoryEffect, SingleBlockImplicitTerminator
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import STRING, TENSOR, building, element_of, shape_of
from edgeir.dialects.core.constraints import BOOLEANS
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import compatible
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tosa.ops.base import PureOp, TosaOp
from edgeir.dialects.tosa.syntax import parse_operands

Graph = Region | Callable[..., SSAValue | Sequence[SSAValue]]
"""A region, or a function that builds one from its arguments and returns what it yields."""


@lazy_op_definition
class YieldOp(PureOp):
    """Ends a region, and gives its results."""

    name = "tosa.yield"
    HAS_BUILDER: ClassVar[bool] = False

    inputs = var_operand_def(TENSOR)
    traits = traits_def(IsTerminator())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        start, operands = parser.pos, parse_operands(parser)
        attributes = parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        types = parser.parse_optional_undelimited_comma_separated_list(
            parser.parse_optional_type, parser.parse_type
        )
        values = parser.resolve_operands(operands, types or [], start)
        return cls.create(operands=values, attributes=attributes)

    def print(self, printer: Printer) -> None:
        if self.inputs:
            printer.print_string(" ")
            printer.print_list(self.inputs, printer.print_ssa_value)
        printer.print_op_attributes(self.attributes)
        printer.print_string(" : " if self.inputs else " :")
        printer.print_list(self.operand_types, printer.print_attribute)


def yielded(region: Region) -> Sequence[SSAValue]:
    if not isinstance(end := region.block.last_op, YieldOp):
        raise VerifyException("needs each region to end with 'tosa.yield'")
    return end.inputs


def _verify_alike(a: Sequence[SSAValue], b: Sequence[SSAValue], what: str) -> None:
    if len(a) != len(b) or not all(
        element_of(x) == element_of(y) and compatible(shape_of(x), shape_of(y))
        for x, y in zip(a, b, strict=True)
    ):
        first, second = (", ".join(str(value.type) for value in side) for side in (a, b))
        raise VerifyException(f"needs {what} to agree, but they are ({first}) and ({second})")


def _verify_condition(values: Sequence[SSAValue]) -> None:
    sizes = {size for value in values for size in shape_of(value) or ()}
    if len(values) != 1 or element_of(values[0]) != i1 or sizes - {1, None}:
        raise VerifyException("needs a condition of one i1")


def _parse_assignments(parser: Parser) -> list[tuple[Parser.UnresolvedArgument, UnresolvedOperand]]:
    """`(%argument = %input, ...)`, if it is there."""

    def parse_one() -> tuple[Parser.UnresolvedArgument, UnresolvedOperand]:
        argument = parser.parse_argument(expect_type=False)
        parser.parse_punctuation("=")
        return argument, parser.parse_unresolved_operand()

    return parser.parse_optional_comma_separated_list(parser.Delimiter.PAREN, parse_one) or []


def _print_assignments(printer: Printer, region: Region, inputs: Sequence[SSAValue]) -> None:
    def print_one(pair: tuple[SSAValue, SSAValue]) -> None:
        printer.print_ssa_value(pair[0])
        printer.print_string(" = ")
        printer.print_ssa_value(pair[1])

    if inputs:
        printer.print_string(" ")
        with printer.in_parens():
            printer.print_list(zip(region.block.args, inputs, strict=False), print_one)


def _ended(region: Region) -> Region:
    """The region, with the `tosa.yield` of nothing that its text may leave out."""
    if not region.blocks:
        region.add_block(Block())
    block = region.blocks[-1]
    if block.last_op is None or not block.last_op.has_trait(IsTerminator):
        block.add_op(YieldOp.create())
    return region


class RegionOp(TosaOp, ABC):
    HAS_BUILDER: ClassVar[bool] = False

    output_list = var_result_def(TENSOR)
    traits = traits_def(RecursiveMemoryEffect(), SingleBlockImplicitTerminator(YieldOp))

    def infer_shapes(self) -> None:
        return None


@lazy_op_definition
class IfOp(RegionOp):
    """What `then_graph` yields for the inputs if the condition is true, and else `else_graph`."""

    name = "tosa.cond_if"

    condition = operand_def(BOOLEANS)
    input_list = var_operand_def(TENSOR)
    then_graph = region_def("single_block")
    else_graph = region_def("single_block")

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        start, operands = parser.pos, [parser.parse_unresolved_operand()]
        operands += [operand for _, operand in _parse_assignments(parser)]
        parser.parse_punctuation(":")
        types = [parser.parse_type()]
        parse_types = partial(
            parser.parse_optional_comma_separated_list, parser.Delimiter.PAREN, parser.parse_type
        )
        types += parse_types() or []
        results: list[TypeAttribute] | None = []
        if parser.parse_optional_punctuation("->"):
            results = parse_types()
        results = [parser.parse_type()] if results is None else results
        values = parser.resolve_operands(operands, types, start)
        then_graph = _ended(parser.parse_region())
        parser.parse_keyword("else")
        regions = then_graph, _ended(parser.parse_region())
        attributes = parser.parse_optional_attr_dict()
        return cls.create(
            operands=values, result_types=results, regions=regions, attributes=attributes
        )

    def print(self, printer: Printer) -> None:
        printer.print_string(" ")
        printer.print_ssa_value(self.condition)
        _print_assignments(printer, self.then_graph, self.input_list)
        printer.print_string(" : ")
        printer.print_attribute(self.condition.type)
        printer.print_string(" ")
        if self.input_list:
            printer.print_function_type(self.operand_types[1:], self.result_types)
        else:
            printer.print_string("-> ")
            with nullcontext() if len(self.results) == 1 else printer.in_parens():
                printer.print_list(self.result_types, printer.print_attribute)
        printer.print_string(" ")
        printer.print_region(self.then_graph)
        printer.print_string(" else ")
        printer.print_region(self.else_graph)
        printer.print_op_attributes(self.attributes)

    def verify_(self) -> None:
        _verify_condition([self.condition])
        for region in self.regions:
            _verify_alike(self.input_list, region.block.args, "its inputs and a region's arguments")
            _verify_alike(self.output_list, yielded(region), "its results and what a region yields")


@lazy_op_definition
class WhileOp(RegionOp):
    """Replaces the inputs with what `body_graph` yields, for as long as `cond_graph` holds."""

    name = "tosa.while_loop"

    input_list = var_operand_def(TENSOR)
    cond_graph = region_def("single_block")
    body_graph = region_def("single_block")

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        start, pairs = parser.pos, _parse_assignments(parser)
        parser.parse_punctuation(":")
        type = parser.parse_function_type()
        values = parser.resolve_operands([operand for _, operand in pairs], type.inputs.data, start)
        arguments = [name.resolve(each) for (name, _), each in zip(pairs, type.inputs, strict=True)]
        cond_graph = _ended(parser.parse_region(arguments))
        parser.parse_keyword("do")
        regions = cond_graph, _ended(parser.parse_region())
        attributes = parser.parse_optional_attr_dict_with_keyword()
        return cls.create(
            operands=values,
            result_types=type.outputs.data,
            regions=regions,
            attributes=attributes.data if attributes else {},
        )

    def print(self, printer: Printer) -> None:
        _print_assignments(printer, self.cond_graph, self.input_list)
        printer.print_string(" : ")
        printer.print_operation_type(self)
        printer.print_string(" ")
        printer.print_region(self.cond_graph, print_entry_block_args=False)
        printer.print_string(" do ")
        printer.print_region(self.body_graph)
        printer.print_op_attributes(self.attributes, print_keyword=True)

    def verify_(self) -> None:
        _verify_condition(yielded(self.cond_graph))
        _verify_alike(self.input_list, self.output_list, "its inputs and its results")
        _verify_alike(self.input_list, yielded(self.body_graph), "its inputs and what it yields")
        for region in self.regions:
            _verify_alike(self.input_list, region.block.args, "its inputs and a region's arguments")


@lazy_op_definition
class CustomOp(TosaOp):
    """An op that only some backend knows. It may have any effect."""

    name = "tosa.custom"

    input_list = var_operand_def(TENSOR)
    domain_name = STRING.required()
    implementation_attrs = STRING.default("")
    operator_name = STRING.required()
    output_list = var_result_def(TENSOR)

    def infer_shapes(self) -> None:
        return None


def _region(graph: Graph, inputs: Sequence[SSAValue]) -> Region:
    if isinstance(graph, Region):
        return graph
    block = Block(arg_types=[value.type for value in inputs])
    with building(block):
        results = graph(*block.args)
    block.add_op(YieldOp.create(operands=[results] if isinstance(results, SSAValue) else results))
    return Region(block)


def cond_if(
    condition: SSAValue, inputs: Sequence[SSAValue], then_graph: Graph, else_graph: Graph
) -> tuple[SSAValue, ...]:
    """`cond_if(c, [x], lambda x: tosa.abs(x), lambda x: x)`"""
    regions = [_region(then_graph, inputs), _region(else_graph, inputs)]
    types = [value.type for value in yielded(regions[0])]
    op = IfOp.create(operands=[condition, *inputs], result_types=types, regions=regions)
    return tuple(stage(op).results)


def while_loop(
    inputs: Sequence[SSAValue], cond_graph: Graph, body_graph: Graph
) -> tuple[SSAValue, ...]:
    """`while_loop([i], lambda i: tosa.greater(10, i), lambda i: tosa.add(i, 1))`"""
    regions = [_region(cond_graph, inputs), _region(body_graph, inputs)]
    types = [value.type for value in inputs]
    op = WhileOp.create(operands=inputs, result_types=types, regions=regions)
    return tuple(stage(op).results)
