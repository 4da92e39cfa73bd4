"""Circle's own operators, spelled out in TFLite's."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, constant_array, element_of
from edgeir.dialects.core.builder import Operand
from edgeir.dialects.tfl.companions import circle
from edgeir.dialects.tfl.companions.circle.formulas import INSTANCE_AXES, FormulaOp
from edgeir.passes import (
    ConversionTarget,
    Pass,
    PassContext,
    apply_conversion,
    dims,
    known,
    pattern,
    require,
)


def _shape_of_floats(x: SSAValue) -> Dims:
    require(element_of(x) == f32, "the input is not f32")
    return dims(x)


def _as_column(vector: SSAValue) -> Operand:
    array = constant_array(vector)
    return tfl.reshape(vector, [-1, 1]) if array is None else array.reshape(-1, 1)


@pattern
def decompose_instance_norm(op: circle.InstanceNormOp) -> SSAValue:
    """instance_norm(x, gamma, beta)  =>  (x - mean) * rsqrt(variance + epsilon) * gamma + beta"""
    rank = len(_shape_of_floats(op.input))
    channel_axis, axes = INSTANCE_AXES[rank]
    gamma, beta = (v if channel_axis == rank - 1 else _as_column(v) for v in (op.gamma, op.beta))
    centered = tfl.sub(op.input, tfl.mean(op.input, axes, keep_dims=True))
    variance = tfl.mean(tfl.mul(centered, centered), axes, keep_dims=True)
    normal = tfl.mul(centered, tfl.rsqrt(tfl.add(variance, op.option("epsilon"))))
    activation = op.option("fused_activation_function")
    return tfl.add(tfl.mul(normal, gamma), beta, fused_activation_function=activation)


@pattern
def decompose_rms_norm(op: circle.RmsNormOp) -> SSAValue:
    """rms_norm(x, gamma)  =>  x * rsqrt(mean(x * x) + epsilon) * gamma"""
    x, last = op.input, len(_shape_of_floats(op.input)) - 1
    power = tfl.mean(tfl.mul(x, x), [last], keep_dims=True)
    return tfl.mul(tfl.mul(x, tfl.rsqrt(tfl.add(power, op.option("epsilon")))), op.gamma)


@pattern
def decompose_rope(op: circle.RopeOp) -> SSAValue:
    """rope(x, sin, cos)  =>  x * cos + y * sin, where y has (-b, a) for each pair (a, b) of x"""
    x, shape = op.input, _shape_of_floats(op.input)
    if op.option("mode") == "GPT_NEOX":
        first, second = tfl.split(3, x, num_splits=2)
        turned = tfl.concatenation([tfl.neg(second), first], axis=3)
    else:
        depth = known(shape[-1], "the last size is unknown")
        swapped = tfl.gather(x, np.arange(depth) ^ 1, axis=3)
        turned = tfl.mul(swapped, np.resize([-1.0, 1.0], depth))
    return tfl.add(tfl.mul(x, op.cos_table), tfl.mul(turned, op.sin_table))


class Decompose(Pass):
    """Replaces INSTANCE_NORM, RMS_NORM and ROPE with operators that a .tflite file can hold."""

    name = "circle-decompose"
    patterns = (decompose_instance_norm, decompose_rms_norm, decompose_rope)

    def run(self, op: Operation, shared: PassContext) -> None:
        target = ConversionTarget(illegal=[FormulaOp])
        apply_conversion(op, target, self.patterns, instrumentations=shared.instrumentations)
