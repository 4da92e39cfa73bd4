"""Normalisations that Circle has one operator for.

A formula is first fused without its scale and shift, which other patterns then fold in.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from numpy.typing import ArrayLike
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, element_of, shape_of
from edgeir.dialects.tfl.companions import circle
from edgeir.dialects.tfl.companions.circle.formulas import INSTANCE_AXES
from edgeir.passes import (
    ANY,
    PatternPass,
    constant,
    either,
    match,
    pattern,
    producer,
    rebuild,
    require,
)
from edgeir.passes.rewrite.formula_matching import Match
from edgeir.passes.tfl.broadcast_constants import per_channel_constant, scalar_constant
from edgeir.passes.tfl.formulas import square_root, squared

Activated = TypeVar("Activated", bound=tfl.HasActivation)
Axes = tuple[int, ...]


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


def _require_means(means: Sequence[Any], axes: Axes) -> None:
    is_over_axes = all(mean.owner.reduced_axes == axes for mean in means)
    require(is_over_axes, f"a mean is not over the axes {list(axes)}")


def _mean(x: Any) -> Any:
    return tfl.mean(x, ANY, keep_dims=True)


def _over_root(x: Any, radicand: Any, activation: Any = "NONE") -> Any:
    return either(
        tfl.mul(x, tfl.rsqrt(radicand), fused_activation_function=activation),
        tfl.div(x, square_root(radicand), fused_activation_function=activation),
    )


def _variance(x: Any, mean: Any) -> Any:
    deviation = either(tfl.sub(x, mean), tfl.sub(mean, x))
    return _mean(either(tfl.squared_difference(x, mean), squared(deviation)))


def _instance_norm(op: tfl.HasActivation, m: Match, gamma: ArrayLike, beta: ArrayLike) -> SSAValue:
    _require_means([m.mean, m.inner, m.variance], _instance_axes(m.x)[1])
    epsilon, activation = scalar_constant(m.epsilon, m.variance), _activation(op)
    return circle.instance_norm(
        m.x, gamma, beta, epsilon=epsilon, fused_activation_function=activation
    )


def _centered(x: Any, epsilon: Any, mean: Any, inner: Any, variance: Any) -> Any:
    radicand = tfl.add(variance(_variance(x, inner(_mean(x)))), epsilon)
    return _over_root(tfl.sub(x, mean(_mean(x))), radicand, activation=ANY)


@pattern
def fuse_centered_instance_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """(x - mean(x)) / sqrt(variance(x) + epsilon)  =>  instance_norm(x, 1, 0)"""
    return _instance_norm(op, match(op, _centered, shared=True), [1.0], [0.0])


def _affine(
    x: Any, gamma: Any, beta: Any, epsilon: Any, mean: Any, inner: Any, variance: Any
) -> Any:
    root = tfl.rsqrt(tfl.add(variance(_variance(x, inner(_mean(x)))), epsilon))
    g = either(tfl.mul(root, gamma), root)
    shift = tfl.sub(beta, tfl.mul(mean(_mean(x)), g))
    return tfl.add(tfl.mul(x, g), shift, fused_activation_function=ANY)


@pattern
def fuse_affine_instance_norm(op: tfl.AddOp) -> SSAValue:
    """x * g + (beta - mean(x) * g)  =>  instance_norm(x, gamma, beta)

    Here g is rsqrt(variance(x) + epsilon) * gamma, or the root alone.
    """
    m = match(op, _affine, shared=True)
    axis, _ = _instance_axes(m.x)
    gamma = [1.0] if m.gamma is None else per_channel_constant(m.gamma, m.x, axis)
    return _instance_norm(op, m, gamma, per_channel_constant(m.beta, m.x, axis))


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


def _rms_norm(x: Any, epsilon: Any, mean: Any) -> Any:
    return _over_root(x, tfl.add(mean(_mean(squared(x))), epsilon))


@pattern
def fuse_rms_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """x / sqrt(mean(x * x) + epsilon)  =>  rms_norm(x, 1)"""
    m = match(op, _rms_norm, shared=True)
    _require_means([m.mean], (len(_normalized_shape(m.x)) - 1,))
    return circle.rms_norm(m.x, [1.0], epsilon=scalar_constant(m.epsilon, m.mean))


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
