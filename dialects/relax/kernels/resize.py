"""Sampling an image at a new height and width, one axis after the other."""

from collections.abc import Callable

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core import Array, convert_array
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.relax.kernels.common import dtype_property
from edgeir.dialects.relax.kernels.workers import on_each_worker

_NUDGE = 1e-5
"""Keeps a position that is whole but for rounding on its pixel."""
_ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "round": np.round,
    "round_prefer_floor": lambda x: np.ceil(x - 0.5),
    "round_prefer_ceil": lambda x: np.floor(x + 0.5),
    "floor": lambda x: np.floor(x + _NUDGE),
    "ceil": lambda x: np.ceil(x - _NUDGE),
}


@on_each_worker
def resize2d(op: relax.Resize2dOp) -> Execute:
    layout, dtype = op.option("layout"), dtype_property(op, "out_dtype")
    mode, roi = op.option("coordinate_transformation_mode"), op.option("roi") or (0.0,) * 4

    def execute(data: Array, size: Array) -> Array:
        image = convert_array(data, layout, "NCHW")
        if min(*size, *image.shape[2:]) < 1:
            raise ValueError(f"the shape {list(data.shape)} cannot be resized to {size.tolist()}")
        rows, columns = (
            positions_for(mode, old, new, start, end)
            for old, new, start, end in zip(
                image.shape[2:], size.tolist(), roi[:2], roi[2:], strict=True
            )
        )
        resized = sample(op, sample(op, image, columns).swapaxes(2, 3), rows).swapaxes(2, 3)
        if mode == "tf_crop_and_resize":
            inside = is_inside(rows, image.shape[2])[:, None] & is_inside(columns, image.shape[3])
            resized = np.where(inside, resized, op.option("extrapolation_value"))
        return convert_array(resized.astype(dtype or data.dtype), "NCHW", layout)

    return execute


def positions_for(mode: str, old: int, new: int, start: float, end: float) -> Array:
    """Where the new pixels lie among the old ones."""
    pixels, scale = np.arange(new, dtype=np.float32), np.float32(old) / np.float32(new)
    between_corners = np.float32(old - 1) / np.float32(max(new - 1, 1)) * pixels
    match mode:
        case "asymmetric":
            return pixels * scale
        case "align_corners":
            return between_corners
        case "tf_half_pixel_for_nn":
            return (pixels + 0.5) * scale
        case "tf_crop_and_resize" if new == 1:
            return pixels + (start + end) / 2 * (old - 1)
        case "tf_crop_and_resize":
            return start * (old - 1) + (end - start) * between_corners
        case "pytorch_half_pixel" if new == 1:
            return pixels
        case _:
            return (pixels + 0.5) * scale - 0.5


def is_inside(positions: Array, length: int) -> Array:
    return (positions >= 0) & (positions <= length - 1)


def sample(op: relax.Resize2dOp, x: Array, positions: Array) -> Array:
    """The values at these positions of the last axis. Pixels beyond its ends repeat them."""

    def at(pixels: Array) -> Array:
        return x.take(pixels.astype(np.intp), -1, mode="clip")

    if op.option("method") == "nearest_neighbor":
        by_corners = op.option("coordinate_transformation_mode") == "align_corners"
        rounding = op.option("rounding_method") or ("round" if by_corners else "floor")
        return at(_ROUNDINGS[rounding](positions))
    reach = 1 if op.option("method") == "linear" else 2
    pixels = np.floor(positions) + np.arange(1 - reach, 1 + reach, dtype=np.float32)[:, None]
    distances = np.abs(pixels - positions)
    weights = 1 - distances if reach == 1 else _cubic(distances, op.option("cubic_alpha"))
    if reach == 2 and op.option("cubic_exclude"):
        weights *= is_inside(pixels, x.shape[-1])
        weights /= weights.sum(0)
    return np.asarray((at(pixels) * weights).sum(-2))


def _cubic(d: Array, alpha: float) -> Array:
    """Keys's weights for distances up to 2."""
    near = ((alpha + 2) * d - (alpha + 3)) * d * d + 1
    return np.where(d <= 1, near, alpha * (((d - 5) * d + 8) * d - 4))
