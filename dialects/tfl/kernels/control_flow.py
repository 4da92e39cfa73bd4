"""Loops, branches and calls."""

from edgeir.dialects.core.evaluation import Evaluator, Execute, kernel
from edgeir.dialects.tfl import companions
from edgeir.dialects.tfl.ops.control_flow import CallOnceOp, ControlNodeOp, IfOp, WhileOp


@kernel
def while_(op: WhileOp, evaluator: Evaluator) -> Execute:
    return evaluator.loop(op.cond, op.body)


@kernel
def if_regions(op: IfOp, evaluator: Evaluator) -> Execute:
    then, otherwise = evaluator.region(op.then_region), evaluator.region(op.else_region)
    return lambda cond: then() if cond.item() else otherwise()


@kernel
def if_functions(op: companions.IfOp, evaluator: Evaluator) -> Execute:
    then = evaluator.callee(op, op.then_branch)
    otherwise = evaluator.callee(op, op.else_branch)
    return lambda cond, *inputs: then(*inputs) if cond.item() else otherwise(*inputs)


@kernel
def call_once(op: CallOnceOp, evaluator: Evaluator) -> Execute:
    """Run each function once, however many ops name it."""
    name = op.option("session_init_function")
    initialize, done = evaluator.callee(op, name), evaluator.state.setdefault(CallOnceOp, set())

    def execute() -> None:
        if name not in done:
            initialize()
            done.add(name)

    return execute


@kernel
def control_node(op: ControlNodeOp, evaluator: Evaluator) -> Execute:
    """Ops run in order anyway, so a token holds nothing."""
    body = evaluator.region(op.body)
    return lambda *tokens: [*body(), ()]


@kernel
def composite(op: companions.CompositeOp, evaluator: Evaluator) -> Execute:
    return evaluator.callee(op, op.decomposition)
