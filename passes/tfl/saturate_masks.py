"""`tfl-saturate-masks`: attention that stays finite where a whole row is masked."""

from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Tolerance, element_of
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.interfaces import is_reshape_like
from edgeir.passes import PassContext, PatternPass, pattern, rebuild, require

_Softmax = tfl.SoftmaxOp | tfl.LogSoftmaxOp


def _feeds_softmax(logits: Operation) -> bool:
    """Whether a softmax reads the result, perhaps after it has been scaled or reshaped."""

    def users(op: Operation) -> list[Operation]:
        is_passed = op is logits or isinstance(op, tfl.MulOp | tfl.DivOp) or is_reshape_like(op)
        return [use.operation for use in op.results[0].uses] if is_passed else []

    return any(isinstance(op, _Softmax) for op in reachable([logits], users))


@pattern
def saturate_mask(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """softmax(x + mask)  =>  softmax(maximum(x + mask, the lowest float))"""
    require(element_of(op.output) == f32, "the result is not f32")
    require(tfl.activation_of(op) == "NONE", "its activation bounds it already")
    require(_feeds_softmax(op), "no softmax reads it")
    saturated: SSAValue = tfl.maximum(rebuild(op), np.finfo(np.float32).min)
    return saturated


@dataclass(frozen=True)
class SaturateMasks(PatternPass):
    """Stops masked logits at the lowest float, as LiteRT's own `add` and `sub` do.

    XNNPACK and TOSA go on to `-inf`, and the softmax of a row of those is NaN.
    """

    name = "tfl-saturate-masks"
    patterns = (saturate_mask,)

    def run(self, op: Operation, shared: PassContext) -> None:
        shared.tolerate(Tolerance(0, 0, finite_only=True))
        super().run(op, shared)
