"""Seeded choices of shapes, element types and constants, drawn towards the telling ones."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import numpy as np
from xdsl.dialects.builtin import IndexType, i8, i16, i64
from xdsl.ir import Attribute

from edgeir.dialects.core.elements import Array, dtype_of, is_float
from edgeir.dialects.core.evaluation.real_values import stored_range
from edgeir.dialects.core.quant import AffineQuantizedType, quantized
from edgeir.passes.checker.definitions import QUANTIZED, ui8
from edgeir.passes.checker.sketch import Sizes

T = TypeVar("T")

_NOTABLE = (0.0, 1.0, -1.0, 2.0, 0.5, -2.0, -0.5, 3.0, 6.0, 0.1, 8.0, -7.0, 20.0, 1e-3)
_SCALES = (0.05, 0.05, 0.02, 0.1, 0.25, 0.5, 1.0, 1 / 128)
# Runtimes fix these for the results of softmax, logistic, tanh and the like.
_FIXED_INT8 = ((2**-8, -128), (2**-7, 0), (2**-4, 127))
_LARGEST_SIZE = 64
_LARGEST_NUMBER = 1e6


class Draw(Random):
    """A source of choices. It prefers the numbers and words that a pattern or a refusal names."""

    def __init__(self, seed: int | str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))
        self.hints: Sequence[object] = ()
        """The most promising come first."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def early(self, choices: Sequence[T], odds: float = 0.35) -> T:
        """Any of the choices, but rather one of the first."""
        return next((each for each in choices if self.chance(odds)), self.choice(choices))

    def either(self, *ways: Callable[[], T]) -> T:
        return self.choice(ways)()

    def hint(self, *kinds: type[T]) -> T | None:
        hints = [hint for hint in self.hints if isinstance(hint, kinds)]
        return self.early(hints, 0.35) if hints else None

    def size(self, among: Sequence[int] = ()) -> int:
        if self.chance(0.3) and (hint := self.hint(int)) and 0 < hint <= _LARGEST_SIZE:
            return hint + self.choice((0, 0, 0, 1))
        if among and self.chance(0.5):
            return self.choice(among)
        return self.choice((1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8))

    def rank(self) -> int:
        if self.chance(0.5) and (hint := self.hint(int)) is not None and 0 <= hint <= 5:
            return hint
        return self.choice((0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5))

    def sizes(self, rank: int) -> Sizes:
        if self.chance(0.3):
            return (self.choice((2, 2, 3, 4)),) * rank
        return tuple(self.choice((2, 2, 3, 4, 4, 5 if rank < 4 else 3)) for _ in range(rank))

    def broadcast(self, sizes: Sizes) -> Sizes:
        """Sizes that broadcast to these."""
        kept = self.randrange(len(sizes)) if sizes else 0
        ones = self.either(
            lambda: tuple(size if axis == kept else 1 for axis, size in enumerate(sizes)),
            lambda: tuple(self.choice((1, size)) for size in sizes),
            lambda: sizes,
        )
        return ones[self.choice((0, self.randint(0, len(sizes)))) :]

    def other_sizes(self, old: Sizes, around: Sequence[Sizes]) -> Sizes:
        """Sizes for a tensor that has others around it."""
        other = self.choice(around) if around else old
        pool = [size for sizes in around for size in sizes]
        axis = self.randrange(len(old)) if old else 0
        return self.either(
            lambda: (*old[:axis], self.size(pool), *old[axis + 1 :]),
            lambda: (*old[:axis], self.size(pool), *old[axis + 1 :]),
            lambda: (*old[:axis], 1, *old[axis + 1 :]),
            lambda: self.choice(((1, *old), (self.size(pool), *old), old[:axis] + old[axis + 1 :])),
            lambda: tuple(self.choice(pool or (2,)) for _ in range(self.rank())),
            lambda: self.choice(((), (), (1,), (1,) * len(other))),
            lambda: self.choice((other, other[-1:], other[:1], other[::-1])),
            lambda: self.broadcast(other),
            lambda: self.broadcast(other),
            lambda: other,
        )

    def element(self, among: Sequence[Attribute], sizes: Sizes = ()) -> Attribute:
        if (hint := self.hint(Attribute)) in among and hint is not None and self.chance(0.5):
            element = hint
        else:
            element = self.early(among, 0.25)
        return self.quantized(sizes) if element is QUANTIZED else element

    def quantized(self, sizes: Sizes = (), like: Attribute | None = None) -> Attribute:
        """A quantised type, with the storage of `like` if that is one."""
        is_given = isinstance(like, AffineQuantizedType)
        storage = like.storage_type if is_given else self.choice((i8, i8, i8, i8, ui8, i16))  # type: ignore[union-attr]
        middle = 128 if storage == ui8 else 0
        if sizes and self.chance(0.15):
            axis = self.choice((0, len(sizes) - 1))
            scales = [self.choice(_SCALES) for _ in range(sizes[axis])]
            return quantized(storage, scales, [middle] * len(scales), axis)
        if storage.bitwidth != 8:
            return quantized(storage, [self.choice((2**-15, 2**-12, 2**-8))], [0])
        scale, zero_point = self.choice(_SCALES), self.choice((0, 0, 0, -128, 5, -20))
        if self.chance(0.2):
            scale, zero_point = self.choice(_FIXED_INT8)
        elif is_given and like.is_per_tensor and self.chance(0.5):  # type: ignore[union-attr]
            old = like.scales[0], like.zero_points[0] - middle  # type: ignore[union-attr]
            scale, zero_point = self.choice(((old[0], zero_point), (scale, old[1])))
        return quantized(storage, [scale], [zero_point + middle])

    def number(self, around: Sequence[Sizes] = ()) -> float:
        """A real number, such as one that the pattern compares with, or one just beside that."""
        hint = self.hint(int, float)
        if hint is not None and abs(hint) <= _LARGEST_NUMBER and self.chance(0.55):
            if self.chance(0.7) or not hint:
                return float(hint)
            return float(self.choice((-hint, 1 / hint, hint * 0.9, hint * 1.1, abs(hint) ** 0.5)))
        if (pool := [size for sizes in around for size in sizes]) and self.chance(0.1):
            return float(self.choice(pool) ** self.choice((-1, -1, 1, -0.5)))
        return self.choice(_NOTABLE) if self.chance(0.7) else round(self.gauss(0, 2), 2)

    def integer(self, around: Sequence[Sizes] = ()) -> int:
        if self.chance(0.3) and (hint := self.hint(int)) is not None and abs(hint) <= 256:
            return int(hint)
        if (pool := [size for sizes in around for size in sizes]) and self.chance(0.2):
            return self.choice(pool)
        return self.choice((0, 0, 1, 1, 1, 2, 2, 3, 4, -1, -1, -2, -3))

    def data(self, element: Attribute, sizes: Sizes, around: Sequence[Sizes] = ()) -> Array:
        """The numbers of a constant: all one, all of one sign, or anything."""
        if isinstance(element, AffineQuantizedType):
            steps = self.number(around) / element.scales[0] + element.zero_points[0]
            if self.chance(0.4):
                return stored(np.full(sizes, steps), element)
        elif dtype_of(element).kind != "O" and self.chance(0.55):
            return stored(np.full(sizes, self.number(around)), element)
        if not is_float(element):
            return self.ordinary_data(element, sizes)
        numbers = self.ordinary_data(element, sizes) * self.choice((1, 1, 1, 0.25, 8))
        return stored(self.choice((numbers, numbers, np.abs(numbers), -np.abs(numbers))), element)

    def ordinary_data(self, element: Attribute, sizes: Sizes) -> Array:
        kind = dtype_of(element).kind
        if kind == "O":
            return np.full(sizes, b"word", object)
        if kind == "b":
            return np.asarray(self.arrays.random(sizes) < 0.5)
        if isinstance(element, AffineQuantizedType):
            return stored(self.arrays.integers(-100, 100, sizes) + element.zero_points[0], element)
        if kind in "iu":
            return stored(self.arrays.integers(self.choice((0, 1, -3)), 4, sizes), element)
        signs = self.arrays.choice((-1, 1), sizes)
        return stored(signs * self.arrays.integers(1, 20, sizes) / 8, element)


def stored(numbers: Array, element: Attribute) -> Array:
    """The nearest numbers that an element type stores."""
    dtype = dtype_of(element)
    if dtype.kind in "iu":
        least, greatest = map(float, stored_range(i64 if element == IndexType() else element))
        numbers = np.clip(np.round(np.asarray(numbers, np.float64)), least, greatest)
    with np.errstate(all="ignore"):
        return np.asarray(numbers).astype(dtype)


def cropped(data: Array, sizes: Sizes) -> Array:
    """The same numbers in other sizes, cut off or repeated."""
    if data.ndim == len(sizes) and all(np.less_equal(sizes, data.shape)):
        return np.asarray(data[tuple(map(slice, sizes))])
    return np.resize(data, math.prod(sizes)).reshape(sizes)
