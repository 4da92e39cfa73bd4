"""What passes build `tfl` ops with: sizes, reshapes, transposes, slices and padding.

A builder that would change nothing gives its operand back.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Dims, dtype_of, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.kernels.window import Window
from edgeir.dialects.core.shapes import AnyTensorType, tensor_type, with_rank
from edgeir.passes import dims, known

Size = int | SSAValue
"""A number, or a tensor of one element that the running model computes."""

END = int(np.iinfo(np.int32).max)
"""A bound that lies beyond any axis."""
_MAX_COPIES = 8
"""The most copies in one concatenation. More are made by doubling."""


def size_of(x: SSAValue, axis: int) -> Size:
    shape = dims(x)
    return _entry(tfl.shape(x), axis % len(shape)) if (size := shape[axis]) is None else size


def sizes_of(x: SSAValue) -> list[Size]:
    return [size_of(x, axis) for axis in range(len(dims(x)))]


def entries(shape: SSAValue) -> list[Size]:
    """The sizes in a vector."""
    if (sizes := constant_ints(shape)) is not None:
        return [*sizes]
    length = known(dims(shape)[0], "it needs a shape of known length")
    return [_entry(shape, index) for index in range(length)]


def _entry(shape: SSAValue, index: int) -> SSAValue:
    return tfl.slice(shape, [index], [1])


def vector(sizes: Sequence[Size], element: Attribute = i32) -> SSAValue:
    """The sizes in one tensor. Numbers beyond i32, which TVM uses for "to the end", saturate."""

    def const(numbers: Sequence[int]) -> SSAValue:
        saturated = [max(-END, min(number, END)) for number in numbers]
        return tfl.const(np.array(saturated, np.int64).astype(dtype_of(element)))

    parts: list[SSAValue] = []
    for is_computed, group in groupby(sizes, lambda size: isinstance(size, SSAValue)):
        run: list[Any] = list(group)
        parts += run if is_computed else [const(run)]
    return joined(parts, 0) if parts else const(())


def _vectors(*sizes: Size) -> list[SSAValue]:
    element = next(element_of(size) for size in sizes if isinstance(size, SSAValue))
    return [vector([size], element) for size in sizes]


def plus(a: Size, b: Size) -> Size:
    if isinstance(a, int) and isinstance(b, int):
        return a + b
    return b if a == 0 else a if b == 0 else tfl.add(*_vectors(a, b))


def times(a: Size, b: Size) -> Size:
    if isinstance(a, int) and isinstance(b, int):
        return a * b
    return b if a == 1 else a if b == 1 else tfl.mul(*_vectors(a, b))


def quotient(a: Size, b: int) -> Size:
    return a // b if isinstance(a, int) else a if b == 1 else tfl.floor_div(*_vectors(a, b))


def product(sizes: Iterable[Size]) -> Size:
    return reduce(times, [1, *sizes])


def type_with(sizes: Sequence[Size | None], like: SSAValue) -> AnyTensorType:
    return tensor_type(element_of(like), [None if isinstance(s, SSAValue) else s for s in sizes])


def reshaped(x: SSAValue, sizes: Sequence[Size | None]) -> SSAValue:
    """The kernel infers a size that is None, or the only computed one, from a constant shape."""
    type = type_with(sizes, x)
    stated = [-1 if size is None else size for size in shape_of(type) or ()]
    is_enough = stated.count(-1) <= 1 and 0 not in stated
    needed = [-1 if size is None else size for size in (stated if is_enough else sizes)]
    if x.type == type and needed == stated:
        return x
    return tfl.reshape(x, vector(needed), result_type=type)


def transposed(x: SSAValue, perm: Sequence[int]) -> SSAValue:
    return x if list(perm) == sorted(perm) else tfl.transpose(x, list(perm))


def joined(pieces: Sequence[SSAValue], axis: int) -> SSAValue:
    return pieces[0] if len(pieces) == 1 else tfl.concatenation(pieces, axis=axis)


def joined_copies(x: SSAValue, multiples: Sequence[int]) -> SSAValue:
    """What `tfl.tile` gives, by concatenations."""
    for axis, count in enumerate(multiples):
        x = _repeated(x, axis, count)
    return x


def _repeated(x: SSAValue, axis: int, count: int) -> SSAValue:
    if count <= _MAX_COPIES:
        return joined([x] * count, axis)
    half = _repeated(x, axis, count // 2)
    return joined([half, half] + [x] * (count % 2), axis)


def sliced(
    x: SSAValue, taken: Mapping[int, range | None], result_type: Attribute | None = None
) -> SSAValue:
    """A `tfl.slice` that takes these positions, in steps of 1, on some axes. None is all."""
    whole = [-1 if size is None else size for size in dims(x)]
    begin, size = [0] * len(whole), list(whole)
    for axis, positions in taken.items():
        if positions is not None:
            begin[axis], size[axis] = positions.start if positions else 0, len(positions)
    if size == whole and result_type in (None, x.type):
        return x
    return tfl.slice(x, begin, size, result_type=result_type)


def strided(x: SSAValue, taken: Mapping[int, slice]) -> SSAValue:
    """A `tfl.strided_slice` that indexes some axes as NumPy does. A bound may be any `Size`."""
    if not taken:
        return x
    index = [taken.get(axis, slice(None)) for axis in range(len(dims(x)))]
    return tfl.strided_slice(
        x,
        vector([entry.start or 0 for entry in index]),
        vector([entry.stop or 0 for entry in index]),
        vector([1 if entry.step is None else entry.step for entry in index]),
        begin_mask=sum((entry.start is None) << axis for axis, entry in enumerate(index)),
        end_mask=sum((entry.stop is None) << axis for axis, entry in enumerate(index)),
    )


def named_padding(window: Window, lengths: Dims) -> str | None:
    """The TFLite padding that is exactly the window's, on axes of these lengths."""
    if not any(axis.before or axis.after for axis in window):
        return "VALID"
    for axis, length in zip(window, lengths, strict=True):
        # With a stride of 1, SAME pads all lengths alike.
        if (length is None and axis.stride > 1) or axis.padded_to_cover(length or 1) != axis:
            return None
    return "SAME"


def paddings(window: Window) -> list[tuple[int, int]]:
    return [(0, 0), *((axis.before, axis.after) for axis in window), (0, 0)]


def sliding(window: Window, padding: str | None) -> dict[str, Any]:
    """The properties of a `tfl` op. Without a named padding, another op does the padding."""
    vertical, horizontal = (axis.stride for axis in window)
    return {"padding": padding or "VALID", "stride_h": vertical, "stride_w": horizontal}


def pooling(window: Window, padding: str | None) -> dict[str, Any]:
    """The properties of a pool: those of `sliding`, and the size of the window."""
    height, width = (axis.size for axis in window)
    return {"filter_height": height, "filter_width": width, **sliding(window, padding)}


def filter_shape(filter: SSAValue) -> tuple[int, ...]:
    return known(static_shape(shape_of(filter)), "it needs a filter of static shape")


def zero_padded(ifm: SSAValue, window: Window) -> tuple[SSAValue, dict[str, Any]]:
    """The input and the properties of a convolution."""
    padding = named_padding(window, with_rank(ifm, 4, "input")[1:3])
    return ifm if padding else tfl.pad(ifm, paddings(window)), sliding(window, padding)


def zero_bias(channels: int) -> Array:
    """LiteRT's convolutions refuse to run without a bias."""
    return np.zeros(channels, np.float32)
