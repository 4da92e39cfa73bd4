"""round(sum * scale) in doubles, as LiteRT's dense layers rescale, from 32-bit integers alone.

The nearest 31-bit multiplier gives another result for a few sums, and takes negative ties up. So
the multiplier is chosen by the sums at which the result changes, and has 62 bits if it must.
"""

import math
from fractions import Fraction

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import Array
from edgeir.dialects.core.kernels.fixed_point import quantize_multiplier, round_half_away
from edgeir.dialects.tfl.kernels.encoding import Encoding
from edgeir.passes import require
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    Multiplier,
    fits_rescale,
    rescaled_result,
    shifted_left,
    shifted_right,
    times_fraction,
)
from edgeir.passes.tfl.to_tosa.steps import encoding_of, stored


def rounded_result(sums: SSAValue, scales: Array, extent: Array, op: Operation) -> SSAValue:
    """The op's result, whose steps are `round_half_away(sums * scales)`."""
    target = encoding_of(op.results[0])
    if target.bits == 8 and (by := _equal_multiplier(scales, extent, target)) is not None:
        return rescaled_result(sums, by, op, rounds_twice=False)
    return stored(_long_product(sums, scales, extent, target), op)


def saturating_sums(scales: Array, target: Encoding) -> Array:
    """The magnitudes from which on the result is saturated, whatever its zero point."""
    with np.errstate(divide="ignore"):
        return np.ceil(2.0**target.bits / scales)


def _equal_multiplier(scales: Array, extent: Array, target: Encoding) -> Multiplier | None:
    """Multipliers with which one `rescale` gives the same result for every sum, if there are any.

    Both functions rise in steps, so they are equal if they are so on either side of each step.
    """
    nearest, shift = quantize_multiplier(scales)
    if not fits_rescale((nearest, shift), extent):
        return None
    with np.errstate(divide="ignore"):
        rises = np.rint(np.arange(-255.5, 256)[:, None] / scales)
    sums = np.concatenate([rises - 1, rises, rises + 1]).clip(-extent, extent).astype(np.int64)
    expected = target.store(round_half_away(sums * scales))
    chosen = np.full_like(nearest, -1)
    for change in (0, 1, -1):
        multiplier = (nearest + change).clip(0, INT32_MAX)
        results = target.store((sums * multiplier + (1 << (30 - shift))) >> (31 - shift))
        chosen = np.where((chosen < 0) & (results == expected).all(0), multiplier, chosen)
        if chosen.min() >= 0:
            return chosen, shift
    return None


def _long_product(sums: SSAValue, scales: Array, extent: Array, target: Encoding) -> SSAValue:
    """The steps, from the magnitude of each sum times a multiplier of two 31-bit words."""
    scales = np.minimum(scales, 2.0**target.bits)
    reach = np.minimum(extent, saturating_sums(scales, target)).clip(1).astype(np.int64)
    words = [_words(_without_ties(*each)) for each in zip(scales, reach.tolist(), strict=True)]
    high, low, shift = np.array(words).T
    # The last shift rounds, so it must drop at least one bit.
    room = np.maximum(1 - shift, 0)
    x = shifted_left(tosa.minimum(tosa.abs(sums), reach), room)
    # What the rounded upper word of x * high lacks is its low 31 bits, read with a sign.
    rest = shifted_right(shifted_left(tosa.mul(x, high), 1), 1)
    borrow = shifted_right(tosa.add(rest, times_fraction(x, low)), 31)
    steps = shifted_right(tosa.add(times_fraction(x, high), borrow), shift + room, rounds=True)
    return tosa.select(tosa.greater(0, sums), tosa.negate(steps), steps)


def _without_ties(scale: float, reach: int) -> Fraction:
    """A factor whose products with 1 to `reach` round as those of the scale do, by a clear margin.

    No fraction with a denominator up to `reach` lies between twice the scale and the nearest such
    fraction. So the two round alike, except where that fraction gives a tie.
    """
    top, bottom = (2 * Fraction(scale)).limit_denominator(reach).as_integer_ratio()
    odd = np.arange(1, reach // bottom + 1 if top % 2 else 0, 2)
    goes_up = 2 * round_half_away(odd * bottom * scale) > odd * top
    reason = "its scale lies so near a simple fraction that ties round both ways in doubles"
    require(goes_up.all() or not goes_up.any(), reason)
    margin = Fraction(1 if goes_up.all() else -1, bottom << 24)
    return Fraction(top, 2 * bottom) * (1 + margin)


def _words(factor: Fraction) -> tuple[int, int, int]:
    """The factor as (high + low / 2 ** 31) / 2 ** (31 + shift)."""
    shift = -1 - math.frexp(factor)[1]
    high, low = divmod(math.floor(factor * 2 ** (62 + shift)) + (1 << 30), 1 << 31)
    return high, low - (1 << 30), shift
