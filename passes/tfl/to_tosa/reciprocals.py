"""1 / x and 1 / sqrt(x) by Newton's method. See `dialects/core/kernels/transcendental.py`."""

import math

from xdsl.ir import SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core.kernels.transcendental import NEWTON_START, NEWTON_STEPS, ROOT_STEPS
from edgeir.passes.tfl.to_tosa.build import clamped
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    saturating_shift_left,
    shifted_left,
    shifted_right,
    times_fraction,
)
from edgeir.passes.tfl.to_tosa.steps import offset_by


def inverse_of_double(half: SSAValue) -> SSAValue:
    """1 / (2 * x) as a fraction, for a fraction x of at least one half."""
    one = 1 << 29
    intercept, slope = (round(each * one) for each in NEWTON_START)
    inverse = offset_by(times_fraction(half, slope), intercept)
    for _ in range(NEWTON_STEPS):
        error = tosa.sub(one, times_fraction(half, inverse))
        inverse = tosa.add(inverse, shifted_left(times_fraction(inverse, error), 2))
    return saturating_shift_left(inverse, 1)


def _not_negative(x: SSAValue) -> SSAValue:
    return clamped(x, 0, math.inf)


def _inverse_sqrt(x: SSAValue) -> tuple[SSAValue, SSAValue]:
    """A multiplier and a shift, which is not positive."""
    exceeds_one, x = tosa.greater(x, 1), clamped(x, 2, math.inf)
    pairs = offset_by(shifted_right(offset_by(tosa.clz(x), -1), 1), -1)
    raised = tosa.logical_left_shift(x, shifted_left(_not_negative(pairs), 1))
    scaled = tosa.select(tosa.greater(0, pairs), shifted_right(x, 2), raised)
    half, one = shifted_right(shifted_right(scaled, 1), 1, rounds=True), 1 << 28
    root = tosa.add(tosa.mul(half, 0), one)
    for _ in range(ROOT_STEPS):
        cube = saturating_shift_left(times_fraction(times_fraction(root, root), root), 6)
        step = tosa.sub(times_fraction(root, 3 * one // 2), times_fraction(half, cube))
        root = saturating_shift_left(step, 3)
    shift = offset_by(pairs, -11)
    root = times_fraction(root, round(0.5**0.5 * 2**31))
    multiplier = tosa.logical_left_shift(root, _not_negative(shift))
    return tosa.select(exceeds_one, multiplier, INT32_MAX), clamped(shift, -math.inf, 0)


def over_root(x: SSAValue, square: SSAValue, extra_bits: int = 0) -> SSAValue:
    """x / sqrt(square) * 2 ** extra_bits, rounded twice. A square of 0 counts as 1."""
    multiplier, shift = _inverse_sqrt(square)
    if extra_bits:
        shift = offset_by(shift, extra_bits)
        x = tosa.logical_left_shift(x, _not_negative(shift))
    product, right = times_fraction(x, multiplier), _not_negative(tosa.negate(shift))
    # One less takes the ties of negative numbers away from zero.
    nudge = tosa.mul(shifted_right(product, 31), clamped(right, -math.inf, 1))
    return tosa.arithmetic_right_shift(tosa.add(product, nudge), right, round=True)
