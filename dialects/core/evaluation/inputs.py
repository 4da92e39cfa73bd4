"""Seeded random inputs, chosen so that a wrong program gives a wrong result."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from xdsl.dialects.builtin import IntegerType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument

from edgeir.dialects.core import shapes
from edgeir.dialects.core.bookkeeping import stored_sizes
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.elements import Array, QuantizedType, dtype_of, is_float, storage_of
from edgeir.dialects.core.evaluation.ranges import common_range, may_become_index
from edgeir.dialects.core.evaluation.real_values import stored_range

Sizes = tuple[int, ...]
Draw = Callable[[BlockArgument, Attribute, Sizes], Array]
"""A function that gives an argument numbers of this element type and these sizes."""

# By axis: inputs then agree on their batch size, and a mix-up of two axes shows.
_DYNAMIC_SIZES = (2, 3, 5, 4, 7, 6)
_WORDS = (b"", b"a", b"edge", b"graph", b"two words", "na\u00efve".encode())
_SMALL_INTEGERS = (1, 2, 3, 5, 7, -1, -2, -3, -5, -7)
_WIDEST_FULL_RANGE = 16
"""Wider integers are counts more often than data, and would overflow."""


def random_inputs(
    function: FuncOp, seed: int = 0, *, positive: bool = False, default_sizes: bool = False
) -> list[Array]:
    """An array for each argument. Indices, sizes and axes are valid for the ops that read them.

    Numbers have both signs, unless `positive` is set for a graph that takes roots or logarithms.
    Dynamic axes differ in size, unless `default_sizes` asks for those that the model was stored
    with, at which it is sure to run.
    """
    draw = partial(draw_ordinary, np.random.default_rng(seed), positive=positive)
    return drawn_inputs(function, draw, default_sizes)


def drawn_inputs(function: FuncOp, draw: Draw, default_sizes: bool) -> list[Array]:
    """An array for each argument, of the right type and shape, with the numbers of `draw`."""

    def fill(argument: BlockArgument, example: Any) -> Any:
        if isinstance(example, tuple):
            return tuple(fill(argument, field) for field in example)
        if isinstance(example, np.ndarray):
            return example
        if example is None:
            sizes = _sizes(argument, stored_sizes(argument), default_sizes)
        else:
            sizes = example.get_shape()
        element = shapes.element_of(example or argument)
        try:
            shapes.check_size([sizes])
            dtype = dtype_of(element)
        except ValueError as fault:
            message = f"cannot be given a random input #{argument.index}: {fault}"
            raise op_error(function, message) from None
        return np.asarray(draw(argument, element, sizes)).astype(dtype)

    return list(map(fill, function.args, _examples(function)))


def _examples(function: FuncOp) -> list[Any]:
    """What symbolic types propose for their arguments; None for the others."""
    symbolic = shapes.symbolic_runtime(function.function_type.inputs.data)
    try:
        return symbolic.examples(function.args) if symbolic else [None] * len(function.args)
    except (ValueError, ArithmeticError) as fault:
        raise op_error(function, f"cannot be given random inputs: {fault}") from None


def _sizes(argument: BlockArgument, stored: Sizes, default_sizes: bool) -> Sizes:
    if default_sizes or not shapes.is_shaped(argument.type):
        return stored
    if (shape := shapes.shape_of(argument)) is None:
        return stored or _DYNAMIC_SIZES[:2]
    return tuple(
        max(size - 1, 0) + _DYNAMIC_SIZES[axis % len(_DYNAMIC_SIZES)] if dim is None else dim
        for axis, (dim, size) in enumerate(zip(shape, stored, strict=True))
    )


def draw_ordinary(
    generator: np.random.Generator,
    argument: BlockArgument,
    element: Attribute,
    sizes: Sizes,
    positive: bool = False,
) -> Array:
    kind, storage = dtype_of(element).kind, storage_of(element)
    if kind == "O":
        return generator.choice(np.array(_WORDS, object), math.prod(sizes)).reshape(sizes)
    if kind == "b":
        return _with_extremes(generator, generator.random(sizes) < 0.5, False, True)
    if kind == "c":
        return _floats(generator, sizes, positive) + 1j * _floats(generator, sizes, positive)
    is_quantized = isinstance(element, QuantizedType)
    if not is_quantized and (valid := common_range(argument, dtype_of(element), sizes)):
        return np.asarray(generator.integers(*valid, sizes, endpoint=True))
    if is_float(storage):
        return _floats(generator, sizes, positive)
    if not is_quantized and may_become_index(argument):
        return np.ones(sizes)
    if isinstance(storage, IntegerType) and (
        is_quantized or storage.bitwidth <= _WIDEST_FULL_RANGE
    ):
        least, greatest = stored_range(element)
        drawn = generator.integers(least, greatest, sizes, dtype_of(element), endpoint=True)
        return _with_extremes(generator, drawn, least, greatest)
    small = np.array(_SMALL_INTEGERS)
    return generator.choice(small[small > 0] if positive or kind == "u" else small, sizes)


def _floats(generator: np.random.Generator, sizes: Sizes, positive: bool) -> Array:
    if positive:
        return generator.uniform(0.05, 0.999, sizes)  # below 1 in half precision too
    # However small the tensor, it reaches beyond both ends of a relu6.
    low, high = generator.uniform(6.5, 8, 2)
    return _with_extremes(generator, generator.normal(0, 2, sizes), -low, high)


def _with_extremes(generator: np.random.Generator, array: Array, low: float, high: float) -> Array:
    if np.size(array) >= 2:
        array.flat[generator.choice(array.size, 2, replace=False)] = np.array(
            [low, high], array.dtype
        )
    return array
