"""`TFLITE_METADATA`, which describes the inputs and outputs of subgraph 0 by their positions."""

import struct
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from flatbuffers.table import Table
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer.container import UOFFSET, Bytes
from edgeir.dialects.tfl.interface import SIDES, Side

METADATA_NAME = "TFLITE_METADATA"

# Offsets into vtables, by the metadata's schema.
_SUBGRAPH_METADATA = 10
_TENSOR_METADATA = {"inputs": 8, "outputs": 10}


class Port(NamedTuple):
    """An input or an output."""

    name: str
    type: Attribute
    identity: Hashable
    """What stays the same when it moves to another position."""


Ports = Mapping[Side, Sequence[Port]]


def described_counts(description: Bytes) -> dict[Side, int | None]:
    """How many tensors it describes on each side. Some only give an author and a licence."""
    try:
        model = Table(description, UOFFSET.unpack_from(description)[0])
        if not (subgraphs := model.Offset(_SUBGRAPH_METADATA)) or not model.VectorLen(subgraphs):
            return {}
        first = Table(description, model.Indirect(model.Vector(subgraphs)))
        fields = {side: first.Offset(_TENSOR_METADATA[side]) for side in SIDES}
        return {
            side: n for side, field in fields.items() if field and (n := first.VectorLen(field))
        }
    except (struct.error, TypeError):  # what cannot be read may say anything
        return dict.fromkeys(SIDES)


def described_ports(description: Bytes, function: FuncOp) -> Ports:
    return {side: _ports(function, side) for side in described_counts(description)}


def miscounts(description: Bytes, function: FuncOp) -> Iterator[str]:
    for side, count in described_counts(description).items():
        if count not in (None, actual := len(interface.io_values(function, side))):
            yield f"it describes {count} {side}, and the model has {actual}"


def changes(before: Ports, function: FuncOp) -> Iterator[str]:
    """A new name or batch size is no change: the description has its own names, and no batch."""
    for side, ports in before.items():
        yield from _changes(side, ports, _ports(function, side))


def _ports(function: FuncOp, side: Side) -> list[Port]:
    names, values = interface.io_names(function, side), interface.io_values(function, side)
    return [Port(n, v.type, _identity(v, side)) for n, v in zip(names, values, strict=True)]


def _identity(value: SSAValue, side: Side) -> Hashable:
    """An argument cannot move, so a new one takes over its uses."""
    uses = frozenset((use.operation, use.index) for use in value.uses)
    return uses if side == "inputs" and uses else value


def _changes(side: Side, before: Sequence[Port], after: Sequence[Port]) -> Iterator[str]:
    if len(before) != len(after):
        yield f"the number of {side} has gone from {len(before)} to {len(after)}"
        return
    known = {port.identity for port in before}
    for position, (old, new) in enumerate(zip(before, after, strict=True)):
        subject = f"{side.removesuffix('s')} #{position}"
        # A rewrite may give two named outputs one value, which does not move either.
        has_moved = not new.name and new.identity in known
        if new.identity != old.identity and (new.name != old.name or has_moved):
            yield f"{subject} is another tensor"
        elif element_of(old.type) != element_of(new.type):
            yield f"{subject} has another element type"
        elif _sample_shape(old.type) != _sample_shape(new.type):
            yield f"{subject} has another shape"


def _sample_shape(type: Attribute) -> Sequence[int | None]:
    return (shape_of(type) or ())[1:]
