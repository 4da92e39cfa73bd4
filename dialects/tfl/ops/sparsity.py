"""How a sparse constant is laid out: for each dimension, dense or in compressed rows."""

from dataclasses import dataclass

from xdsl.ir import Data
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException
from xdsl.utils.str_enum import StrEnum

from edgeir.dialects.core.shapes import Shape


class DimensionType(StrEnum):
    DENSE = "DENSE"
    SPARSE_CSR = "SPARSE_CSR"


@dataclass(frozen=True)
class DimensionMetadata:
    format: DimensionType
    dense_size: int = 0
    segments: tuple[int, ...] = ()
    indices: tuple[int, ...] = ()

    def __str__(self) -> str:
        return (
            f"<format = {self.format}, dense_size = {self.dense_size}, "
            f"segments = {list(self.segments)}, indices = {list(self.indices)}>"
        )


@dataclass(frozen=True)
class Sparsity:
    traversal_order: tuple[int, ...]
    """The order of storage: the tensor's axes, numbered first, and then those of a block."""
    block_map: tuple[int, ...]
    """For each axis of a block, the tensor's axis that it divides."""
    dim_metadata: tuple[DimensionMetadata, ...]
    """The storage of each axis, in the order of traversal."""

    def verify_for(self, shape: Shape) -> None:
        count = len(self.dim_metadata)
        if sorted(self.traversal_order) != list(range(count)):
            raise VerifyException(
                f"needs 'traversal_order' to list each of its {count} stored dimensions once, "
                f"but it is {list(self.traversal_order)}"
            )
        rank = count - len(self.block_map)
        if shape is not None and len(shape) != rank:
            raise VerifyException(
                f"stores a tensor of rank {rank}, but its result has rank {len(shape)}"
            )
        if not all(0 <= axis < rank for axis in self.block_map):
            raise VerifyException(f"has 'block_map' {list(self.block_map)}, outside [0, {rank})")


def parse_key(parser: AttrParser, key: str, *, first: bool = False) -> None:
    """The `, key =` before a field of one of Google's attributes."""
    if not first:
        parser.parse_punctuation(",")
    parser.parse_keyword(key)
    parser.parse_punctuation("=")


def _parse_integer(parser: AttrParser) -> int:
    start = parser.pos
    value = parser.parse_integer(allow_boolean=False)
    if not -(2**31) <= value < 2**31:
        parser.raise_error("integer does not fit in 32 bits", start)
    return value


def _parse_list(parser: AttrParser, key: str, *, first: bool = False) -> tuple[int, ...]:
    parse_key(parser, key, first=first)
    square = parser.Delimiter.SQUARE
    return tuple(parser.parse_comma_separated_list(square, lambda: _parse_integer(parser)))


def _parse_dimension(parser: AttrParser) -> DimensionMetadata:
    parser.parse_optional_characters("#tfl.dimension_metadata")  # its name, which may be left out
    with parser.in_angle_brackets():
        parse_key(parser, "format", first=True)
        format = parser.parse_str_enum(DimensionType)
        parse_key(parser, "dense_size")
        size = _parse_integer(parser)
        return DimensionMetadata(
            format, size, _parse_list(parser, "segments"), _parse_list(parser, "indices")
        )


@irdl_attr_definition
class SparsityParameterAttr(Data[Sparsity]):
    """`#tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <...>>`"""

    name = "tfl.sparsity_parameter"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Sparsity:
        with parser.in_angle_brackets():
            order = _parse_list(parser, "traversal_order", first=True)
            block_map = _parse_list(parser, "block_map")
            parse_key(parser, "dim_metadata")
            dimensions = [_parse_dimension(parser)] if order else []
            while parser.parse_optional_punctuation(","):
                dimensions.append(_parse_dimension(parser))
        return Sparsity(order, block_map, tuple(dimensions))

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(
            f"<traversal_order = {list(self.data.traversal_order)}, "
            f"block_map = {list(self.data.block_map)}, "
            f"dim_metadata = {', '.join(map(str, self.data.dim_metadata))}>"
        )
