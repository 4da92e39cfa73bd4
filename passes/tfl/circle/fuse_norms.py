"""Normalisations that Circle has one operator for.

A formula is first fused without its scale and shift, which other patterns then fold in.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, element_of, shape_of
from edgeir.dialects.tfl.companions import circle
from edgeir.dialects.tfl.companions.circle.formulas import INSTANCE_AXES
from edgeir.passes import PatternPass, constant, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.broadcast_constants import per_channel_constant, scalar_constant

T = TypeVar("T")
Activated = TypeVar("Activated", bound=tfl.HasActivation)
Axes = tuple[int, ...]


def _either_way(op: Operation, match: Callable[[SSAValue, SSAValue], T]) -> T:
    try:
        return match(*op.operands)
    except Declined:
        return match(*reversed(op.operands))


def _plain(op: Activated) -> Activated:
    require(tfl.activation_of(op) == "NONE", f"'{op.name}' has an activation")
    return op


def _activation(op: tfl.HasActivation) -> Any:
    """What moves to the fused op. Runtimes disagree on the activations that are no clamps."""
    name = tfl.activation_of(op)
    require(name not in ("TANH", "SIGN_BIT"), "the fused activation is no clamp")
    return name


def _normalized_shape(x: SSAValue) -> Dims:
    require(element_of(x) == f32, "the input is not f32")
    shape = shape_of(x) or ()
    require(len(shape) in (3, 4), "the rank is not 3 or 4")
    return shape


def _instance_axes(x: SSAValue) -> tuple[int, Axes]:
    return INSTANCE_AXES[len(_normalized_shape(x))]


def _averaged(value: SSAValue, axes: Axes) -> SSAValue:
    mean = producer(value, tfl.MeanOp)
    require(mean.reduced_axes == axes, f"the mean is not over the axes {list(axes)}")
    require(mean.option("keep_dims"), "the mean drops its axes")
    return mean.input


def _base(power: tfl.PowOp, exponent: float) -> SSAValue:
    require(scalar_constant(power.rhs, power.lhs) == exponent, f"the exponent is not {exponent}")
    return power.lhs


def _squared(value: SSAValue) -> SSAValue:
    op = producer(value, tfl.SquareOp | tfl.MulOp | tfl.PowOp)
    if isinstance(op, tfl.PowOp):
        return _base(op, 2)
    if isinstance(op, tfl.MulOp):
        require(_plain(op).lhs is op.rhs, "the product is no square")
    x: SSAValue = op.operands[0]
    return x


def _quotient(op: tfl.MulOp | tfl.DivOp) -> tuple[SSAValue, SSAValue]:
    """The x and y of x / sqrt(y)."""
    if isinstance(op, tfl.MulOp):
        return op.lhs, producer(op.rhs, tfl.RsqrtOp).input
    root = producer(op.rhs, tfl.SqrtOp | tfl.PowOp)
    return op.lhs, _base(root, 0.5) if isinstance(root, tfl.PowOp) else root.input


def _mean_plus_epsilon(value: SSAValue, axes: Axes) -> tuple[SSAValue, float]:
    """The x and epsilon of mean(x) + epsilon."""
    sum = _plain(producer(value, tfl.AddOp))
    return _either_way(
        sum, lambda mean, epsilon: (_averaged(mean, axes), scalar_constant(epsilon, mean))
    )


def _require_mean(value: SSAValue, x: SSAValue) -> None:
    _, axes = _instance_axes(x)
    require(_averaged(value, axes) is x, "it is the mean of another value")


def _variance_epsilon(value: SSAValue, x: SSAValue) -> float:
    """The epsilon of variance(x) + epsilon."""

    def require_deviation(data: SSAValue, mean: SSAValue) -> None:
        require(data is x, "it is the variance of another value")
        _require_mean(mean, x)

    _, axes = _instance_axes(x)
    squares, epsilon = _mean_plus_epsilon(value, axes)
    difference = squares.owner
    if not isinstance(difference, tfl.SquaredDifferenceOp):
        difference = _plain(producer(_squared(squares), tfl.SubOp))
    _either_way(difference, require_deviation)
    return epsilon


@pattern(commutative=True)
def fuse_centered_instance_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """(x - mean(x)) / sqrt(variance(x) + epsilon)  =>  instance_norm(x, 1, 0)"""
    dividend, radicand = _quotient(op)
    centered = _plain(producer(dividend, tfl.SubOp))
    x = centered.lhs
    _require_mean(centered.rhs, x)
    epsilon, activation = _variance_epsilon(radicand, x), _activation(op)
    return circle.instance_norm(
        x, [1.0], [0.0], epsilon=epsilon, fused_activation_function=activation
    )


@pattern(commutative=True)
def fuse_affine_instance_norm(op: tfl.AddOp) -> SSAValue:
    """x * g + (beta - mean(x) * g)  =>  instance_norm(x, gamma, beta)

    Here g is rsqrt(variance(x) + epsilon) * gamma, or the root alone.
    """
    scaled, shift = _plain(producer(op.lhs, tfl.MulOp)), _plain(producer(op.rhs, tfl.SubOp))
    scaled_mean = _plain(producer(shift.rhs, tfl.MulOp))

    def fuse(x: SSAValue, g: SSAValue) -> SSAValue:
        require(g in scaled_mean.operands, "the mean has another scale")
        _require_mean(scaled_mean.lhs if g is scaled_mean.rhs else scaled_mean.rhs, x)
        axis, _ = _instance_axes(x)
        root, gamma = g, np.ones(1)
        if isinstance(g.owner, tfl.MulOp):
            root, gamma = _either_way(
                _plain(g.owner), lambda a, b: (a, per_channel_constant(b, x, axis))
            )
        epsilon = _variance_epsilon(producer(root, tfl.RsqrtOp).input, x)
        beta = per_channel_constant(shift.lhs, x, axis)
        return circle.instance_norm(
            x, gamma, beta, epsilon=epsilon, fused_activation_function=_activation(op)
        )

    return _either_way(scaled, fuse)


@pattern(commutative=True)
def fold_into_instance_norm(op: tfl.MulOp | tfl.AddOp) -> SSAValue:
    """instance_norm(x, gamma, beta) * c  =>  instance_norm(x, gamma * c, beta * c); likewise + c"""
    norm = _plain(producer(op.lhs, circle.InstanceNormOp, single_use=True))
    axis, _ = _instance_axes(norm.input)
    c, beta = per_channel_constant(op.rhs, norm.input, axis), constant(norm.beta)
    is_scale = isinstance(op, tfl.MulOp)
    return circle.instance_norm(
        norm.input,
        constant(norm.gamma) * c if is_scale else norm.gamma,
        beta * c if is_scale else beta + c,
        epsilon=norm.option("epsilon"),
        fused_activation_function=_activation(op),
    )


@pattern
def fuse_instance_norm_activation(clamp: tfl.ReluOp | tfl.Relu6Op | tfl.ReluN1To1Op) -> SSAValue:
    """relu(instance_norm(x))  =>  instance_norm(x) with that fused activation"""
    norm = _plain(producer(clamp.input, circle.InstanceNormOp, single_use=True))
    require(element_of(clamp.input) == f32, "the input is not f32")
    activation = clamp.name.removeprefix("tfl.").upper()
    return rebuild(norm, fused_activation_function=activation)


@pattern(commutative=True)
def fuse_rms_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """x / sqrt(mean(x * x) + epsilon)  =>  rms_norm(x, 1)"""
    x, radicand = _quotient(_plain(op))
    squares, epsilon = _mean_plus_epsilon(radicand, (len(_normalized_shape(x)) - 1,))
    require(_squared(squares) is x, "it is the square of another value")
    return circle.rms_norm(x, [1.0], epsilon=epsilon)


@pattern(commutative=True)
def fold_into_rms_norm(op: tfl.MulOp) -> SSAValue:
    """rms_norm(x, gamma) * c  =>  rms_norm(x, gamma * c)"""
    norm = producer(_plain(op).lhs, circle.RmsNormOp, single_use=True)
    require(element_of(norm.input) == f32, "the input is not f32")
    gamma = constant(norm.gamma) * per_channel_constant(op.rhs, norm.input, -1)
    return circle.rms_norm(norm.input, gamma, epsilon=norm.option("epsilon"))


class FuseInstanceNorm(PatternPass):
    """Forms INSTANCE_NORM, which only a .circle file can hold."""

    name = "circle-fuse-instance-norm"
    patterns = (
        fuse_centered_instance_norm,
        fuse_affine_instance_norm,
        fold_into_instance_norm,
        fuse_instance_norm_activation,
    )


class FuseRmsNorm(PatternPass):
    """Forms RMS_NORM, which only a .circle file can hold."""

    name = "circle-fuse-rms-norm"
    patterns = (fuse_rms_norm, fold_into_rms_norm)
