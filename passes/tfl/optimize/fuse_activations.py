"""Moving a clamping activation into the op before it."""

import math

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, element_of, is_constant
from edgeir.dialects.tfl.ops.base import CLAMPS
from edgeir.passes import PatternPass, known, pattern, producer, rebuild, require
from edgeir.passes.tfl.broadcast_constants import splat_constant
from edgeir.passes.tfl.optimize.signed_zeros import require_unseen_zero_sign

# Concatenation and L2 normalisation have the property too, but LiteRT refuses any value but NONE.
_Fusable = (
    tfl.AddOp
    | tfl.SubOp
    | tfl.MulOp
    | tfl.DivOp
    | tfl.Conv2DOp
    | tfl.Conv3DOp
    | tfl.DepthwiseConv2DOp
    | tfl.TransposeConvOp
    | tfl.FullyConnectedOp
    | tfl.AveragePool2DOp
    | tfl.MaxPool2DOp
    | tfl.L2Pool2DOp
)
_BOUNDS: dict[str, tuple[float, float]] = {"NONE": (-math.inf, math.inf), **CLAMPS}
_ACTIVATIONS = {bounds: name for name, bounds in _BOUNDS.items()}
_MAX_STEPS = 2**30
"""Kernels quantise a fused activation's bounds to 32 bits."""
_Relu = tfl.ReluOp | tfl.Relu6Op | tfl.ReluN1To1Op
_Clamp = _Relu | tfl.MaximumOp | tfl.MinimumOp
_NonNegative = (
    tfl.AbsOp | tfl.SquareOp | tfl.SquaredDifferenceOp | tfl.ExpOp | tfl.LogisticOp | tfl.SoftmaxOp
)


def bounds_of(value: SSAValue) -> tuple[float, float]:
    """The range to which the op that computes a value clamps it."""
    op = value.owner
    if isinstance(op, _Relu):
        return _BOUNDS[op.name.removeprefix("tfl.").upper()]
    return _BOUNDS.get(tfl.activation_of(op) if isinstance(op, _Fusable) else "", _BOUNDS["NONE"])


def _clamped(op: _Clamp) -> tuple[SSAValue, tuple[float, float]]:
    """What the op clamps, and to which range."""
    if isinstance(op, _Relu):
        return op.input, bounds_of(op.output)
    x, other = (op.rhs, op.lhs) if is_constant(op.lhs) else (op.lhs, op.rhs)
    bound = splat_constant(other, x)
    if bound == 0:  # Of 0.0 and -0.0, these ops may choose the other one than an activation does.
        require_unseen_zero_sign(op.output)
    return x, (bound, math.inf) if isinstance(op, tfl.MaximumOp) else (-math.inf, bound)


def _clamp(x: SSAValue, *ranges: tuple[float, float]) -> SSAValue:
    lows, highs = zip(*ranges, strict=True)
    name = _ACTIVATIONS.get((max(lows), min(highs)), "NONE")
    require(name != "NONE", "no activation has these bounds")
    clamped: SSAValue = getattr(tfl, name.lower())(x)
    return clamped


@pattern
def merge_clamps(outer: _Clamp) -> SSAValue:
    """min(max(x, 0), 6)  =>  relu6(x); likewise any two clamps that make an activation"""
    require(element_of(outer.output) == f32, "the result is not f32")
    between, bounds = _clamped(outer)
    x, inner_bounds = _clamped(producer(between, _Clamp, single_use=True))
    if (max(bounds[0], inner_bounds[0]), min(bounds[1], inner_bounds[1])) == (0, 1):
        return tfl.relu_0_to_1(x)  # no op can fuse it, so it only pays in place of two
    return _clamp(x, bounds, inner_bounds)


@pattern
def limit_is_activation(op: tfl.MaximumOp | tfl.MinimumOp) -> SSAValue:
    """max(x, 0)  =>  relu(x); min(x, 6)  =>  relu6(x), where x comes from a RELU"""
    require(element_of(op.output) == f32, "the result is not f32")
    x, bounds = _clamped(op)
    return _clamp(x, bounds, bounds_of(x))


@pattern
def relu_is_identity(op: tfl.ReluOp) -> SSAValue:
    """relu(abs(x))  =>  abs(x); likewise after other ops that give nothing below zero"""
    producer(op.input, _NonNegative)
    require(element_of(op.input) == f32, "the input is not f32")
    require(op.input.type == op.output.type, "the type changes")
    return op.input


@pattern
def fuse_activation(clamp: _Relu) -> SSAValue:
    """relu(op(x))  =>  op(x) with the fused activation RELU; likewise RELU6 and RELU_N1_TO_1"""
    op: _Fusable = producer(clamp.input, _Fusable, single_use=True)
    require(len(op.results) == 1, "the op has a second result")
    element = element_of(clamp.input)
    require(
        element == f32 or isinstance(element, AffineQuantizedType),
        "the input is neither f32 nor quantised",
    )
    require(element == element_of(clamp.output), "the activation also rescales")
    inner = known(_BOUNDS.get(tfl.activation_of(op)), "the fused activation is no clamp")
    outer = bounds_of(clamp.output)
    both = max(inner[0], outer[0]), min(inner[1], outer[1])
    activation = known(_ACTIVATIONS.get(both), "no fused activation has the bounds of both")
    if isinstance(element, AffineQuantizedType):
        finest = max(filter(math.isfinite, both)) / _MAX_STEPS
        require(finest < min(element.scales), "LiteRT refuses a bound so many steps from zero")
    return rebuild(op, fused_activation_function=activation)


class FuseActivations(PatternPass):
    """Fuses RELU, RELU6 and RELU_N1_TO_1 into arithmetic, convolutions and pools."""

    name = "tfl-fuse-activations"
    patterns = (fuse_activation, relu_is_identity)
