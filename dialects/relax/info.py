"""What inference rules see and give: struct info without its virtual device."""

from dataclasses import dataclass, field

from edgeir.dialects.relax.symbolic import Dims

Extent = Dims | int | None
"""All the dims, or only how many there are, or nothing. No shape is partly known."""


@dataclass(frozen=True, slots=True)
class _Shaped:
    shape: Extent

    @property
    def dims(self) -> Dims | None:
        return self.shape if isinstance(self.shape, tuple) else None

    @property
    def rank(self) -> int | None:
        return len(self.shape) if isinstance(self.shape, tuple) else self.shape


@dataclass(frozen=True, slots=True)
class TensorInfo(_Shaped):
    """`TensorInfo((n, 3), "float32")`, `TensorInfo(2, None)`, `TensorInfo(x.shape, "bool")`"""

    dtype: str | None


@dataclass(frozen=True, slots=True)
class ShapeInfo(_Shaped):
    """A run-time tuple of integers: `dims` are its values, and `rank` is its length."""


@dataclass(frozen=True, slots=True)
class PrimInfo(_Shaped):
    """A scalar that is no tensor: `PrimInfo("int64")`"""

    shape: Extent = field(default=(), init=False, repr=False)
    dtype: str


Info = TensorInfo | ShapeInfo | PrimInfo | tuple["Info", ...] | None
"""What is known of a value; None for an object, of which nothing is."""


def format_dims(dims: Dims) -> str:
    return f"[{', '.join(map(str, dims))}]"


def format_extent(shape: Extent) -> str:
    if isinstance(shape, tuple):
        return format_dims(shape)
    return "*" if shape is None else f"rank {shape}"
