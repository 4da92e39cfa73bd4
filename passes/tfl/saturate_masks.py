"""`tfl-saturate-masks`: attention that stays finite where a whole row is masked."""

from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Tolerance, element_of, shape_of
from edgeir.dialects.core.graph import producers, reachable
from edgeir.dialects.tfl.ops.rules import MovementOp
from edgeir.dialects.tfl.targets.litert import is_portable
from edgeir.passes import PassContext, PatternPass, pattern, rebuild, require
from edgeir.passes.tfl.build import product, reshaped, sizes_of

_Masking = tfl.AddOp | tfl.SubOp
_Scaling = tfl.MulOp | tfl.DivOp
_Moving = MovementOp | tfl.CastOp
_LOWEST = np.finfo(np.float32).min


def _feeds_softmax(logits: Operation) -> bool:
    """Whether a softmax reads the result with no more arithmetic, which could overflow again."""

    def users(op: Operation) -> list[Operation]:
        is_passed = op is logits or isinstance(op, _Moving)
        return [use.operation for use in op.results[0].uses] if is_passed else []

    softmaxes = tfl.SoftmaxOp | tfl.LogSoftmaxOp
    return any(isinstance(op, softmaxes) for op in reachable([logits], users))


def _may_be_masked(logits: Operation) -> bool:
    def sources(op: Operation) -> list[Operation]:
        return producers(op.operands) if isinstance(op, _Scaling | _Moving) else []

    return any(isinstance(op, _Masking) for op in reachable([logits], sources))


@pattern
def saturate_mask(op: _Masking | _Scaling) -> SSAValue:
    """softmax((x + mask) * scale)  =>  softmax(maximum((x + mask) * scale, the lowest float))"""
    require(element_of(op.output) == f32, "the result is not f32")
    require(tfl.activation_of(op) == "NONE", "its activation bounds it already")
    require(_feeds_softmax(op), "no softmax reads it")
    require(_may_be_masked(op), "no mask is added before it")
    logits = rebuild(op)
    if not is_portable("maximum", rank=len(shape_of(logits) or ())):
        sizes = sizes_of(logits)
        return reshaped(tfl.maximum(reshaped(logits, [product(sizes)]), _LOWEST), sizes)
    saturated: SSAValue = tfl.maximum(logits, _LOWEST)
    return saturated


@dataclass(frozen=True)
class SaturateMasks(PatternPass):
    """Stops masked logits at the lowest float, as LiteRT's own arithmetic does.

    XNNPACK and TOSA go on to `-inf`, and the softmax of a row of those is NaN.
    """

    name = "tfl-saturate-masks"
    patterns = (saturate_mask,)

    def run(self, op: Operation, shared: PassContext) -> None:
        shared.tolerate(Tolerance(0, 0, saturates=True))
        super().run(op, shared)
