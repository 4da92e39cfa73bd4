"""Shapes in which sizes, or the rank itself, may be unknown.

The checks raise `VerifyException` with a message that reads on from "'tfl.add' op ...".
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import zip_longest
from typing import Any, ClassVar, Protocol

from xdsl.dialects.builtin import DYNAMIC_INDEX, IntAttr, TensorType, UnrankedTensorType
from xdsl.ir import (
    Attribute,
    BlockArgument,
    OpResult,
    ParametrizedAttribute,
    SSAValue,
    TypeAttribute,
)
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import refuse_op
from edgeir.dialects.core.limits import MAX_TENSOR_ELEMENTS
from edgeir.dialects.core.lookups import QuickABCMeta, kept_with_attribute
from edgeir.dialects.core.xdsl_compat import type_of

Dim = int | None
"""A size; None if it is dynamic."""
Dims = tuple[Dim, ...]
Shape = Dims | None
"""A tensor's dims; None if the rank is unknown."""
AnyTensorType = TensorType[Attribute] | UnrankedTensorType[Attribute]


class TensorWrapper(TypeAttribute, metaclass=QuickABCMeta):
    """A dialect's type whose values are arrays like a tensor's, but do not mix with tensors."""

    tensor: TensorType[Attribute]

    @classmethod
    def of(cls, element: Attribute, sizes: Sequence[int | str]) -> Attribute:
        """The type for such arrays, or `VerifyException`. A name stands for a dynamic size."""
        if not issubclass(cls, ParametrizedAttribute):
            raise VerifyException(f"!{cls.name} is not made of a tensor type")
        return cls.new([tensor_type(element, [s if isinstance(s, int) else None for s in sizes])])


def is_tensor(type: Attribute) -> bool:
    return isinstance(type, (TensorType, UnrankedTensorType))


def unwrapped(type: Attribute) -> Attribute:
    """The tensor type inside a wrapper. Any other type stays."""
    return type.tensor if isinstance(type, TensorWrapper) else type


def is_shaped(type: Attribute) -> bool:
    return is_tensor(unwrapped(type))


def shape_of(value: SSAValue | Attribute) -> Shape:
    """The shape of a tensor value or type."""
    is_value = type(value) is OpResult or type(value) is BlockArgument
    return _shape(type_of(value) if is_value else value)  # type: ignore[arg-type]


@kept_with_attribute
def _shape(type: Attribute) -> Shape:
    if not isinstance(type, TensorType):
        if isinstance(type, SSAValue):
            return _shape(type.type)
        if isinstance(type, TensorWrapper):
            return shape_of(type.tensor)
        refuse_op(type)
        return None
    return tuple([None if dim.data == DYNAMIC_INDEX else dim.data for dim in type.shape.data])


def element_of(value: SSAValue | Attribute) -> Attribute:
    """The element type of a tensor value or type. Any other type is its own element."""
    is_value = value.__class__ is OpResult or value.__class__ is BlockArgument
    type = type_of(value) if is_value else value  # type: ignore[arg-type]
    if type.__class__ is TensorType or type.__class__ is UnrankedTensorType:
        element: Attribute = type.element_type
        return element
    if isinstance(type, SSAValue):
        return element_of(type.type)
    if isinstance(type, TensorWrapper):
        return element_of(type.tensor)
    refuse_op(type)
    return type


def tensor_type(element: Attribute, shape: Sequence[Dim] | None) -> AnyTensorType:
    if shape is None:
        return UnrankedTensorType(element)
    return _ranked_type(element, tuple(shape))


@lru_cache(maxsize=4096)  # xDSL verifies each size of each new type
def _ranked_type(element: Attribute, shape: Dims) -> TensorType[Attribute]:
    return TensorType(element, map(_size_attr, shape))


@lru_cache(maxsize=4096)
def _size_attr(dim: Dim) -> IntAttr:
    return IntAttr(DYNAMIC_INDEX if dim is None else int(dim))


def static_shape(shape: Shape) -> tuple[int, ...] | None:
    """The shape, if all of it is known."""
    return None if shape is None or None in shape else tuple(shape)  # type: ignore[arg-type]


def product(dims: Iterable[Dim]) -> Dim:
    sizes = tuple(dims)
    if 0 in sizes:
        return 0
    known = static_shape(sizes)
    return None if known is None else math.prod(known)


def total(dims: Iterable[Dim]) -> Dim:
    known = static_shape(tuple(dims))
    return None if known is None else sum(known)


def format_shape(shape: Sequence[Dim] | None) -> str:
    if shape is None:
        return "[*]"
    return f"[{', '.join('?' if dim is None else str(dim) for dim in shape)}]"


def compatible(a: Shape, b: Shape) -> bool:
    """Whether one tensor could have both shapes."""
    if a is None or b is None or a == b:
        return True
    return len(a) == len(b) and all(
        x is None or y is None or x == y for x, y in zip(a, b, strict=True)
    )


def merge_dim(a: Dim, b: Dim, what: str) -> Dim:
    """What is known of two sizes that must be equal."""
    if a is not None and b is not None and a != b:
        raise VerifyException(f"needs {what} to be equal, but they are {a} and {b}")
    return b if a is None else a


def merge_shapes(a: Shape, b: Shape, what: str) -> Shape:
    """What is known of two shapes that must be equal."""
    if not compatible(a, b):
        raise VerifyException(
            f"needs {what} to have one shape, but they have {format_shape(a)} and {format_shape(b)}"
        )
    if a is None or b is None:
        return b if a is None else a
    return tuple(y if x is None else x for x, y in zip(a, b, strict=True))


def join_shapes(a: Shape, b: Shape) -> Shape:
    """What is known of a tensor that has either shape."""
    if a is None or b is None or len(a) != len(b):
        return None
    return tuple(x if x == y else None for x, y in zip(a, b, strict=True))


def broadcast(a: Shape, b: Shape) -> Shape:
    """NumPy's broadcast of two shapes."""
    if a is None or b is None:
        return None
    if a == b:
        return tuple(a)
    dims: list[Dim] = []
    for x, y in zip_longest(reversed(a), reversed(b), fillvalue=1):
        if x == 1 or (x is None and y != 1):
            dims.append(y)
        elif y in (1, None, x):
            dims.append(x)
        else:
            raise VerifyException(f"cannot broadcast {format_shape(a)} with {format_shape(b)}")
    return tuple(reversed(dims))


def with_rank(value: SSAValue, rank: int, what: str) -> Dims:
    """The sizes of an operand that must have this rank."""
    shape = shape_of(value)
    if shape is None:
        return (None,) * rank
    if len(shape) != rank:
        raise VerifyException(f"needs '{what}' of rank {rank}, but it has rank {len(shape)}")
    return shape


def normalize_axis(axis: int, rank: int, what: str = "axis") -> int:
    """An axis in [-rank, rank), counted from the front."""
    if not -rank <= axis < rank:
        raise VerifyException(f"has {what} {axis}, outside [{-rank}, {rank})")
    return axis % rank


def normalize_permutation(perm: Sequence[int], what: str = "perm") -> tuple[int, ...]:
    if sorted(perm) == list(range(len(perm))):
        return tuple(perm)
    axes = tuple(normalize_axis(axis, len(perm), f"'{what}' entry") for axis in perm)
    if len(set(axes)) != len(axes):
        raise VerifyException(f"repeats an axis in '{what}' {list(perm)}")
    return axes


def permuted(shape: Shape, perm: Sequence[int]) -> Dims:
    if shape is not None and len(shape) != len(perm):
        raise VerifyException(
            f"has a 'perm' of length {len(perm)} for an input of rank {len(shape)}"
        )
    return tuple([None if shape is None else shape[axis] for axis in normalize_permutation(perm)])


def reduced(shape: Dims, axes: Iterable[int], keep_dims: bool) -> Dims:
    """The shape after a reduction. Axes may be negative or repeated."""
    gone = {normalize_axis(axis, len(shape)) for axis in axes}
    if keep_dims:
        return tuple(1 if axis in gone else dim for axis, dim in enumerate(shape))
    return tuple(dim for axis, dim in enumerate(shape) if axis not in gone)


def check_size(
    shapes: Iterable[Shape], operand_shapes: Iterable[Sequence[int] | None] = ()
) -> None:
    """Raise `ValueError` for a tensor past the limit, unless the operands hold as much already."""
    held = sum(math.prod(sizes) for sizes in operand_shapes if sizes is not None)
    for sizes in filter(None, map(static_shape, shapes)):
        if math.prod(filter(None, sizes)) > max(MAX_TENSOR_ELEMENTS, held):
            raise ValueError(
                f"a tensor of shape {list(sizes)} is too large; "
                f"the limit is {MAX_TENSOR_ELEMENTS} elements"
            )


TYPE_ALIASES = "edgeir.type_aliases"
"""Marks a module in which each repeated `SymbolicType` prints once, as an alias."""


class SymbolicType(TypeAttribute, metaclass=QuickABCMeta):
    """A type whose sizes may be symbols, each of which has one value through a function's call.

    Its values are arrays, or Python tuples of values.
    """

    HAS_ALIAS: ClassVar[bool] = True
    RUNTIME: ClassVar[str]
    """The module that is the types' `SymbolicRuntime`. It is imported when a program first runs."""

    @property
    def symbols(self) -> set[str]:
        raise NotImplementedError

    def admits(self, other: Attribute) -> bool:
        """Whether every value of the other type has this one."""
        raise NotImplementedError

    def as_value(self, data: Any) -> Any:
        """What a kernel or a user gave, in the form that kernels take."""
        raise NotImplementedError


class SymbolicRuntime(Protocol):
    """What the evaluator needs of a dialect whose types are symbolic."""

    def bind(
        self, types: Sequence[Attribute], values: Sequence[Any], symbols: dict[str, int]
    ) -> None:
        """Add the symbols that the values settle. Raises `ValueError` unless they fit the types."""

    def examples(self, arguments: Sequence[SSAValue]) -> list[Any]:
        """For each argument: a value, a static tensor type to draw one of, or a tuple of those."""


def symbolic_runtime(types: Sequence[Attribute]) -> SymbolicRuntime | None:
    """The runtime for these types; None if none of them is symbolic."""
    symbolic = next((type for type in types if isinstance(type, SymbolicType)), None)
    return None if symbolic is None else import_module(symbolic.RUNTIME)
