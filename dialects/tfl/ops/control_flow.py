"""Loops, branches, calls, and explicit ordering. Their effects are unknown."""

from collections.abc import Sequence
from typing import ClassVar, Self

from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import (
    Attribute,
    Block,
    Operation,
    ParametrizedAttribute,
    Region,
    SSAValue,
    TypeAttribute,
)
from xdsl.irdl import (
    irdl_attr_definition,
    operand_def,
    region_def,
    result_def,
    traits_def,
    var_operand_def,
    var_result_def,
)
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import IsTerminator, NoMemoryEffect
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import BOOL, STRING, TENSOR, Constraint
from edgeir.dialects.core.diagnostics import op_name
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.base import TflOp
from edgeir.dialects.tfl.ops.calls import CONDITION, HandsOver, either, verify_call, verify_handover


@lazy_op_definition
class YieldOp(HandsOver, TflOp):
    """Ends a region, and gives its values to the op around it."""

    name = "tfl.yield"

    values = var_operand_def()

    traits = traits_def(IsTerminator(), NoMemoryEffect())

    def verify_(self) -> None:
        if not isinstance(self.parent_op(), WhileOp | IfOp | ControlNodeOp | None):
            raise VerifyException("must end a region of tfl.while, tfl.if or tfl.control_node")


def _terminator(region: Region, what: str) -> YieldOp:
    if len(region.blocks) != 1 or not isinstance(last := region.block.last_op, YieldOp):
        raise VerifyException(f"needs '{what}' to be one block that ends in tfl.yield")
    return last


def _verify_gives_results(op: TflOp, region: Region, what: str) -> None:
    yielded = _terminator(region, what).operand_types
    verify_handover(yielded, f"values from '{what}'", op.result_types, "results")


def _region_calling(function: FuncOp) -> Region:
    type = function.function_type
    block = Block(arg_types=type.inputs.data)
    call = CallOp(function.sym_name.data, block.args, type.outputs.data)
    block.add_ops([call, YieldOp.create(operands=call.results)])
    return Region(block)


@lazy_op_definition
class WhileOp(HandsOver, TflOp):
    """Runs `body` for as long as `cond` yields true. Shapes may change from turn to turn."""

    name = "tfl.while"

    inputs = var_operand_def(TENSOR)
    outputs = var_result_def(TENSOR)

    is_stateless = BOOL.optional()

    cond = region_def()
    body = region_def()

    @classmethod
    def calling(
        cls,
        operands: Sequence[SSAValue],
        cond: FuncOp,
        body: FuncOp,
        result_types: Sequence[Attribute],
    ) -> Self:
        """A loop whose regions each call a function."""
        regions = [_region_calling(cond), _region_calling(body)]
        return cls.create(operands=operands, result_types=result_types, regions=regions)

    def verify_(self) -> None:
        verify_handover(self.operand_types, "inputs", self.result_types, "results")
        verdict = _terminator(self.cond, "cond").operand_types
        if len(verdict) != 1 or not CONDITION.accepts(verdict[0]):
            raise VerifyException(f"needs 'cond' to yield {CONDITION.description}")
        _verify_gives_results(self, self.body, "body")
        for what, region in (("cond", self.cond), ("body", self.body)):
            taken = region.block.arg_types
            verify_handover(self.operand_types, "inputs", taken, f"arguments of '{what}'")


@lazy_op_definition
class IfOp(HandsOver, TflOp):
    """Runs one of two regions, which use the values around them."""

    name = "tfl.if"

    cond = operand_def(CONDITION)
    outputs = var_result_def(TENSOR)

    then_region = region_def()
    else_region = region_def()

    def verify_(self) -> None:
        for what, region in (("then_region", self.then_region), ("else_region", self.else_region)):
            _verify_gives_results(self, region, what)
            if region.block.args:
                raise VerifyException(f"needs '{what}' to have no arguments")


@lazy_op_definition
class CallOnceOp(TflOp):
    """Calls a function the first time that the model runs, to set up variables and tables."""

    name = "tfl.call_once"
    SYMBOL_NAMES: ClassVar[tuple[str, ...]] = ("session_init_function",)

    session_init_function = STRING.required()

    def verify_(self) -> None:
        verify_call(self, self.option("session_init_function"), ())


def while_(
    operands: Sequence[SSAValue],
    cond: FuncOp,
    body: FuncOp,
    result_type: Sequence[Attribute] | None = None,
) -> tuple[SSAValue, ...]:
    """Calls `body` on its own results, starting from `operands`, for as long as `cond` holds."""
    if result_type is None:
        result_type = either((value.type for value in operands), body.function_type.outputs)
    return tuple(stage(WhileOp.calling(operands, cond, body, result_type)).results)


@irdl_attr_definition
class ControlType(ParametrizedAttribute, TypeAttribute):
    """A token that says that an op has run."""

    name = "tfl.control"


_CONTROL = Constraint[Attribute]("!tfl.control", lambda type: isinstance(type, ControlType))


@lazy_op_definition
class ControlNodeOp(HandsOver, TflOp):
    """Runs the one op in its region after those that its operands come from."""

    name = "tfl.control_node"

    control_inputs = var_operand_def(_CONTROL)
    outputs = var_result_def()
    control = result_def(_CONTROL)

    body = region_def()

    @property
    def controlled(self) -> Operation:
        op: Operation = next(iter(self.body.block.ops))
        return op

    def verify_(self) -> None:
        terminator = _terminator(self.body, "body")
        if len(self.body.ops) != 2 or self.body.block.args:
            raise VerifyException("needs 'body' to hold one op and a yield, and have no arguments")
        if tuple(terminator.operands) != tuple(self.controlled.results):
            raise VerifyException("must yield the results of the op that it controls")
        if tuple(terminator.operand_types) != tuple(self.outputs.types):
            raise VerifyException("must have the result types of the op that it controls")

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        paren = parser.Delimiter.PAREN
        tokens = parser.parse_optional_comma_separated_list(
            paren, lambda: parser.parse_operand(ControlType())
        )
        if parser.parse_optional_keyword("controls"):
            op = parser.parse_operation()
            body = Region(Block([op, YieldOp.create(operands=op.results)]))
        else:
            body = parser.parse_region()
        last = body.last_block.last_op if body.last_block else None
        return cls.create(
            operands=tokens or (),
            result_types=[*(last.operand_types if last else ()), ControlType()],
            attributes=parser.parse_optional_attr_dict(),
            regions=[body],
        )

    def print(self, printer: Printer) -> None:
        from edgeir.dialects.core.text.printer import prints_locations  # not every run prints

        if self.control_inputs:
            printer.print_operands(self.control_inputs)
        op = self.controlled
        # The short form has room for one location only.
        if prints_locations(printer) or any([*result_names(self), *result_names(op)]):
            printer.print_string(" ")
            printer.print_region(self.body)
        else:
            printer.print_string(f' controls "{op_name(op)}"')
            printer.print_op_with_default_format(op)
        printer.print_op_attributes(self.attributes)
