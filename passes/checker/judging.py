"""Whether a rewritten program computes what the original does, but for rounding."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import Array, QuantizedType
from edgeir.dialects.core.evaluation import Evaluator, Execute, MissingKernels
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.input_sets import input_sets
from edgeir.dialects.core.shapes import element_of, is_shaped
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.analysis.sizes import leaves
from edgeir.passes.numerics.correspondence import Call, SameIntegers
from edgeir.passes.numerics.rounding import all_finite

_NOISY_RUNS = 8
_NOISE_IN_ULPS = 2
_MARGIN = 4
"""How many times the spread under noise a difference has to exceed."""
_MOST_BODIES = 200
"""A varied loop may never end. An original that runs more bodies than this is not judged."""


class CannotRun(Exception):
    """No input shows anything about this program."""

    def __init__(self, reason: str, op: Operation | None = None) -> None:
        self.reason, self.op = reason, op


@dataclass(frozen=True)
class Fault:
    message: str
    inputs: Sequence[Array] = ()
    expected: Any = None
    actual: Any = None


@dataclass(frozen=True)
class Judge:
    tolerance: Tolerance
    seed: int
    calls: int
    """How many sets of inputs are tried."""

    def fault(self, before: FuncOp, after: FuncOp, retypes: bool = False) -> Fault | None:
        """The first input on which the two differ. It raises `CannotRun` if none could tell.

        With `retypes`, the second function holds the same integers in other types.
        """
        rewritten = Evaluator()
        for inputs, expected in self.calls_of(before):
            rewritten = Evaluator() if rewritten.state or _has_state(after) else rewritten
            call: Call | None = Call(inputs, expected)
            if retypes:
                call = SameIntegers().call(Call(inputs, expected), after)
            if call is None:
                continue
            try:
                actual = rewritten.run(after, *call.inputs)
            except MissingKernels as missing:
                raise CannotRun(f"in the replacement, {missing.diagnostics[0].message}") from None
            except DiagnosticError as failure:
                return Fault(
                    f"the replacement does not run: {failure.diagnostics[0].message}", inputs
                )
            # A conversion may return the fields of a tuple one by one.
            types = [leaf for type in before.function_type.outputs for leaf in leaves(type)]
            expected, actual = _fields(expected), _fields(actual)
            if retypes:
                actual = list(map(_in_type_of, expected, call.outputs, actual))
            if not len(actual) == len(expected) == len(types):
                raise CannotRun("the pass changes the function's interface")
            for index, type in enumerate(types):
                pair = expected[index], actual[index]
                if not is_shaped(type) and all(map(_is_integer, pair)):
                    # Sizes are no tensors, so a conversion chooses their width.
                    pair = pair[0].astype(np.int64), pair[1].astype(np.int64)
                difference = compare(*pair, element_of(type), self.tolerance)
                if difference.within_tolerance:
                    continue
                if difference.mismatch or not self._is_rounding(
                    before, after, inputs, call.inputs, index, *pair
                ):
                    return Fault(f"it changes result #{index}: {difference}", inputs, *pair)
        return None

    def calls_of(self, function: FuncOp) -> Iterator[tuple[Sequence[Array], Sequence[Any]]]:
        """Inputs on which the function runs and stays finite, each with its results."""
        why, has_run = CannotRun("its results are never finite"), False
        # Dynamic sizes may have to be what they are by default.
        for default_sizes in (False, True):
            record: dict[SSAValue, Any] = {}
            evaluator = Evaluator(record=record)
            try:
                evaluator.prepare(function)
                sets = input_sets(
                    function, self.seed, count=self.calls, default_sizes=default_sizes
                )
                for number, inputs in enumerate(sets):
                    if evaluator.state or _has_state(function):
                        evaluator = Evaluator(record=record)
                    record.clear()
                    evaluator.max_bodies = _MOST_BODIES
                    try:
                        results = evaluator.run(function, *inputs)
                    except DiagnosticError:
                        if number == 1 and not has_run:
                            raise
                        continue
                    has_wrapped = any(_has_wrapped(op, record) for op in function.body.ops)
                    if all_finite(record.values()) and not has_wrapped:
                        has_run = True
                        yield inputs, results
            except DiagnosticError as failure:
                lacking = (op for op in evaluator.ops_without_kernel if op.results)
                stuck = next(lacking, None) or _first_not_run(function, record)
                why = CannotRun(failure.diagnostics[0].message, stuck)
            if has_run:
                return
        raise why

    def _is_rounding(
        self,
        before: FuncOp,
        after: FuncOp,
        inputs: Sequence[Array],
        new_inputs: Sequence[Array],
        index: int,
        *pair: Any,
    ) -> bool:
        """Whether noise in the last bits moves the results as far as the two are apart."""
        expected, actual = map(_numbers, pair)
        generator, spread = np.random.default_rng(self.seed), np.zeros(expected.shape)
        with np.errstate(all="ignore"):
            for function, given, exact in ((before, inputs, expected), (after, new_inputs, actual)):
                noisy = _NoisyEvaluator(generator)
                for _ in range(_NOISY_RUNS):
                    with suppress(DiagnosticError, ValueError):
                        result = _fields(noisy.run(function, *given))[index].astype(pair[0].dtype)
                        spread = np.fmax(spread, np.abs(_numbers(result) - exact))
            allowed = _MARGIN * spread + self.tolerance.absolute + self.tolerance.steps
            if pair[0].dtype.kind not in "iub":
                # Elements that noise happened to spare are judged with their neighbours.
                allowed = _MARGIN * spread.max() + self.tolerance.absolute
                allowed += self.tolerance.relative * np.abs(expected)
            return bool(spread.any() and (np.abs(actual - expected) <= allowed).all())


class _NoisyEvaluator(Evaluator):
    """Moves the floats that each op takes and gives by a few units in the last place."""

    def __init__(self, generator: np.random.Generator) -> None:
        super().__init__()
        self._generator = generator

    def configure(self, op: Operation) -> Execute:
        execute = super().configure(op)
        if not op.operands:
            return execute
        is_computed = isinstance(op.operands[0].owner, Operation) and op.operands[0].owner.operands
        directions = cycle((1, -1))

        def noisy(*operands: Any) -> Any:
            exact = execute(*operands)
            # A comparison rounds nothing itself, and must see its ties.
            if getattr(exact, "dtype", None) == np.bool_:
                return exact
            if is_computed and len(operands) == 1 and _is_integer(exact):
                # Where a sum cancels, a small element has the error of a large one.
                return execute(self._moved(operands[0], next(directions)))
            return self._moved(execute(*map(self._moved, operands)))

        return noisy

    def _moved(self, array: Any, direction: int = 0) -> Any:
        """With a direction, all elements move that way, and as far as the largest would."""
        if getattr(array, "dtype", np.dtype(object)).kind != "f":
            return array
        array, info = np.asarray(array), np.finfo(array.dtype)
        # A number with few digits, such as 2.5, is no result of rounding.
        digits = np.ldexp(np.frexp(array.astype(np.float64))[0], info.nmant // 3)
        ulps = self._generator.integers(-_NOISE_IN_ULPS, _NOISE_IN_ULPS, array.shape, endpoint=True)
        moves = (
            direction * _NOISE_IN_ULPS * np.abs(array).max(initial=0) if direction else ulps * array
        )
        moves = np.where(digits == np.round(digits), 0, moves) * float(info.eps)
        return np.asarray(array + moves).astype(array.dtype)


def _in_type_of(original: Array, expected: Array, actual: Array) -> Array:
    """A retyped result in the original's type, unless it has another type than is expected."""
    return actual.astype(original.dtype) if actual.dtype == expected.dtype else actual


def _has_state(function: FuncOp) -> bool:
    return any(getattr(op, "STATE", ()) for op in function.body.ops)


def _first_not_run(function: FuncOp, record: dict[SSAValue, Any]) -> Operation | None:
    ops = (op for op in function.body.ops if op.results and op.results[0] not in record)
    return next(ops, None) if record else None


def _fields(values: Sequence[Any]) -> list[Any]:
    return [leaf for v in values for leaf in (_fields(v) if isinstance(v, tuple) else [v])]


def _is_integer(value: Any) -> bool:
    return getattr(value, "dtype", np.dtype(object)).kind in "iu"


def _has_wrapped(op: Operation, record: dict[SSAValue, Any]) -> bool:
    """Whether a cast that does not saturate met a float that no integer of its type holds.

    That is an overflow too, and its result depends on the processor.
    """
    if len(op.operands) != 1 or len(op.results) != 1:
        return False
    x, y = record.get(op.operands[0]), record.get(op.results[0])
    if not (isinstance(x, np.ndarray) and isinstance(y, np.ndarray) and x.shape == y.shape):
        return False
    is_quantized = isinstance(element_of(op.results[0]), QuantizedType)
    if x.dtype.kind != "f" or not _is_integer(y) or is_quantized:
        return False
    whole, limits = np.trunc(x.astype(np.float64)), np.iinfo(y.dtype)
    below, above = whole < limits.min, whole >= limits.max + 1
    is_cast = (below | above | (y == whole)).all()
    return bool(is_cast and (below & (y != limits.min) | above & (y != limits.max)).any())


def _numbers(value: Any) -> Array:
    if value.dtype.kind == "O":
        return np.zeros(value.size)
    return (
        np.asarray(value).astype(np.complex128 if value.dtype.kind == "c" else np.float64).ravel()
    )
