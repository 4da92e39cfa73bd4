"""Normalisations in the form that reads their input least often, and in the longest runs."""

from math import prod

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_constant
from edgeir.passes import ANY, group_pattern, known, match, pattern, producer, rebuild, require
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import reshaped
from edgeir.passes.tfl.optimize.latency.rearrangement import Loop, by_axis, merged, trace


@pattern
def center_before_scaling(op: tfl.SubOp) -> SSAValue:
    """x * r - m * r, for r = rsqrt(mean((x - m)^2) + e)  =>  (x - m) * r, with one x - m"""

    def layer_norm(x, mean, variance, epsilon):  # type: ignore[no-untyped-def]
        spread = variance(tfl.mean(tfl.squared_difference(x, mean), ANY, keep_dims=ANY))
        scale = tfl.rsqrt(tfl.add(spread, epsilon))
        return tfl.sub(tfl.mul(x, scale), tfl.mul(mean, scale))

    require(element_of(op.output) == f32, "a tensor is not f32")
    m = match(op, layer_norm)
    x, mean = m.x, m.mean
    variance = producer(m.variance, tfl.MeanOp)
    centered = tfl.sub(x, mean)
    spread = rebuild(variance, operands=[tfl.square(centered), variance.axes])
    return tfl.mul(centered, tfl.rsqrt(tfl.add(spread, m.epsilon)))


def _groups(op: tfl.MeanOp) -> tuple[SSAValue, tuple[int, int, int, int]]:
    """The tensor whose groups of channels it averages, with its batch, pixels, groups and width."""
    grouped = trace(op.input, tfl.TransposeOp, shared=True)
    axes = by_axis(grouped.loops, static_dims(op.input))
    reduced = known(op.reduced_axes, "the axes are not constant")
    kept = merged(loop for axis, own in enumerate(axes) if axis not in reduced for loop in own)
    *_, channels = shape = 1, *static_dims(grouped.source)
    groups, width = kept[-1] if kept else (1, 1)
    batch = prod(loop.size for loop in kept[:-1])
    pixels = prod(shape) // (batch * channels) if groups * width == channels else 1
    is_group_norm = kept == merged([Loop(batch, pixels * channels), Loop(groups, width)])
    require(is_group_norm and pixels > 1 and width > 1, "it averages no groups of channels")
    return grouped.source, (batch, pixels, groups, width)


@group_pattern
def moments_by_channel(op: tfl.MeanOp) -> Steps:
    """mean and variance of groups of channels  =>  those of each channel, then of the groups"""
    require(element_of(op.output) == f32, "a tensor is not f32")
    m = match(
        op,
        lambda x, mean: tfl.mean(
            tfl.squared_difference(x, mean(tfl.mean(x, ANY, keep_dims=ANY))), ANY, keep_dims=ANY
        ),
        shared=True,
    )
    mean = producer(m.mean, tfl.MeanOp)
    require(mean.reduced_axes == op.reduced_axes, "the two means are over different axes")
    require(mean.option("keep_dims"), "the mean drops its axes")
    is_private = op.input.has_one_use() and len(list(m.x.uses)) == 2
    require(is_private and not is_constant(m.x), "the groups have other uses")
    source, (batch, pixels, groups, width) = _groups(mean)

    # A group's variance is the mean of its channels' variances plus the variance of their means.
    x = reshaped(source, [batch, pixels, groups * width])
    channel_means = tfl.mean(x, [1], keep_dims=True)
    channel_variances = tfl.mean(tfl.squared_difference(x, channel_means), [1], keep_dims=True)
    means, variances = (
        reshaped(each, [batch, groups, width]) for each in (channel_means, channel_variances)
    )
    group_means = tfl.mean(means, [2], keep_dims=True)
    spread = tfl.add(variances, tfl.squared_difference(means, group_means))
    group_variances = tfl.mean(spread, [2], keep_dims=True)
    return [
        (mean, lambda old: reshaped(group_means, static_dims(old.output))),
        (op, lambda old: reshaped(group_variances, static_dims(old.output))),
    ]
