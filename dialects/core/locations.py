"""Op locations, which hold two things: the names of the op's results, and where it was read.

A reader wraps the location that the input states (`loc("name")`, or none) in a fused location
whose metadata is the op's real position. So errors always point into the input, and the stated
location prints back as it was written.
"""

from collections.abc import Iterator, Sequence
from typing import cast

from xdsl.dialects.builtin import (
    UNKNOWN_LOC,
    ArrayAttr,
    CallSiteLoc,
    FileLineColLoc,
    FusedLoc,
    LocationAttr,
    NameLoc,
    NoneAttr,
    StringAttr,
)
from xdsl.ir import Attribute, BlockArgument, BuiltinAttribute, Data, Operation, OpResult, SSAValue
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from edgeir.dialects.core.source import Position
from edgeir.dialects.core.xdsl_compat import unchecked

_NOTHING = NoneAttr()
_NO_PARTS = ArrayAttr[LocationAttr](())


class Origin(Data[Position], BuiltinAttribute):
    """The position that an op was read from. It prints as a string, and is never parsed."""

    name = "edgeir.origin"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Position:
        return parser.parse_str_literal()

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string_literal(str(self.data))

    print_builtin = print_parameter


def read_at(position: Position, stated: LocationAttr | None = None) -> FusedLoc:
    """The location of an op that was read at `position`."""
    parts = _NO_PARTS if stated is None else unchecked(ArrayAttr, data=(stated,))
    return unchecked(FusedLoc, locations=parts, metadata=unchecked(Origin, data=position))


def name_location(name: str) -> NameLoc:
    return unchecked(NameLoc, desc=unchecked(StringAttr, data=name), location=_NOTHING)


def parts_of(location: FusedLoc) -> tuple[LocationAttr, ...]:
    return cast("ArrayAttr[LocationAttr]", location.locations).data


def origin_of(location: Attribute) -> Position | None:
    if isinstance(location, FusedLoc) and isinstance(location.metadata, Origin):
        return location.metadata.data
    return None


def _nested(location: Attribute) -> Iterator[Attribute]:
    """A location and those inside it. A name stands for all that it wraps."""
    yield location
    if isinstance(location, FusedLoc):
        for part in parts_of(location):
            yield from _nested(part)
    elif isinstance(location, CallSiteLoc):
        yield from _nested(location.callee)


def position_of(location: LocationAttr) -> Position | None:
    """The best position to report an error at."""
    for part in _nested(location):
        if (origin := origin_of(part)) is not None:
            return origin
        if isinstance(part, FileLineColLoc):
            return f"{part.filename.data}:{part.line.data}:{part.column.data}"
    return None


def _all_names(location: Attribute) -> list[str]:
    """`isinstance` is slow to say no for an attribute, and this runs for every op."""
    if type(location) is NameLoc:
        return [location.desc.data]
    if type(location) is FusedLoc:
        return [name for part in parts_of(location) for name in _all_names(part)]
    return _all_names(location.callee) if type(location) is CallSiteLoc else []


def names_in(location: LocationAttr, count: int) -> list[str]:
    """One name for each of `count` tensors; "" stands for none."""
    names = _all_names(location)
    if len(names) == count:
        return names
    # As in Google's exporter, a fused op is named after all its parts.
    joined = ";".join(filter(None, names))
    return [f"{joined}:{index}" if joined and index else joined for index in range(count)]


def location_naming(names: Sequence[str]) -> LocationAttr | None:
    """The inverse of `names_in`."""
    if not any(names):
        return None
    parts = list(map(name_location, names))
    return parts[0] if len(parts) == 1 else FusedLoc(ArrayAttr(parts), _NOTHING)


def result_names(op: Operation) -> list[str]:
    return names_in(op.location, len(op.results))


def tensor_name(value: SSAValue) -> str:
    """The name in a value's location, or ""."""
    if isinstance(value, OpResult):
        return result_names(value.op)[value.index]
    return names_in(value.location, 1)[0] if isinstance(value, BlockArgument) else ""


def renamed(location: LocationAttr, names: Sequence[str]) -> LocationAttr:
    """A location at the same position that gives these names."""
    stated = location_naming(names)
    if (position := position_of(location)) is not None:
        return read_at(position, stated)
    return UNKNOWN_LOC if stated is None else stated
