"""The `odml.*` composites, with the operands and attributes that delegates demand of them.

A delegate reads only the name and the attributes. So each decomposition is built from those, and
is no copy of what was matched: the numeric check then judges what the composite claims to be.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of, is_constant
from edgeir.dialects.tfl.targets.hazards import ATTENTION
from edgeir.passes import dims, outline, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import transposed

_GROUP_NORM = "odml.group_norm"
"""It names layer norm too. Some delegates look for reduction axes, and others at `sub_type`."""

HEADS_FIRST = (0, 2, 1, 3)
"""Swaps [batch, position, head, channel] and [batch, head, position, channel]."""


def rms_norm(x: SSAValue, gamma: Array | None, epsilon: float) -> SSAValue:
    """Normalises the last axis."""
    weights = _weights(x, gamma)
    y = _affine(_over_rms(x, [-1], epsilon), *weights)
    return outline(y, [x, *weights], "odml.rms_norm", epsilon=epsilon)


def layer_norm(x: SSAValue, gamma: Array | None, beta: Array | None, epsilon: float) -> SSAValue:
    """Normalises the last axis. There is no `beta` without a `gamma`."""
    weights = _weights(x, gamma, beta)
    y = _affine(_standardized(x, [-1], epsilon), *weights)
    attributes: dict[str, Any] = {"sub_type": 1, "num_groups": 1, "channel_axis": len(dims(x)) - 1}
    return outline(y, [x, *weights], _GROUP_NORM, epsilon=epsilon, **attributes)


def group_norm(x: SSAValue, gamma: Array, beta: Array, groups: int, epsilon: float) -> SSAValue:
    """Normalises each group of neighbouring channels of each NHWC image."""
    weights, (batch, height, width, channels) = _weights(x, gamma, beta), static_dims(x)
    grouped = tfl.reshape(x, [batch, height * width, groups, channels // groups])
    y = _affine(tfl.reshape(_standardized(grouped, [1, 3], epsilon), static_dims(x)), *weights)
    attributes: dict[str, Any] = {"sub_type": 0, "num_groups": groups, "channel_axis": 3}
    attributes["_TENSOR_V1_reduction_axes"] = {"TENSOR_DATA": [1, 2, 3]}
    return outline(y, [x, *weights], _GROUP_NORM, epsilon=epsilon, **attributes)


def attention(
    query: SSAValue, key: SSAValue, value: SSAValue, mask: SSAValue | None, scale: float
) -> SSAValue:
    """softmax(query key^T scale + mask) value, on [batch, position, head, channel]."""
    require(dims(key) == dims(value), "delegates need keys and values of one shape")
    require(not mask or dims(mask)[-1] == dims(key)[1], "delegates need a mask entry for each key")
    require(all(element_of(each) == f32 for each in (query, key, value)), "an input is not f32")
    q, k, v = (transposed(each, HEADS_FIRST) for each in (query, key, value))
    scores = tfl.batch_matmul(q, k, adj_y=True)
    scores = scores if scale == 1 else tfl.mul(scores, scale)
    weights = tfl.softmax(scores if mask is None else tfl.add(scores, mask))
    y = transposed(tfl.batch_matmul(weights, v), HEADS_FIRST)
    return outline(y, [query, key, value, mask], ATTENTION, scale=scale)


def _weights(x: SSAValue, *arrays: Array | None) -> list[SSAValue]:
    """A constant vector for each array that is given, with an element for each channel of x."""
    require(element_of(x) == f32, "the input is not f32")
    require(not is_constant(x), "delegates refuse a constant input")
    require(2 <= len(dims(x)) <= 4, "delegates need a rank of 2 to 4")
    channels = dims(x)[-1]
    require(channels, "the number of channels is dynamic")
    return [tfl.const(np.resize(each, channels or 0)) for each in arrays if each is not None]


def _over_rms(x: SSAValue, axes: Sequence[int], epsilon: float) -> SSAValue:
    return tfl.mul(x, tfl.rsqrt(tfl.add(_mean(tfl.mul(x, x), axes), epsilon)))


def _standardized(x: SSAValue, axes: Sequence[int], epsilon: float) -> SSAValue:
    return _over_rms(tfl.sub(x, _mean(x, axes)), axes, epsilon)


def _mean(x: SSAValue, axes: Sequence[int]) -> SSAValue:
    return tfl.mean(x, [axis % len(dims(x)) for axis in axes], keep_dims=True)


def _affine(x: SSAValue, gamma: SSAValue | None = None, beta: SSAValue | None = None) -> SSAValue:
    x = x if gamma is None else tfl.mul(x, gamma)
    return x if beta is None else tfl.add(x, beta)
