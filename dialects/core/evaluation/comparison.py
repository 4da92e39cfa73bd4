"""How far two tensors are apart, and whether that is too far."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.ir import Attribute

from edgeir.dialects.core.elements import Array, QuantizedType, is_float
from edgeir.dialects.core.evaluation.real_values import parameters_for, to_real
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.tolerance import Tolerance

_MAX_SPREAD = 100
_DEFAULT_TOLERANCE = Tolerance()


@dataclass(frozen=True)
class WorstElement:
    """The element that differs most. Values are as stored, or real if the element types differ."""

    index: tuple[int, ...]
    expected: Any
    actual: Any

    def __str__(self) -> str:
        expected, actual = (
            f"{value:.7g}" if isinstance(value, float | complex) else repr(value)
            for value in (self.expected, self.actual)
        )
        return f"element {list(self.index)} is {actual}, expected {expected}"


@dataclass(frozen=True)
class Difference:
    """How arrays differ, in real numbers. A NaN or infinity with no partner is infinitely off."""

    mismatch: str | None = None
    """Why the elements could not be compared at all."""
    size: int = 0
    beyond_tolerance: int = 0
    """How many elements are too far off."""
    max_error: float = 0.0
    mean_error: float = 0.0
    signal_to_noise: float = math.inf
    """The signal-to-noise ratio, in decibels."""
    steps: int | None = None
    """The largest error in quantised steps; None if neither side is quantised."""
    worst: WorstElement | None = None
    """The element that differs most; None if all are equal."""
    all_nan: bool = False
    """Whether only NaN was expected, so that agreement proves little."""

    @property
    def within_tolerance(self) -> bool:
        return self.mismatch is None and not self.beyond_tolerance

    def __str__(self) -> str:
        if self.mismatch is not None:
            return self.mismatch
        if self.worst is None:
            return "all elements are NaN" if self.all_nan else "equal"
        verdict = (
            f"{self.beyond_tolerance} of {self.size} elements differ"
            if self.beyond_tolerance
            else "within tolerance"
        )
        steps = "" if self.steps is None else f", {self.steps} step{'s' * (self.steps != 1)}"
        return f"{verdict}; {self.worst} (error {self.max_error:.3g}{steps})"


def holds_reals(element: Attribute) -> bool:
    """Whether it is a float or quantised type. Any two of these can be compared."""
    return is_float(element) or isinstance(element, QuantizedType)


def compare(
    expected: Array,
    actual: Array,
    element: Attribute,
    tolerance: Tolerance = _DEFAULT_TOLERANCE,
    *,
    actual_element: Attribute | None = None,
    slack: Array | float = 0.0,
) -> Difference:
    """Compare arrays of stored numbers of type `element`. NaN equals NaN.

    With an `actual_element` that differs, as for float against quantised, the real numbers are
    compared, and rounding to the coarser type's steps does not count against the tolerance.
    `slack` is a further error that each element is allowed, in real numbers.
    """
    if isinstance(expected, tuple) or isinstance(actual, tuple):
        return _compare_tuples(expected, actual, element, tolerance)
    other = element if actual_element is None else actual_element
    converts = other != element and holds_reals(element) and holds_reals(other)
    if expected.shape != actual.shape:
        return _mismatch(f"the shape is {list(actual.shape)}, expected {list(expected.shape)}")
    if expected.dtype != actual.dtype and not converts:
        return _mismatch(f"the type is {actual.dtype}, expected {expected.dtype}")
    if not expected.size:
        return Difference()
    with np.errstate(all="ignore"):
        if not converts and np.array_equal(expected, actual):  # the usual case, and quick
            return Difference(
                size=expected.size, steps=0 if isinstance(element, AffineQuantizedType) else None
            )
        if converts or is_float(element) or expected.dtype.kind in "fc":
            return _compare_reals(expected, actual, (element, other), tolerance, slack)
        return _compare_exactly(expected, actual, element, tolerance, slack)


def _compare_tuples(
    expected: Any, actual: Any, element: Attribute, tolerance: Tolerance
) -> Difference:
    """The difference of the worst field."""
    if type(expected) is not type(actual) or len(expected) != len(actual):
        return _mismatch("the values are not tuples of one length")
    fields = [compare(*pair, element, tolerance) for pair in zip(expected, actual, strict=True)]
    return max(fields, key=lambda d: (not d.within_tolerance, d.max_error), default=Difference())


def _mismatch(reason: str) -> Difference:
    return Difference(reason, max_error=math.inf, mean_error=math.inf, signal_to_noise=-math.inf)


def _compare_exactly(
    expected: Array, actual: Array, element: Attribute, tolerance: Tolerance, slack: Array | float
) -> Difference:
    if expected.dtype.kind in "iu":
        # The subtraction may wrap, but the true distance always fits the unsigned type.
        high, low = np.maximum(expected, actual), np.minimum(expected, actual)
        distances = np.asarray(high - low).view(f"u{expected.itemsize}")
        signal = to_real(expected, element)
    else:
        distances, signal = np.asarray(expected != actual, np.uint8), np.ones(expected.shape)
    if not isinstance(element, AffineQuantizedType):
        return _summary(expected, actual, signal, distances, distances > slack, None)
    # A scale of 0 must not hide a difference.
    scales = np.abs(parameters_for(element, expected)[0])
    errors = distances * np.where(scales > 0, scales, 1)
    too_far = (distances > tolerance.steps) & (errors > slack)
    return _summary(expected, actual, signal, errors, too_far, int(distances.max()))


def _compare_reals(
    expected: Array,
    actual: Array,
    elements: tuple[Attribute, Attribute],
    tolerance: Tolerance,
    slack: Array | float,
) -> Difference:
    expected, actual = to_real(expected, elements[0]), to_real(actual, elements[1])
    same = (expected == actual) | (np.isnan(expected) & np.isnan(actual))
    errors = np.where(same, 0, np.abs(expected - actual))
    errors[np.isnan(errors)] = np.inf
    signal = np.where(np.isfinite(expected), np.abs(expected), 0)
    allowed, steps = tolerance.absolute + tolerance.relative * _magnitudes(signal), None
    scales = [
        parameters_for(element, expected)[0]
        for element in elements
        if isinstance(element, AffineQuantizedType)
    ]
    if scales:
        step = np.maximum(scales[0], scales[-1])
        allowed = allowed + (tolerance.steps + len(scales) / 2) * step
        in_steps = np.asarray(errors / step)
        steps = round(in_steps[np.isfinite(in_steps)].max(initial=0))
    return _summary(expected, actual, signal, errors, errors > allowed + slack, steps)


def _magnitudes(signal: Array) -> Array:
    """What each error is relative to: the largest magnitude, unless that dwarfs the small ones.

    A mask of -1e9 must not excuse every other element.
    """
    small = np.quantile(signal[signal > 0], 0.1) if signal.any() else 0
    magnitudes: Array = np.maximum(signal, min(signal.max(), _MAX_SPREAD * small))
    return magnitudes


def _summary(
    expected: Array, actual: Array, signal: Array, errors: Array, too_far: Array, steps: int | None
) -> Difference:
    position = int(np.argmax(np.where(too_far, errors, 0) if too_far.any() else errors))
    index = tuple(map(int, np.unravel_index(position, expected.shape)))
    worst = WorstElement(index, expected.item(position), actual.item(position))
    noise = np.square(errors, dtype=np.float64).sum()
    return Difference(
        size=expected.size,
        beyond_tolerance=int(np.count_nonzero(too_far)),
        max_error=float(errors.max()),
        mean_error=float(errors.mean()),
        signal_to_noise=float(10 * np.log10(np.square(signal).sum() / noise))
        if noise
        else math.inf,
        steps=steps,
        worst=worst if errors.any() else None,
        all_nan=expected.dtype.kind in "fc" and bool(np.isnan(expected).all()),
    )
