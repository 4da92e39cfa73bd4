"""Struct info, what the compiler knows of a value, as types."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

import numpy as np
from xdsl.dialects.builtin import NoneType
from xdsl.ir import Attribute, Data, SSAValue
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import shapes
from edgeir.dialects.core.constraints import Constraint
from edgeir.dialects.core.limits import MAX_RANK
from edgeir.dialects.core.shapes import SymbolicType
from edgeir.dialects.relax.dtypes import DTYPES, ELEMENTS
from edgeir.dialects.relax.info import Extent, Info, PrimInfo, ShapeInfo, TensorInfo, format_extent
from edgeir.dialects.relax.symbolic import Dims, differ, symbols_in
from edgeir.dialects.relax.syntax import DimLike, as_dim, parse_dim

T = TypeVar("T")
ExtentLike = Iterable[DimLike] | int | None

_VDEVICE = re.compile(r"([A-Za-z_][\w-]*)(?::(\d+)(?::([\w.-]+))?)?", re.ASCII)


class StructInfo(Data[T], SymbolicType, ABC):
    RUNTIME: ClassVar[str] = "edgeir.dialects.relax.runtime"

    @property
    @abstractmethod
    def info(self) -> Info:
        """The struct info without its devices."""

    @property
    def symbols(self) -> set[str]:
        return symbols_of(self)

    def admits(self, other: Attribute) -> bool:
        return implies(other, self)

    def as_value(self, data: Any) -> Any:
        return data if isinstance(data, tuple) and self.info is None else np.asanyarray(data)


class _ArrayStructInfo(StructInfo[T], shapes.TensorWrapper, ABC):
    @property
    def tensor(self) -> shapes.AnyTensorType:  # type: ignore[override]
        """The builtin type, with `?` for each symbolic dim and `none` for an unknown dtype."""
        info = info_of(self)
        element = NoneType() if info.dtype is None else ELEMENTS[info.dtype]
        if info.dims is None:
            return shapes.tensor_type(element, None if info.rank is None else [None] * info.rank)
        return shapes.tensor_type(element, [d if isinstance(d, int) else None for d in info.dims])


@irdl_attr_definition
class TensorStructInfo(_ArrayStructInfo[tuple[TensorInfo, str | None]]):
    """`!relax.tensor<[n, 3], f32, "cuda:0">`, `!relax.tensor<rank 2, f32>`, `!relax.tensor<*>`"""

    name = "relax.tensor"

    @classmethod
    def of(cls, element: Attribute, sizes: Sequence[int | str]) -> Attribute:
        if element not in DTYPES:
            raise VerifyException(f"relax has no dtype for {element}")
        return tensor_type(sizes, DTYPES[element])

    @property
    def info(self) -> TensorInfo:
        return self.data[0]

    @property
    def vdevice(self) -> str | None:
        return self.data[1]

    def verify(self) -> None:
        info = self.info
        if any(isinstance(dim, int) and dim < 0 for dim in info.dims or ()):
            raise VerifyException(f"has a negative dim in the shape {format_extent(info.shape)}")
        if info.dtype is not None and info.dtype not in ELEMENTS:
            raise VerifyException(f"has the unknown dtype '{info.dtype}'")

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[TensorInfo, str | None]:
        dtype = vdevice = None
        with parser.in_angle_brackets():
            start, shape = parser.pos, _parse_extent(parser)
            if isinstance(shape, tuple) and any(isinstance(d, int) and d < 0 for d in shape):
                parser.raise_error("a tensor's dims cannot be negative", start)
            while vdevice is None and parser.parse_optional_punctuation(","):
                if (vdevice := _parse_optional_vdevice(parser)) is None:
                    if dtype is not None:
                        parser.raise_error('expected a device, such as "cuda:0"')
                    dtype = _parse_dtype(parser)
        return TensorInfo(shape, dtype), vdevice

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_string(format_extent(self.info.shape))
            if self.info.dtype is not None:
                printer.print_string(", ")
                printer.print_attribute(ELEMENTS[self.info.dtype])
            if self.vdevice is not None:
                printer.print_string(f', "{self.vdevice}"')


@irdl_attr_definition
class ShapeStructInfo(StructInfo[ShapeInfo]):
    """`!relax.shape<[n, 4]>`, `!relax.shape<rank 2>`, `!relax.shape<*>`"""

    name = "relax.shape"

    @property
    def info(self) -> ShapeInfo:
        return self.data

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> ShapeInfo:
        with parser.in_angle_brackets():
            return ShapeInfo(_parse_extent(parser))

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{format_extent(self.data.shape)}>")


@irdl_attr_definition
class PrimStructInfo(_ArrayStructInfo[PrimInfo]):
    """A scalar that is no tensor: `!relax.prim<i64>`"""

    name = "relax.prim"

    @property
    def info(self) -> PrimInfo:
        return self.data

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> PrimInfo:
        with parser.in_angle_brackets():
            return PrimInfo(_parse_dtype(parser))

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_attribute(ELEMENTS[self.data.dtype])


@irdl_attr_definition
class TupleStructInfo(StructInfo[tuple[StructInfo[Any], ...]]):
    """`!relax.tuple<!relax.tensor<[n], f32>, !relax.shape<*>>`"""

    name = "relax.tuple"

    def verify(self) -> None:
        for field in self.data:
            if not isinstance(field, StructInfo):
                raise VerifyException(f"needs fields with relax types, but has {field}")

    @property
    def fields(self) -> tuple[StructInfo[Any], ...]:
        return self.data

    @property
    def info(self) -> tuple[Info, ...]:
        return tuple(field.info for field in self.data)

    def as_value(self, data: Any) -> Any:
        return tuple(field.as_value(item) for field, item in zip(self.data, data, strict=True))

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[Any, ...]:
        return tuple(parser.parse_comma_separated_list(parser.Delimiter.ANGLE, parser.parse_type))

    def print_parameter(self, printer: Printer) -> None:
        # Not as aliases: mlir-opt would keep this text as it is, and drop their definitions.
        printer.print_string(f"<{', '.join(map(str, self.data))}>")


@irdl_attr_definition
class ObjectStructInfo(StructInfo[None]):
    """Any value: `!relax.object`"""

    name = "relax.object"
    HAS_ALIAS: ClassVar[bool] = False

    @property
    def info(self) -> None:
        return None

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> None:
        return None

    def print_parameter(self, printer: Printer) -> None:
        """Print nothing: the type has no parameters."""


OBJECT = ObjectStructInfo(None)


@lru_cache(maxsize=4096)
def placed(info: Info, vdevice: str | None) -> StructInfo[Any]:
    """The type with this info, and each of its tensors on this device."""
    match info:
        case TensorInfo():
            return TensorStructInfo((info, vdevice))
        case ShapeInfo():
            return ShapeStructInfo(info)
        case PrimInfo():
            return PrimStructInfo(info)
        case tuple():
            return TupleStructInfo(tuple(placed(field, vdevice) for field in info))
    return OBJECT


def tensor_type(
    shape: ExtentLike = None, dtype: str | None = None, vdevice: str | None = None
) -> StructInfo[Any]:
    """`tensor_type(["n", 3], "float32", "cuda:0")`. In place of dims: the rank, or None."""
    return placed(TensorInfo(_as_extent(shape), dtype), vdevice and as_vdevice(vdevice))


def shape_type(shape: ExtentLike = None) -> StructInfo[Any]:
    return placed(ShapeInfo(_as_extent(shape)), None)


def prim_type(dtype: str) -> StructInfo[Any]:
    return placed(PrimInfo(dtype), None)


def tuple_type(fields: Iterable[Any]) -> StructInfo[Any]:
    return TupleStructInfo(tuple(fields))


def as_vdevice(text: str) -> str:
    """`target:index:scope`, spelled in one way: with the index, and without a `global` scope."""
    if (match := _VDEVICE.fullmatch(text)) is None:
        raise ValueError(f'"{text}" is not a device, such as "cuda:0" or "cuda:0:shared"')
    target, index, scope = match.groups()
    return f"{target}:{int(index or 0)}" + ("" if scope in (None, "global") else f":{scope}")


def info_of(value: SSAValue | Attribute) -> Any:
    """The `Info` of a relax value or type."""
    type = value.type if isinstance(value, SSAValue) else value
    assert isinstance(type, StructInfo)
    return type.info


def vdevices_in(type: Attribute) -> list[str | None]:
    """The device of each tensor that the type is or holds."""
    if isinstance(type, TensorStructInfo):
        return [type.vdevice]
    fields = type.fields if isinstance(type, TupleStructInfo) else ()
    return [vdevice for field in fields for vdevice in vdevices_in(field)]


class _Clash(Exception):
    """Raised when no value can have both types."""


def merged(a: Attribute, b: Attribute) -> Attribute | None:
    """All that is known of a value of both types; None if there is none. Undecided dims are a's."""
    try:
        return _merged(a, b)
    except _Clash:
        return None


def implies(a: Attribute, b: Attribute) -> bool:
    """Whether every value of type `a` provably has type `b`."""
    return merged(b, a) == a


def _merged(a: Attribute, b: Attribute) -> Attribute:
    if b in (a, OBJECT):
        return a
    if a == OBJECT:
        return b
    if isinstance(a, TupleStructInfo) and isinstance(b, TupleStructInfo):
        if len(a.fields) == len(b.fields):
            return tuple_type(map(_merged, a.fields, b.fields))
    elif isinstance(a, TensorStructInfo) and isinstance(b, TensorStructInfo):
        info = TensorInfo(_merged_extent(a.info, b.info), _either(a.info.dtype, b.info.dtype))
        return placed(info, _either(a.vdevice, b.vdevice))
    elif isinstance(a, ShapeStructInfo) and isinstance(b, ShapeStructInfo):
        return placed(ShapeInfo(_merged_extent(a.info, b.info)), None)
    raise _Clash


def _either(a: Any, b: Any) -> Any:
    if a is not None and b is not None and a != b:
        raise _Clash
    return b if a is None else a


def _merged_extent(a: TensorInfo | ShapeInfo, b: TensorInfo | ShapeInfo) -> Extent:
    rank: int | None = _either(a.rank, b.rank)
    if a.dims is not None and b.dims is not None and any(map(differ, a.dims, b.dims)):
        raise _Clash
    return next((dims for dims in (a.dims, b.dims) if dims is not None), rank)


def dims_in(type: Attribute) -> Dims:
    if isinstance(type, TupleStructInfo):
        return tuple(dim for field in type.fields for dim in dims_in(field))
    return type.info.dims or () if isinstance(type, (TensorStructInfo, ShapeStructInfo)) else ()


def symbols_of(*types: Attribute) -> set[str]:
    return symbols_in(*(dim for type in types for dim in dims_in(type)))


def _as_extent(shape: ExtentLike) -> Extent:
    return shape if shape is None or isinstance(shape, int) else tuple(map(as_dim, shape))


def _parse_extent(parser: AttrParser) -> Extent:
    if parser.parse_optional_punctuation("*"):
        return None
    if parser.parse_optional_keyword("rank"):
        start, rank = parser.pos, parser.parse_integer(allow_boolean=False)
        if not 0 <= rank <= MAX_RANK:
            parser.raise_error(f"a rank must lie in [0, {MAX_RANK}]", start)
        return rank
    dims = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE, lambda: parse_dim(parser)
    )
    if dims is None:
        parser.raise_error("expected a shape, such as '[n, 3]', 'rank 2' or '*'")
    return tuple(dims)


def _parse_dtype(parser: AttrParser) -> str:
    start, element = parser.pos, parser.parse_type()
    if element not in DTYPES:
        parser.raise_error(f"relax has no dtype {element}", start)
    return DTYPES[element]


def _parse_optional_vdevice(parser: AttrParser) -> str | None:
    start, text = parser.pos, parser.parse_optional_str_literal()
    try:
        return None if text is None else as_vdevice(text)
    except ValueError as fault:
        parser.raise_error(str(fault), start)


ANY = Constraint[Attribute]("a relax value", lambda type: isinstance(type, StructInfo))
TENSOR = Constraint[Attribute]("a tensor", lambda type: isinstance(type, TensorStructInfo))
SHAPE = Constraint[Attribute]("a shape", lambda type: isinstance(type, ShapeStructInfo))
TENSOR_OR_PRIM = Constraint[Attribute](
    "a tensor or a prim value", lambda type: isinstance(type, _ArrayStructInfo)
)
TUPLE = Constraint[Attribute]("a tuple", lambda type: isinstance(type, TupleStructInfo))
TENSORS = Constraint[Attribute](
    "a tuple of tensors", lambda type: TUPLE.accepts(type) and all(map(TENSOR.accepts, type.fields))
)
