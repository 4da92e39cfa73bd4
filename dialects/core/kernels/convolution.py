"""Convolutions of any rank. Channels come last, padding is zero, and results keep the type."""

from collections.abc import Sequence
from math import prod

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.matmul import Matmul
from edgeir.dialects.core.kernels.window import Window, patches, spatial
from edgeir.dialects.core.shapes import check_size

# Patches are copied out about this many elements at a time, so that they stay in the cache.
_BAND_ELEMENTS = 1 << 17


def convolve(x: Array, filter: Array, window: Window, matmul: Matmul = np.matmul) -> Array:
    """`filter` is (*window, inputs, outputs). A multiple of `inputs` channels makes groups."""
    *_, inputs, outputs = filter.shape
    groups = _quotient(x.shape[-1], inputs, "input")
    depth, units = prod(filter.shape[:-1]), _quotient(outputs, groups, "output")
    matrices = filter.reshape(depth, groups, units).swapaxes(0, 1)

    def multiply(band: Array) -> Array:
        positions = band.shape[: x.ndim - 1]
        rows = band.reshape(*band.shape[:-1], groups, inputs)
        rows = np.moveaxis(rows, -2, 0).reshape(groups, prod(positions), depth)
        return matmul(rows, matrices).swapaxes(0, 1).reshape(*positions, outputs)

    seen = patches(x, window)
    if seen.size <= _BAND_ELEMENTS or seen.flags.c_contiguous:
        return multiply(seen)
    result = np.empty((*seen.shape[: x.ndim - 1], outputs), x.dtype)
    height = max(_BAND_ELEMENTS // seen[:, 0].size, 1)
    for top in range(0, seen.shape[1], height):
        result[:, top : top + height] = multiply(seen[:, top : top + height])
    return result


def convolve_depthwise(x: Array, filter: Array, window: Window) -> Array:
    """`filter` is (height, width, outputs), and each channel feeds a run of the outputs."""
    outputs = filter.shape[-1]
    if (multiplier := _quotient(outputs, x.shape[-1], "output")) != 1:
        x = x.repeat(multiplier, -1)
    seen = patches(np.ascontiguousarray(x), window)
    batch, height, width = seen.shape[:3]
    # Merging width and channels gives NumPy long inner loops, however few the channels are.
    rows = seen.transpose(0, 1, 3, 4, 2, 5).reshape(
        batch, height, *filter.shape[:2], width * outputs
    )
    sums: Array = np.einsum("nhijx,ijx->nhx", rows, np.tile(filter, width))
    return sums.reshape(batch, height, width, outputs)


def convolve_transposed(x: Array, filter: Array, window: Window, lengths: Sequence[int]) -> Array:
    """The gradient of a convolution over `lengths`. `filter` is (*window, inputs, outputs)."""
    reach = [(length - 1) * axis.stride + 1 for axis, length in spatial(x, window)]
    axes = list(zip(window, reach, lengths, strict=True))
    padded = (max(n + axis.span - 1, axis.before + length) for axis, n, length in axes)
    check_size([shape := (len(x), *padded, filter.shape[-1])])
    sums = np.zeros(shape, x.dtype)
    for tap in np.ndindex(filter.shape[:-2]):
        targets = (
            slice(at * axis.dilation, at * axis.dilation + max(n, 0), axis.stride)
            for at, (axis, n, _) in zip(tap, axes, strict=True)
        )
        sums[:, *targets] += np.tensordot(x, filter[tap], 1)
    return sums[:, *(slice(axis.before, axis.before + length) for axis, _, length in axes)]


def _quotient(channels: int, divisor: int, kind: str) -> int:
    if divisor == 0 or channels % divisor:
        raise ValueError(f"{channels} {kind} channels are not a multiple of {divisor}")
    return channels // divisor
