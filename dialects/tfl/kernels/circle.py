"""What `circle` ops compute."""

import numpy as np
from xdsl.dialects.builtin import f32

from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.companions.circle.formulas import (
    INSTANCE_AXES,
    FormulaOp,
    InstanceNormOp,
    RmsNormOp,
    RopeOp,
)
from edgeir.dialects.tfl.kernels.common import fused_activation


def _require_f32(op: FormulaOp) -> None:
    if (element := element_of(op.operands[0])) != f32:
        raise Unsupported(f"elements of type {element}")


def _over_rms(x: Array, axes: tuple[int, ...], epsilon: float) -> Array:
    squares = np.square(x, dtype=np.float64)
    scaled: Array = x / np.sqrt(squares.mean(axes, keepdims=True) + epsilon)
    return scaled


@kernel
def instance_norm(op: InstanceNormOp) -> Execute:
    _require_f32(op)
    epsilon, activate = op.option("epsilon"), fused_activation(op)

    def execute(x: Array, gamma: Array, beta: Array) -> Array:
        if x.ndim not in INSTANCE_AXES:
            raise ValueError(f"the input has rank {x.ndim}, not 3 or 4")
        channel_axis, axes = INSTANCE_AXES[x.ndim]
        per_channel = (-1, *[1] * (x.ndim - 1 - channel_axis))
        normal = _over_rms(x - x.mean(axes, np.float64, keepdims=True), axes, epsilon)
        return activate(normal * gamma.reshape(per_channel) + beta.reshape(per_channel))

    return execute


@kernel
def rms_norm(op: RmsNormOp) -> Execute:
    _require_f32(op)
    epsilon = op.option("epsilon")
    return lambda x, gamma: (_over_rms(x, (-1,), epsilon) * gamma).astype(np.float32)


@kernel
def rope(op: RopeOp) -> Execute:
    _require_f32(op)
    pairs_halves = op.option("mode") == "GPT_NEOX"

    def execute(x: Array, sin: Array, cos: Array) -> Array:
        half, odd = divmod(x.shape[-1], 2)
        if odd:
            raise ValueError(f"the last size of the input is {x.shape[-1]}, which is odd")
        first = np.s_[..., :half] if pairs_halves else np.s_[..., 0::2]
        second = np.s_[..., half:] if pairs_halves else np.s_[..., 1::2]
        turned = np.empty_like(x)
        turned[first], turned[second] = -x[second], x[first]
        rotated: Array = x * cos + turned * sin
        return rotated

    return execute
