"""Telling a fault from rounding that a program magnifies, as a difference or a floor does.

Both programs are run again with noise of a few units in the last place, on each op that rounds.
An element that such noise moves as far as the programs differ is no evidence. This is known as
Monte Carlo arithmetic.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import symbols_used
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.rewrite.effects import is_pure, is_self_contained

_NOISE_IN_ULPS = 4
_MARGIN = 16
"""How many times further than the noise has moved an element the programs may differ in it."""
_MOST_RUNS = 16
_MANY_ELEMENTS = 32
_SAMPLE_SIZE = 64


@dataclass(frozen=True)
class Outcome:
    """What a function gave on the last of some calls in a row."""

    function: FuncOp | None
    """None if it cannot be run again."""
    input_sets: Sequence[Sequence[Array]]
    outputs: Sequence[Array]

    def with_noise(self, seed: int, tolerance: Tolerance) -> Sequence[Array]:
        if self.function is None:
            return self.outputs
        evaluator = _NoisyEvaluator(np.random.default_rng(seed), tolerance)
        calls = self.input_sets[-1:] if is_self_contained(self.function) else self.input_sets
        return [evaluator.run(self.function, *inputs) for inputs in calls][-1]


def is_rounding(before: Outcome, after: Outcome, tolerance: Tolerance) -> bool:
    """Whether rounding accounts for all that the outputs differ by, beyond the tolerance."""
    assert after.function is not None
    pairs = zip(after.function.function_type.outputs, after.outputs, strict=True)
    elements = [element_of(type) for type, output in pairs for _ in _fields([output])]
    expected, actual = list(_fields(before.outputs)), list(_fields(after.outputs))
    if len(expected) != len(actual):
        return False
    slack: list[Array | float] = [0.0] * len(actual)

    def unexplained() -> int:
        found = [
            compare(old, new, element, tolerance, slack=extra)
            for old, new, element, extra in zip(expected, actual, elements, slack, strict=True)
            if not (isinstance(extra, float) and extra == np.inf)
        ]
        return sum(_MANY_ELEMENTS if d.mismatch else d.beyond_tolerance for d in found)

    left = unexplained()
    for seed in range(_MOST_RUNS):
        previous = left
        for side, clean in ((after, actual), (before, expected)):
            if not left:
                return True
            try:
                noisy = _fields(side.with_noise(seed, tolerance))
            except DiagnosticError:
                continue
            for index, moved in enumerate(map(_distance, clean, noisy, elements)):
                if np.shape(moved) in ((), np.shape(expected[index])):
                    slack[index] = np.maximum(slack[index], _MARGIN * moved)
            left = unexplained()
        if left == previous >= _MANY_ELEMENTS:  # By chance alone, it would have moved a few.
            break
    return not left


def is_finite(values: Mapping[Any, Any]) -> bool:
    """Whether a call has computed no NaN and no infinity, as far as it has recorded its values."""
    computed = (a for v, a in values.items() if isinstance(v, SSAValue) and not is_constant(v))
    return all_finite(computed)


def all_finite(values: Iterable[Any]) -> bool:
    """Whether no array among the values, or in their tuples, has a NaN or an infinity."""
    return all(np.isfinite(array).all() for array in _floats(values))


def _fields(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        yield from _fields(value) if isinstance(value, tuple | list) else [value]


def has_floats(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "fc"


def _floats(values: Iterable[Any]) -> list[Array]:
    return list(filter(has_floats, _fields(values)))


def _distance(clean: Array, noisy: Array, element: Attribute) -> Array | float:
    if clean is None or clean.dtype == object:
        return 0.0
    if clean.shape != noisy.shape:
        return np.inf
    with np.errstate(all="ignore"):
        distance = np.abs(to_real(clean, element) - to_real(noisy, element))
    stays = (clean == noisy) | ((clean != clean) & (noisy != noisy))
    return np.where(stays, 0, np.nan_to_num(distance, nan=np.inf, posinf=np.inf))


class _NoisyEvaluator(Evaluator):
    def __init__(self, generator: np.random.Generator, tolerance: Tolerance) -> None:
        super().__init__()
        self._generator = generator
        # Who asks for a tolerance as small as rounding wants to hear of rounding.
        self._loudest = tolerance.relative / (4 * _MARGIN)

    def configure(self, op: Operation) -> Execute:
        execute = super().configure(op)
        if not op.operands or op.regions or any(symbols_used(op)):
            return execute
        can_repeat = is_pure(op)

        def noisy(*operands: Any) -> Any:
            results = execute(*operands)
            if not _has_rounded(_floats(operands), _floats([results])):
                return results
            # Noise on the operands shows what cancels inside the op, as in a sum.
            return self._shaken(execute(*self._shaken(operands)) if can_repeat else results)

        return noisy

    def _shaken(self, value: Any) -> Any:
        if isinstance(value, tuple | list):
            return type(value)(map(self._shaken, value))
        if not has_floats(value):
            return value
        level = min(_NOISE_IN_ULPS * float(np.finfo(value.dtype).eps), self._loudest)
        noise = self._generator.uniform(-level, level, value.shape)
        return np.asarray(value * (1 + noise)).astype(value.dtype)


def _has_rounded(operands: Sequence[Array], results: Sequence[Array]) -> bool:
    """Whether an op has made numbers that are neither short, as 2.5 is, nor among its operands.

    An op that only moves or picks numbers gets no noise, so a tie stays a tie.
    """
    for result in results:
        mantissas = np.frexp(np.abs(result).ravel())[0]
        is_long = np.isfinite(mantissas) & (mantissas * 2**12 % 1 != 0)
        long = np.abs(result).ravel()[is_long]
        sample = long[:: max(len(long) // _SAMPLE_SIZE, 1)]
        for operand in operands:
            sample = sample[~np.isin(sample, np.abs(operand))] if len(sample) else sample
        if len(sample):
            return True
    return False
