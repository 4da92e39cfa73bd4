"""Data layouts: the order in which a tensor holds named axes.

A layout is a string with one capital for each axis, such as `NCHW` or `OHWI`. A number and a small
letter split a block off an axis: `NCHW4c` has the shape (N, ceil(C / 4), H, W, 4). Two layouts
convert into each other if they have the same capitals.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import prod

import numpy as np
from xdsl.ir import Attribute

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import AnyTensorType, Dim, Dims, element_of, shape_of, tensor_type


class LayoutError(ValueError):
    """A layout is malformed, or does not fit another layout or a shape."""


@dataclass(frozen=True)
class Family:
    """The layouts of one set of axes."""

    name: str
    axes: str
    """The letters of the axes, in TFLite's order."""

    def holds(self, layout: str) -> bool:
        """Whether it is an order of these axes, with or without blocks."""
        parsed = _parse(layout)
        return parsed is not None and sorted(parsed.capitals) == sorted(self.axes)

    def require(self, source: str, target: str) -> None:
        if not (self.holds(source) and self.holds(target)):
            raise _unsupported(self.name, source, target)


FEATURE = Family("FeatureLayout", "NHWC")
FILTER = Family("FilterLayout", "OHWI")
DEPTHWISE_FILTER = Family("DepthwiseFilterLayout", "HWCM")
MATRIX = Family("MatrixLayout", "HW")
_FAMILIES = (FEATURE, FILTER, DEPTHWISE_FILTER, MATRIX)

NHCWB16 = "NHCW16c"
"""The layout that Arm's Ethos-U calls so: each row is cut into bricks of 16 channels."""


@dataclass(frozen=True)
class _Layout:
    letters: str
    """One letter for each axis of the tensor, in lower case for a block."""
    blocks: Mapping[str, int]
    """The size of each block, by the capital letter of the axis that it splits."""

    @property
    def capitals(self) -> str:
        return "".join(filter(str.isupper, self.letters))


@cache
def _parse(layout: str) -> _Layout | None:
    if not re.fullmatch(r"([A-Z]|[1-9][0-9]{0,8}[a-z])+", layout):
        return None
    letters = re.sub("[0-9]", "", layout)
    blocks = {letter.upper(): int(size) for size, letter in re.findall(r"(\d+)([a-z])", layout)}
    is_valid = len(set(letters)) == len(letters) and set(blocks) <= set(letters)
    return _Layout(letters, blocks) if is_valid else None


def _unsupported(family: str, source: str, target: str, why: str = "") -> LayoutError:
    return LayoutError(f"Not supported {family}: cannot convert '{source}' to '{target}'{why}")


def _family_name(*layouts: str) -> str:
    return next((f.name for layout in layouts for f in _FAMILIES if f.holds(layout)), "layout")


def _pair(source: str, target: str) -> tuple[_Layout, _Layout]:
    old, new = _parse(source), _parse(target)
    if old is None or new is None or sorted(old.capitals) != sorted(new.capitals):
        raise _unsupported(_family_name(source, target), source, target)
    return old, new


def rank_of_layout(layout: str) -> int:
    return len(_pair(layout, layout)[0].letters)


def permutation(source: str, target: str) -> tuple[int, ...]:
    """The `perm` that transposes a tensor from one layout to another with the same blocks."""
    old, new = _pair(source, target)
    if old.blocks != new.blocks:
        raise _unsupported(_family_name(source), source, target, " by a permutation")
    return tuple(map(old.letters.index, new.letters))


def convert_axis(axis: int, source: str, target: str) -> int:
    """Where an axis comes to lie. It must not be split into other blocks than before."""
    old, new = _pair(source, target)
    letter = old.letters[axis]
    if old.blocks.get(letter.upper()) != new.blocks.get(letter.upper()):
        raise _unsupported(_family_name(source), source, target, f" and keep axis {axis} whole")
    return new.letters.index(letter)


def convert_shape(shape: Sequence[Dim], source: str, target: str) -> Dims:
    """The shape in another layout. The last block of an axis is filled up, and counts in full."""
    old, new = _pair(source, target)
    if len(shape) != len(old.letters):
        raise LayoutError(f"the layout '{source}' does not fit a tensor of rank {len(shape)}")
    stored = dict(zip(old.letters, shape, strict=True))
    for letter, block in old.blocks.items():
        if isinstance(size := stored[letter.lower()], int) and size != block:
            raise LayoutError(f"the layout '{source}' has blocks of {block}, not of {size}")

    def size_of(letter: str) -> Dim:
        if letter.islower():
            return new.blocks[letter.upper()]
        if (size := stored[letter]) is None:
            return None
        block = new.blocks.get(letter, 1)
        return (size * old.blocks.get(letter, 1) + block - 1) // block

    return tuple(map(size_of, new.letters))


def convert_array(array: Array, source: str, target: str, fill: float = 0) -> Array:
    """The elements in another layout. Blocks are filled up with `fill`."""
    old, new = _pair(source, target)
    shape = convert_shape(array.shape, source, target)
    if old.blocks == new.blocks:
        return array.transpose(permutation(source, target))

    def split(layout: _Layout) -> list[str]:
        """All axes in one order, each block next to the axis that it splits."""
        return sorted(layout.letters, key=lambda letter: (letter.upper(), letter))

    def whole_sizes(layout: _Layout, sizes: Sequence[Dim]) -> list[int]:
        stored = dict(zip(layout.letters, sizes, strict=True))
        return [(stored[a] or 0) * layout.blocks.get(a, 1) for a in sorted(layout.capitals)]

    whole = array.transpose([*map(old.letters.index, split(old))])
    whole = whole.reshape(whole_sizes(old, array.shape))
    tails = np.subtract(whole_sizes(new, shape), whole.shape)
    whole = np.pad(whole, [(0, tail) for tail in tails], constant_values=fill)
    blocked = whole.reshape([shape[new.letters.index(letter)] or 0 for letter in split(new)])
    return blocked.transpose([*map(split(new).index, new.letters)])


def byte_strides(shape: Sequence[int], layout: str, item_size: int) -> dict[str, int]:
    """The bytes between neighbours on each axis of an NHWC shape, once it is stored in a layout.

    The keys are the layout's letters. Where an axis is split, its capital steps by a whole block.
    """
    stored = [size or 0 for size in convert_shape(shape, FEATURE.axes, layout)]
    letters = _pair(layout, layout)[0].letters
    return {letter: prod(stored[axis + 1 :]) * item_size for axis, letter in enumerate(letters)}


def byte_offset(index: Sequence[int], shape: Sequence[int], layout: str, item_size: int) -> int:
    """Where the element at an NHWC index lies, once its tensor is stored in a layout."""
    strides, blocks = byte_strides(shape, layout, item_size), _pair(layout, layout)[0].blocks
    offset = 0
    for letter, position in zip(FEATURE.axes, index, strict=True):
        block, lane = divmod(position, blocks.get(letter, 1))
        offset += block * strides[letter] + lane * strides.get(letter.lower(), 0)
    return offset


def as_kernel_shape(shape: Sequence[Dim], source: str, target: str) -> Dims:
    """A convolution filter's shape, from a front end's layout to a back end's."""
    FILTER.require(source, target)
    return convert_shape(shape, source, target)


def as_tensor_shape(shape: Sequence[Dim], source: str, target: str) -> Dims:
    """A feature map's shape, from a front end's layout to a back end's.

    A tensor with fewer axes than the layout has no layout, and further axes stay where they are.
    """
    FEATURE.require(source, target)
    if len(shape) < (rank := rank_of_layout(source)):
        return tuple(shape)
    return (*convert_shape(shape[:rank], source, target), *shape[rank:])


def as_tensor_info(type: Attribute, source: str, target: str) -> AnyTensorType:
    """A feature map's or a filter's type in another layout. Per-channel scales go along."""
    shape, element = shape_of(type), element_of(type)
    if shape is None:
        raise LayoutError(f"{type} has no layout, since its rank is unknown")
    convert = as_kernel_shape if FILTER.holds(source) else as_tensor_shape
    converted = convert(shape, source, target)
    if isinstance(element, AffineQuantizedType) and (axis := element.axis) is not None:
        if 0 <= axis < (rank := rank_of_layout(source)) <= len(shape):
            axis = convert_axis(axis, source, target)
        elif rank <= axis < len(shape):
            axis += len(converted) - len(shape)
        element = element.new(replace(element.data, axis=axis))
    return tensor_type(element, converted)
