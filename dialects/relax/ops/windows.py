"""Layouts and sliding windows, for convolution, pooling and resizing.

The rules work on dims in the op's own order, such as NCHW, whatever layout the operands have.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.layouts import Family, LayoutError, convert_shape, rank_of_layout
from edgeir.dialects.relax.info import Extent, TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import require_rank
from edgeir.dialects.relax.properties import INTS, STRING, Plain
from edgeir.dialects.relax.symbolic import Dim, Dims, ceil_div, max_dim, min_dim


def layout_of(axes: str) -> Plain:
    return STRING.where(f"a layout of the letters {axes}", Family(axes, axes).holds)


def _repeated(length: int, description: str, lowest: int) -> Plain:
    """Lists that are stored with `length` entries. A shorter one is repeated."""
    ints = INTS.where(description, lambda v: bool(v) and length % len(v) == 0 and min(v) >= lowest)
    return ints.then(description, lambda entries: entries * (length // len(entries)))


SIZE_1D = _repeated(1, "one positive integer", lowest=1)
SIZE_2D = _repeated(2, "one or two positive integers", lowest=1)
OUTPUT_PADDING_1D = _repeated(1, "one integer that is not negative", lowest=0)
OUTPUT_PADDING_2D = PADDING_1D = _repeated(2, "one or two integers that are not negative", lowest=0)
PADDING_2D = _repeated(4, "one, two or four integers that are not negative", lowest=0)
"""The padding at the top, left, bottom and right."""


def dims_from(name: str, tensor: TensorInfo, layout: str, order: str) -> Dims | None:
    """The dims of an operand that has this layout, in the given order."""
    if tensor.rank is not None:
        require_rank(rank_of_layout(layout), **{name: tensor})
    try:
        return None if tensor.dims is None else _converted(tensor.dims, layout, order)
    except LayoutError as fault:
        raise VerifyException(f"cannot read '{name}': {fault}") from None


def shape_in(layout: str, dims: Dims | None, order: str) -> Extent:
    """The shape of a result that has this layout. Its rank is known even without dims."""
    return rank_of_layout(layout) if dims is None else _converted(dims, order, layout)


def _converted(dims: Any, source: str, target: str) -> Any:
    return dims if source == target == target.upper() else convert_shape(dims, source, target)


class Window(NamedTuple):
    """How a kernel slides along one axis."""

    span: Dim
    """The kernel's size with its dilation."""
    stride: int
    before: int
    after: int

    def positions(self, size: Dim, *, ceil_mode: bool = False, fewest: int = 1) -> Dim:
        """How many outputs an input of this size gives."""
        padded = size + self.before + self.after
        if ceil_mode:
            count = ceil_div(padded - self.span, self.stride) + 1
            # The last window is dropped if it would start beyond the input.
            inside = ceil_div(size + self.before, self.stride)
            count -= min_dim(max_dim(count - inside, 0), 1) if self._may_overshoot else 0
        else:
            count = (padded - self.span) // self.stride + 1
        if isinstance(count, int) and count < fewest:
            raise VerifyException(
                f"has a window of {self.span}, but 'data' has only {padded} with its padding"
            )
        return count

    @property
    def _may_overshoot(self) -> bool:
        return not isinstance(self.span, int) or self.span < self.after + self.stride

    def covered(self, count: Dim) -> Dim:
        """The smallest input that gives this many outputs."""
        return (count - 1) * self.stride + self.span - self.before - self.after


def windows_of(op: Operator, kernel: Dims) -> Iterator[Window]:
    """A window for each spatial axis, from the op's `strides`, `dilation` and `padding`."""
    strides, dilation, padding = map(op.option, ("strides", "dilation", "padding"))
    for axis, size in enumerate(kernel):
        yield Window(dilation[axis] * (size - 1) + 1, strides[axis], *padding[axis :: len(kernel)])
