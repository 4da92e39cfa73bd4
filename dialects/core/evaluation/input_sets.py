"""The inputs on which a rewrite is judged: ordinary ones, and then the edge cases."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, cycle, islice

import numpy as np
from xdsl.dialects.builtin import FloatAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, SSAValue

from edgeir.dialects.core.constants import constant_array, is_constant
from edgeir.dialects.core.elements import Array, QuantizedType, dtype_of, is_float, is_integer
from edgeir.dialects.core.evaluation.inputs import Sizes, draw_ordinary, drawn_inputs, random_inputs
from edgeir.dialects.core.evaluation.ranges import common_range, likely_greatest, may_become_index
from edgeir.dialects.core.evaluation.real_values import from_real, stored_range, to_real
from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import element_of, is_tensor, shape_of
from edgeir.dialects.core.symbols import ops_run_by

ORDINARY_SETS = 2
"""How many sets come before the edge cases."""

_MIXED = ("zeros", "tiny", "ties", "constants", "large")
_KINDS = ("tiny", "constants", "ties", "zeros", "large", "ordinary", "constants")
_MOST_SETS = 16
_BUDGET = 500_000
"""The elements that all calls together may compute, once each program has had three."""
_COST_OF_AN_OP = 1000
_FEW_ELEMENTS = 16
_ACTIVATION_BOUNDS = (0.0, 1.0, -1.0, 6.0)


def input_sets(
    function: FuncOp, seed: int = 0, *, count: int | None = None, default_sizes: bool = False
) -> Iterator[list[Array]]:
    """Inputs for `count` calls, the most telling first. By default, a small program gets more.

    The first `ORDINARY_SETS` are `random_inputs`: of both signs, and then positive. The third has
    every edge case, each in a part of each array. Later ones have one each: tiny values, the
    program's constants and their neighbours, ties, zeros, and large values.

    The function may refuse an edge case, such as a divisor of 0, or overflow on it. Such a call
    proves nothing.
    """
    edge_cases = _EdgeCases(function, seed)
    ordinary = (
        random_inputs(function, seed + n, positive=n == 1, default_sizes=default_sizes)
        for n in range(ORDINARY_SETS)
    )
    others = (edge_cases.inputs(kind, default_sizes) for kind in chain(["mixed"], cycle(_KINDS)))
    return islice(chain(ordinary, others), _affordable(function) if count is None else count)


def _affordable(function: FuncOp) -> int:
    least, work = ORDINARY_SETS + 1, 1
    for op in ops_run_by(function):
        if op.results and not is_source(op):
            work += _COST_OF_AN_OP + sum(map(_size, (*op.operands, *op.results))) // 2
        if work * least > _BUDGET:
            return least
    return min(_BUDGET // work, _MOST_SETS)


def _size(value: SSAValue) -> int:
    return math.prod(size or 1 for size in shape_of(value) or ()) if is_tensor(value.type) else 1


def _holds_numbers(element: Attribute) -> bool:
    return is_float(element) or is_integer(element) or isinstance(element, AffineQuantizedType)


class _EdgeCases:
    def __init__(self, function: FuncOp, seed: int) -> None:
        self._function, self._generator = function, np.random.default_rng([seed, 1])
        self._constants_tried: dict[BlockArgument, int] = {}
        self._drawn: dict[tuple[Attribute, Sizes], Array] = {}
        """The last array of each type and shape in this set, for the next one to tie with."""

    def inputs(self, kind: str, default_sizes: bool) -> list[Array]:
        self._drawn.clear()
        return drawn_inputs(self._function, partial(self._draw, kind), default_sizes)

    def _draw(self, kind: str, argument: BlockArgument, element: Attribute, sizes: Sizes) -> Array:
        dtype = dtype_of(element)
        if dtype.kind == "b" and kind in ("zeros", "large"):
            return np.full(sizes, kind == "large")
        if dtype.kind == "b" or not _holds_numbers(element):
            return draw_ordinary(self._generator, argument, element, sizes)
        if not isinstance(element, QuantizedType):
            if valid := common_range(argument, dtype, sizes):
                return self._indices(kind, *valid, sizes)
            if is_integer(element) and may_become_index(argument):
                greatest = min(likely_greatest(argument) or 4, stored_range(element)[1])
                return self._indices(kind, 0, greatest, sizes)
        if kind != "mixed":
            array = self._numbers(kind, argument, element, sizes)
        else:
            # Whole rows are of one kind, so that a norm or a softmax sees nothing else.
            size = math.prod(sizes)
            row = sizes[-1] if sizes and size >= len(_MIXED) * sizes[-1] > 0 else 1
            parts = np.arange(size) // row * len(_MIXED) // max(size // row, 1)
            choices = [self._numbers(each, argument, element, sizes) for each in _MIXED]
            array = np.asarray(np.choose(parts.reshape(sizes), choices))
            self._constants_tried.pop(argument)  # Most of them were not chosen.
        self._drawn[element, sizes] = array
        return array

    def _indices(self, kind: str, least: Array | int, greatest: Array | int, sizes: Sizes) -> Array:
        if kind in ("zeros", "large"):
            return np.full(sizes, least if kind == "zeros" else greatest)
        return np.asarray(self._generator.integers(least, greatest, sizes, endpoint=True))

    def _numbers(
        self, kind: str, argument: BlockArgument, element: Attribute, sizes: Sizes
    ) -> Array:
        generator, zeros = self._generator, _stored(np.zeros(sizes), element)
        signs = generator.choice([-1, 1], sizes)
        match kind:
            case "zeros":
                return zeros
            case "tiny" if is_float(element):
                # Their squares lie about the epsilons that norms add.
                scale = 10 ** generator.uniform(-4, -2.5, (*sizes[:-1], 1)[: len(sizes)])
                return _stored(generator.normal(0, scale, sizes), element)
            case "tiny":
                return _neighbours(zeros, generator.integers(-1, 2, sizes), element)
            case "large" if isinstance(element, AffineQuantizedType):
                return np.asarray(generator.choice(stored_range(element), sizes), zeros.dtype)
            case "large":
                decades = 4 if zeros.itemsize > 2 else 2  # A product of two must not overflow.
                return _stored(signs * 10 ** generator.uniform(1, decades, sizes), element)
            case "ties":
                halves = _stored(signs * generator.integers(0, 6, sizes) / 2, element)
                partner = self._drawn.get((element, sizes), halves)
                return np.where(generator.random(sizes) < 0.5, partner, halves)
            case "constants":
                return self._near_constants(argument, element, sizes)
        return np.asarray(draw_ordinary(generator, argument, element, sizes), zeros.dtype)

    def _near_constants(self, argument: BlockArgument, element: Attribute, sizes: Sizes) -> Array:
        """Each constant, then its neighbours, its negation and its double, as far as they fit.

        The next set goes on from there, so that a small tensor gets to see them too.
        """
        size, start = math.prod(sizes), self._constants_tried.get(argument, 0)
        self._constants_tried[argument] = start + size
        turn, index = np.divmod(np.arange(start, start + size).reshape(sizes), len(self._constants))
        numbers = self._constants[index]
        if (partner := _constant_beside(argument, sizes)) is not None:
            is_paired = self._generator.random(sizes) < (0.5 if start else 1)
            numbers = np.where(is_paired, partner, numbers)
            turn = np.where(is_paired, start // size, turn)
        factors, steps = np.array([(1, 0), (1, 1), (1, -1), (-1, 0), (2, 0)]).T[:, turn % 5]
        return _neighbours(_stored(numbers * factors, element), steps, element)

    @cached_property
    def _constants(self) -> Array:
        """The program's thresholds and factors, as real numbers. Weights are not among them."""
        floats: list[float] = []
        integers: list[float] = []  # Most of them are axes and sizes, so they come last.
        for op in ops_run_by(self._function):
            floats += [p.value.data for p in op.properties.values() if isinstance(p, FloatAttr)]
            for value in op.results:
                if _size(value) <= _FEW_ELEMENTS and (array := _real_constant(value)) is not None:
                    (integers if is_integer(element_of(value)) else floats).extend(array.flat)
        numbers = dict.fromkeys([*floats, *_ACTIVATION_BOUNDS, *integers])
        # A mask such as -1e38 would only overflow.
        return np.array([number for number in numbers if abs(number) < 1e12])


def _real_constant(value: SSAValue) -> Array | None:
    if not (is_constant(value) and _holds_numbers(element_of(value))):
        return None
    array = constant_array(value)
    return None if array is None else to_real(array, element_of(value))


def _constant_beside(argument: BlockArgument, sizes: Sizes) -> Array | None:
    """A constant of several elements that an op pairs with those of the argument."""
    for use in argument.uses:
        for other in use.operation.operands:
            if 1 < _size(other) <= math.prod(sizes) and (real := _real_constant(other)) is not None:
                pairs = zip(real.shape[::-1], sizes[::-1], strict=False)
                if real.ndim <= len(sizes) and all(a in (1, b) for a, b in pairs):
                    return np.where(np.abs(real) < 1e12, real, 0)
    return None


def _stored(real: Array, element: Attribute) -> Array:
    if is_integer(element):
        least, greatest = stored_range(element)
        real = np.clip(np.round(real), float(least), float(greatest))
    elif is_float(element) and dtype_of(element) == np.float16:
        real = np.clip(real, -6e4, 6e4)
    return from_real(np.asarray(real), element)


def _neighbours(array: Array, steps: Array, element: Attribute) -> Array:
    """The next lower number where `steps` is -1, and the next higher one where it is 1."""
    if is_float(element):
        # Runtimes flush the true neighbours of 0, which are denormal.
        moved = np.nextafter(array, (array + steps * (np.abs(array) + 1)).astype(array.dtype))
        return np.where(array == 0, steps * 2.0**-14, moved).astype(array.dtype)
    least, greatest = stored_range(element)
    up, down = (steps > 0) & (array < greatest), (steps < 0) & (array > least)
    return np.asarray(array + up.astype(array.dtype) - down.astype(array.dtype))
