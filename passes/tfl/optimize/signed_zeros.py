"""Keeping the sign of a zero where an op would show it.

-0.0 equals 0.0, so most rewrites may turn one into the other. But atan2(-0.0, -1) is -pi.
"""

from collections.abc import Iterator

from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_float
from edgeir.dialects.core.graph import all_ops, producers, reachable
from edgeir.dialects.core.symbols import is_public
from edgeir.passes import require
from edgeir.passes.manager.siblings import changing_part
from edgeir.passes.rewrite.analyses import cached_analysis, cached_census
from edgeir.passes.rewrite.effects import is_pure

_ShowsSign = tfl.Atan2Op | tfl.BitcastOp
_LosesSign = tfl.AbsOp | tfl.SquareOp | tfl.ExpOp | tfl.ConvolutionOp | tfl.FullyConnectedOp


def _shows_sign(op: Operation) -> tuple[bool]:
    return (isinstance(op, _ShowsSign),)


def _passes_on_signs(program: Operation) -> dict[Operation, bool]:
    """For each op, whether the sign of a zero that it reads may be shown. Empty if no op shows any.

    That stays true of an op while others are rewritten, since they keep the program's results.
    """
    if not cached_census(_shows_sign, program)[True]:
        return {}
    ops = all_ops(changing_part(program))
    showing = set(reachable(filter(_may_show_sign, ops), _previous_ops))
    return {op: op in showing for op in ops}


def _previous_ops(op: Operation) -> list[Operation]:
    floats = (value for value in op.operands if is_float(element_of(value)))
    return [each for each in producers(floats) if not isinstance(each, _LosesSign)]


def _users(value: SSAValue) -> Iterator[Operation]:
    return (use.operation for use in value.uses if is_float(element_of(value)))


def _next_users(op: Operation) -> list[Operation]:
    return [] if isinstance(op, _LosesSign) else [u for r in op.results for u in _users(r)]


def _may_show_sign(op: Operation) -> bool:
    """What goes into a call, a loop or a variable is not followed, and so may be shown."""
    if isinstance(op, ReturnOp) and isinstance(function := op.parent_op(), FuncOp):
        return not is_public(function)
    return isinstance(op, _ShowsSign) or not isinstance(op, tfl.PureOp) or not is_pure(op)


def require_unseen_zero_sign(value: SSAValue) -> None:
    """Decline if it matters whether the value is 0.0 or -0.0."""
    if known := cached_analysis(_passes_on_signs, value.owner):
        ops = reachable(_users(value), lambda op: [] if op in known else _next_users(op))
        is_seen = any(known[op] if op in known else _may_show_sign(op) for op in ops)
        require(not is_seen, "it may change the sign of a zero, which an atan2 or a bitcast shows")
