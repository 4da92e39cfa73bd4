"""Lowering resizing and adaptive pooling. What TFLite lacks is a weighted sum of gathers."""

from functools import reduce
from typing import Any

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import Array, dtype_of, element_of, static_shape
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.relax.kernels.resize import is_inside, positions_for, sample
from edgeir.dialects.relax.kernels.windows import bins
from edgeir.passes import dims, known
from edgeir.passes.relax.to_tfl.lowering import FLOATS, cast, lowering, scalar, widened
from edgeir.passes.relax.to_tfl.windows import in_nhwc

_BILINEAR: dict[str, dict[str, Any]] = {
    "asymmetric": {},
    "align_corners": {"align_corners": True},
    "half_pixel": {"half_pixel_centers": True},
}
_NEAREST: dict[tuple[str, str], dict[str, Any]] = {
    ("asymmetric", "floor"): {},
    ("align_corners", "round_prefer_ceil"): {"align_corners": True},
    ("half_pixel", "round_prefer_ceil"): {"half_pixel_centers": True},
    ("tf_half_pixel_for_nn", "floor"): {"half_pixel_centers": True},
}


def _lengths(x: SSAValue) -> tuple[int, ...]:
    return known(static_shape(dims(x)[1:3]), "it needs a static height and width")


def _resampled(x: SSAValue, axis: int, weights: Array) -> SSAValue:
    """`weights` has a row for each old pixel of the axis, and a column for each new one."""
    taps = np.argsort(weights == 0, axis=0, kind="stable")[: np.count_nonzero(weights, 0).max()]
    terms = []
    for pixels, shares in zip(taps, np.take_along_axis(weights, taps, 0), strict=True):
        term = tfl.gather(x, pixels, axis=axis)
        column = shares.reshape(-1, *[1] * (3 - axis))
        terms.append(term if (shares == 1).all() else tfl.mul(term, column))
    return reduce(tfl.add, terms)


@lowering
def lower_resize(op: relax.Resize2dOp) -> SSAValue:
    """resize2d(x)  =>  resize_bilinear or resize_nearest_neighbor, where they sample alike"""
    (data, size), method = op.operands, op.option("method")
    mode, roi = op.option("coordinate_transformation_mode"), op.option("roi") or (0.0,) * 4

    def resize(x: SSAValue) -> SSAValue:
        if method == "linear" and mode in _BILINEAR:
            return tfl.resize_bilinear(x, size, **_BILINEAR[mode])
        if (
            method == "nearest_neighbor"
            and (key := (mode, op.option("rounding_method"))) in _NEAREST
        ):
            return tfl.resize_nearest_neighbor(x, size, **_NEAREST[key])
        new_lengths, inside = known(constant_ints(size), "it needs a static size"), []
        for axis, (old, new) in enumerate(zip(_lengths(x), new_lengths, strict=True)):
            positions = positions_for(mode, old, new, *roi[axis::2])
            x = _resampled(x, axis + 1, sample(op, np.eye(old), positions))
            inside.append(is_inside(positions, old))
        if mode != "tf_crop_and_resize":
            return x
        return tfl.select_v2(
            np.outer(*inside)[..., None], x, scalar(op.option("extrapolation_value"), x)
        )

    is_small = dtype_of(element_of(data)).itemsize < 4  # so that f32 holds it exactly
    return in_nhwc(op, cast(data, f32) if is_small else widened(data, FLOATS), resize)


@lowering
def lower_adaptive_pool(op: relax.AdaptiveAvgPool2dOp) -> SSAValue:
    """adaptive_avg_pool2d(x)  =>  mean(x) for one pixel, average_pool_2d(x) for equal parts"""
    counts = op.option("output_size")

    def pool(x: SSAValue) -> SSAValue:
        if counts is None:
            return x
        if counts == (1, 1):
            return tfl.mean(x, [1, 2], keep_dims=True)
        (height, width), rests = np.divmod(lengths := _lengths(x), counts)
        if not rests.any():
            sizes = {"filter_height": height, "filter_width": width}
            return tfl.average_pool_2d(x, **sizes, stride_h=height, stride_w=width, padding="VALID")
        for axis, (length, count) in enumerate(zip(lengths, counts, strict=True), 1):
            means = [np.eye(length)[:, part].mean(1) for part in bins(length, count)]
            x = _resampled(x, axis, np.stack(means, 1))
        return x

    return in_nhwc(op, widened(op.operands[0], FLOATS), pool)


PATTERNS = (lower_resize, lower_adaptive_pool)
