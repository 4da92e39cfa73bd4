"""The one `tf` op that Google's importer prints."""

from collections.abc import Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import irdl_op_definition, operand_def, var_operand_def, var_result_def

from edgeir.dialects.core.constraints import BOOL, TENSOR
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.calls import CONDITION, SYMBOL, HandsOver, either, verify_call


@irdl_op_definition
class IfOp(HandsOver):
    """Calls one of two functions: TFLite's IF."""

    name = "tf.If"

    cond = operand_def(CONDITION)
    inputs = var_operand_def(TENSOR)
    outputs = var_result_def(TENSOR)

    then_branch = SYMBOL.required()
    else_branch = SYMBOL.required()
    is_stateless = BOOL.default(False)

    def verify_(self) -> None:
        for branch in ("then_branch", "else_branch"):
            verify_call(self, self.option(branch), self.inputs.types)


def if_(
    condition: SSAValue,
    operands: Sequence[SSAValue],
    then_branch: FuncOp,
    else_branch: FuncOp,
    result_type: Sequence[Attribute] | None = None,
) -> tuple[SSAValue, ...]:
    """Calls one of two functions on `operands`."""
    if result_type is None:
        result_type = either(then_branch.function_type.outputs, else_branch.function_type.outputs)
    op = IfOp.create(
        operands=[condition, *operands],
        result_types=result_type,
        properties={
            "then_branch": SYMBOL.encode(then_branch.sym_name),
            "else_branch": SYMBOL.encode(else_branch.sym_name),
        },
    )
    return tuple(stage(op).results)
