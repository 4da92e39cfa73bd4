"""Layer norm, RMS norm and group norm, as converters spell them out.

They drop the axes of a mean and reshape it back, at any point. The formulas allow that, and name
each statistic where it meets the input, so that the patterns can check its shape there.
"""

from typing import Any

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array
from edgeir.passes import ANY, constant, dims, either, known, match, pattern, require
from edgeir.passes.rewrite.formula_matching import Match
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.broadcast_constants import per_channel_constant, scalar_constant
from edgeir.passes.tfl.build import reshaped, transposed
from edgeir.passes.tfl.composites import odml
from edgeir.passes.tfl.formulas import maybe_reshaped, square_root, squared
from edgeir.passes.tfl.views import known_shape, long_axes


def _mean(x: Any) -> Any:
    return tfl.mean(x, ANY, keep_dims=ANY)


def _plus(statistic: Any, epsilon: Any) -> Any:
    return maybe_reshaped(tfl.add(maybe_reshaped(statistic), epsilon))


def _over_root(x: Any, radicand: Any, root: Any) -> Any:
    return either(
        tfl.mul(x, root(maybe_reshaped(tfl.rsqrt(radicand)))),
        tfl.div(x, root(maybe_reshaped(square_root(radicand)))),
    )


def _rms_norm(x: Any, gamma: Any, epsilon: Any, variance: Any, root: Any) -> Any:
    norm = _over_root(x, _plus(variance(_mean(squared(x))), epsilon), root)
    return either(tfl.mul(norm, gamma), norm)


def _layer_norm(
    x: Any, gamma: Any, beta: Any, epsilon: Any, mean: Any, variance: Any, centre: Any, root: Any,
    shift: Any,
) -> Any:  # fmt: skip
    average = mean(_mean(x))
    centred = tfl.sub(x, middle := centre(maybe_reshaped(average)))
    squares = either(tfl.squared_difference(x, middle), squared(centred))
    radicand = _plus(variance(_mean(squares)), epsilon)
    factor = tfl.rsqrt(radicand)
    offset = shift(maybe_reshaped(tfl.sub(0, tfl.mul(factor, average))))
    expanded = tfl.add(tfl.mul(x, root(maybe_reshaped(factor))), offset)
    norm = either(expanded, _over_root(centred, radicand, root))
    return either(tfl.add(tfl.mul(norm, gamma), beta), tfl.mul(norm, gamma), norm)


def _require_rows(x: SSAValue, means: list[SSAValue], statistics: list[SSAValue | None]) -> None:
    """Each mean is that of a row, and each statistic meets the row that it came from."""
    *rows, _ = shape = known_shape(x) or (None,)
    last = {len(rows)}.intersection(long_axes(shape))
    for mean in means:
        assert isinstance(mean.owner, tfl.MeanOp)
        axes = known(mean.owner.reduced_axes, "the axes of a mean are not constant")
        require(set(axes).intersection(long_axes(shape)) == last, "a mean is not that of each row")
    is_aligned = all(dims(each) == (*rows, 1) for each in statistics if each)
    require(is_aligned, "a statistic does not have one element for each row")


def _per_channel(value: SSAValue | None, x: SSAValue) -> Array | None:
    return None if value is None else per_channel_constant(value, x, -1)


def _epsilon(m: Match) -> float:
    return scalar_constant(m.epsilon, m.x)


@pattern
def outline_rms_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """x / sqrt(mean(x * x) + epsilon) * gamma  =>  odml.rms_norm(x, gamma)"""
    m = match(op, _rms_norm)
    _require_rows(m.x, [m.variance], [m.root])
    return odml.rms_norm(m.x, _per_channel(m.gamma, m.x), _epsilon(m))


@pattern
def outline_layer_norm(op: tfl.AddOp | tfl.MulOp | tfl.DivOp) -> SSAValue:
    """(x - mean(x)) / sqrt(variance(x) + epsilon) * gamma + beta  =>  odml.group_norm"""
    m = match(op, _layer_norm)
    _require_rows(m.x, [m.mean, m.variance], [m.centre, m.root, m.shift])
    return odml.layer_norm(m.x, _per_channel(m.gamma, m.x), _per_channel(m.beta, m.x), _epsilon(m))


def _group_norm(
    source: Any, x: Any, grouped: Any, gamma: Any, beta: Any, epsilon: Any, root: Any, scale: Any,
    shift: Any,
) -> Any:  # fmt: skip
    x, grouped = x(maybe_reshaped(source)), grouped(maybe_reshaped(source))
    mean = tfl.mean(grouped, [2, 3], keep_dims=True)
    variance = tfl.mean(squared(tfl.sub(grouped, mean)), [2, 3], keep_dims=ANY)
    factor = tfl.mul(root(tfl.rsqrt(_plus(variance, epsilon))), gamma)
    offset = tfl.add(tfl.mul(either(tfl.mul(mean, -1), tfl.neg(mean)), factor), beta)
    return tfl.add(tfl.mul(x, scale(maybe_reshaped(factor))), shift(maybe_reshaped(offset)))


@pattern
def outline_group_norm(op: tfl.AddOp) -> SSAValue:
    """x * g + (beta - mean(x) * g), by groups of channels  =>  odml.group_norm, in NHWC

    Here g is rsqrt(variance(x) + epsilon) * gamma.
    """
    m = match(op, _group_norm)
    shape, grouped = static_dims(m.x), static_dims(m.grouped)
    require(len(shape) in (3, 4) and len(grouped) == 4, "the input is not NCHW or NCW, in groups")
    (batch, groups, size, _), ones = grouped, (1,) * (len(shape) - 2)
    require(dims(m.root) == (batch, groups, 1, 1), "the variance is not one for each group")
    is_aligned = dims(m.scale) == dims(m.shift) == (*shape[:2], *ones)
    require(is_aligned and shape[:2] == (batch, groups * size), "the groups are not of channels")
    gamma, beta = (_by_groups(each, groups, size) for each in (m.gamma, m.beta))
    image = transposed(
        reshaped(m.x, shape if shape[3:] else (*shape[:2], 1, shape[2])), (0, 2, 3, 1)
    )
    norm = odml.group_norm(image, gamma, beta, groups, _epsilon(m))
    return reshaped(transposed(norm, (0, 3, 1, 2)), shape)


def _by_groups(value: SSAValue, groups: int, size: int) -> Array:
    array, wanted = constant(value), (1, groups, size, 1)
    pairs = zip(reversed(array.shape), reversed(wanted), strict=False)
    require(
        array.ndim <= 4 and all(have in (1, want) for have, want in pairs),
        "a weight varies within a channel",
    )
    return np.broadcast_to(array, wanted).ravel()
