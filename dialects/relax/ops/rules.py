"""What the inference rules share. Checks take operands by keyword, to name them in errors.

What is unknown or undecided passes every check.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.shapes import normalize_axis
from edgeir.dialects.relax.dtypes import is_float_dtype, is_integer_dtype
from edgeir.dialects.relax.info import Extent, PrimInfo, TensorInfo, format_dims
from edgeir.dialects.relax.symbolic import Dim, Dims, differ


def rank_of(shape: Extent) -> int | None:
    return len(shape) if isinstance(shape, tuple) else shape


def with_dim(dims: Dims, axis: int, *sizes: Dim) -> Dims:
    """The dims with one of them replaced by any number of others. The axis is not negative."""
    return (*dims[:axis], *sizes, *dims[axis + 1 :])


def axis_in(axis: int, rank: int | None) -> int:
    """An axis counted from the front. Without a rank it stays as it is."""
    return axis if rank is None else normalize_axis(axis, rank)


def axes_in(axes: Sequence[int], rank: int | None) -> tuple[int, ...]:
    """Distinct axes counted from the front. Without a rank they stay as they are."""
    normalized = tuple(axis_in(axis, rank) for axis in axes)
    if rank is not None and len(set(normalized)) != len(normalized):
        raise VerifyException(f"names an axis twice in {list(axes)}")
    return normalized


def require_same(what: str, /, **values: Dim | str | None) -> None:
    """Refuse a dim, rank or dtype that differs from the first known one."""
    known: list[tuple[str, Any]] = [entry for entry in values.items() if entry[1] is not None]
    for name, value in known[1:]:
        first_name, first = known[0]
        if first != value and (isinstance(value, str) or differ(first, value)):
            raise VerifyException(
                f"needs one {what}, but '{first_name}' has {first} and '{name}' has {value}"
            )


def require_same_dims(**tensors: TensorInfo) -> None:
    require_same("rank", **{name: tensor.rank for name, tensor in tensors.items()})
    known = {name: tensor.dims for name, tensor in tensors.items() if tensor.dims is not None}
    for axis, sizes in enumerate(zip(*known.values(), strict=True)):
        require_same(f"size along axis {axis}", **dict(zip(known, sizes, strict=True)))


def require_multiple(dim: Dim, what: str, factor: Dim, factor_name: str) -> None:
    if factor != 0 and differ(dim % factor, 0):
        raise VerifyException(f"needs {what} ({dim}) to be a multiple of {factor_name} ({factor})")


def require_rank(rank: int, /, **tensors: TensorInfo) -> None:
    """Refuse any other rank. Unlike the other checks, this refuses an unknown one too."""
    for name, tensor in tensors.items():
        if tensor.rank != rank:
            found = "an unknown rank" if tensor.rank is None else f"rank {tensor.rank}"
            raise VerifyException(f"needs '{name}' of rank {rank}, but it has {found}")


def require_not_scalar(**tensors: TensorInfo) -> None:
    for name, tensor in tensors.items():
        if tensor.rank == 0:
            raise VerifyException(f"needs '{name}' of rank 1 or more, but it is a scalar")


def require_floats(**tensors: TensorInfo) -> None:
    _require_elements("floats", is_float_dtype, tensors.items())


def require_integers(**tensors: TensorInfo) -> None:
    _require_elements("integers", is_integer_dtype, tensors.items())


def require_dtype(dtype: str, /, **tensors: TensorInfo) -> None:
    _require_elements(dtype, dtype.__eq__, tensors.items())


def _require_elements(
    what: str, holds: Callable[[str], bool], tensors: Iterable[tuple[str, TensorInfo]]
) -> None:
    for name, tensor in tensors:
        if tensor.dtype is not None and not holds(tensor.dtype):
            raise VerifyException(f"needs '{name}' to hold {what}, but it holds {tensor.dtype}")


def joined_dtype(**tensors: TensorInfo | PrimInfo) -> str | None:
    """The one dtype of the operands; unknown if any of theirs is."""
    dtypes = {name: tensor.dtype for name, tensor in tensors.items()}
    first, *others = set(dtypes.values())
    if not others:
        return first
    require_same("dtype", **dtypes)
    return None


def broadcast(a: Extent, b: Extent, names: tuple[str, str] = ("'x1'", "'x2'")) -> Extent:
    """NumPy's broadcast. From the right, the first pair that may be 1 and n gives up all dims."""
    if a == b:
        return a
    left_rank, right_rank = rank_of(a), rank_of(b)
    if left_rank is None or right_rank is None:
        return None
    if not (isinstance(a, tuple) and isinstance(b, tuple)):
        return max(left_rank, right_rank)
    dims: list[Dim] = []
    for left, right in zip_longest(reversed(a), reversed(b), fillvalue=1):
        if left == 1 or right in (1, left):
            dims.append(right if left == 1 else left)
        elif isinstance(left, int) and isinstance(right, int):
            raise VerifyException(
                f"cannot broadcast {names[0]} {format_dims(a)} with {names[1]} {format_dims(b)}: "
                f"{left} is not {right}"
            )
        else:
            return max(left_rank, right_rank)
    return tuple(reversed(dims))
