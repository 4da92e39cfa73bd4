"""Branches, loops and variables."""

from edgeir.dialects.core import Array, Unsupported, kernel
from edgeir.dialects.core.constants import to_array
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.tosa.ops.control_flow import IfOp, WhileOp
from edgeir.dialects.tosa.ops.variables import (
    VariableAccessOp,
    VariableOp,
    VariableReadOp,
    VariableWriteOp,
)


@kernel
def cond_if(op: IfOp, evaluator: Evaluator) -> Execute:
    then, otherwise = map(evaluator.region, op.regions)
    return lambda condition, *inputs: then(*inputs) if condition.item() else otherwise(*inputs)


@kernel
def while_loop(op: WhileOp, evaluator: Evaluator) -> Execute:
    return evaluator.loop(op.cond_graph, op.body_graph)


def _declaration(op: VariableAccessOp) -> VariableOp:
    if op.variable is None:
        raise Unsupported("its variable is not declared")
    return op.variable


@kernel
def variable_read(op: VariableReadOp, evaluator: Evaluator) -> Execute:
    variable = _declaration(op)
    initial = None if variable.initial_value is None else to_array(variable.initial_value)

    def execute() -> Array:
        contents: Array | None = evaluator.state.get(variable, initial)
        if contents is None:
            raise ValueError("the variable has no initial value, and nothing was written to it")
        return contents

    return execute


@kernel
def variable_write(op: VariableWriteOp, evaluator: Evaluator) -> Execute:
    variable = _declaration(op)

    def execute(value: Array) -> None:
        # A copy, since the caller may go on to change an input.
        evaluator.state[variable] = contents = value.copy()
        contents.flags.writeable = False

    return execute
