"""Telling the user when an edit leaves a model's metadata describing what is no longer there."""

import struct
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from flatbuffers.table import Table
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, BlockArgument, Operation, SSAValue

from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer import control_edges, keys
from edgeir.dialects.tfl.flatbuffer.container import UOFFSET
from edgeir.dialects.tfl.flatbuffer.refusal import located
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import NUMBERED_METADATA, is_source
from edgeir.dialects.tfl.interface import SIDES, Side

_DESCRIPTION = "TFLITE_METADATA"
"""Describes the inputs and the outputs of subgraph 0, by position."""
_BY_OPERATOR = (control_edges.METADATA_NAME, "ONE_op_table", "ONE_execution_plan_table")
"""These refer to operators by number."""

# Offsets into vtables, by the metadata's schema.
_SUBGRAPH_METADATA = 10
_TENSOR_METADATA = {"inputs": 8, "outputs": 10}


@dataclass(frozen=True)
class _Port:
    name: str
    type: Attribute
    identity: Hashable
    """What stays the same when it moves to another position."""


@contextmanager
def watching_metadata(module: ModuleOp) -> Iterator[None]:
    """Around an edit: warn of each entry that it makes stale.

    A stale memory plan is also removed, since a runtime that trusted it would overwrite tensors.
    """
    with located(module):
        entries = keys.METADATA.get(module.attributes, {})
        description = keys.Key(_DESCRIPTION, keys.TEXT).get(entries)
    sides = () if description is None else _described_sides(description)
    ports = {side: _ports(module, side) for side in sides}
    by_operator = [name for name in _BY_OPERATOR if name in entries]
    operators = _operators(module) if by_operator else None
    lifetimes = _lifetimes(module) if NUMBERED_METADATA in entries else None

    yield

    def warn_stale(name: str, why: str) -> None:
        message = f"the metadata '{name}' is now stale: {why}"
        warn(message, module)

    if changes := [c for side in sides for c in _changes(side, ports[side], _ports(module, side))]:
        warn_stale(_DESCRIPTION, "; ".join(changes))
    if operators is not None and operators != _operators(module):
        for name in by_operator:
            warn_stale(name, "it refers to operators by number, and they have changed")
    if lifetimes is not None and lifetimes != _lifetimes(module):
        warn_stale(NUMBERED_METADATA, "it plans memory for other tensors, so it has been removed")
        kept = {name: data for name, data in entries.items() if name != NUMBERED_METADATA}
        keys.METADATA.put(module.attributes, kept)


def _described_sides(description: bytes) -> Sequence[Side]:
    """The sides of which it says anything. Some only give an author and a licence."""
    try:
        model = Table(description, UOFFSET.unpack_from(description)[0])
        if not (subgraphs := model.Offset(_SUBGRAPH_METADATA)) or not model.VectorLen(subgraphs):
            return ()
        first = Table(description, model.Indirect(model.Vector(subgraphs)))
        fields = {side: first.Offset(_TENSOR_METADATA[side]) for side in SIDES}
        return [side for side, field in fields.items() if field and first.VectorLen(field)]
    except (struct.error, TypeError):  # what cannot be read may say anything
        return SIDES


def _ports(module: ModuleOp, side: Side) -> list[_Port]:
    function = entry_function(module)
    names, values = interface.edge_names(function, side), interface.edge_values(function, side)
    return [_Port(n, v.type, _identity(v, side)) for n, v in zip(names, values, strict=True)]


def _identity(value: SSAValue, side: Side) -> Hashable:
    """An argument cannot move, so a new one takes over its uses."""
    uses = frozenset((use.operation, use.index) for use in value.uses)
    return uses if side == "inputs" and uses else value


def _changes(side: Side, before: Sequence[_Port], after: Sequence[_Port]) -> Iterator[str]:
    """A new name or batch size is no change: the description has its own names, and no batch."""
    if len(before) != len(after):
        yield f"the number of {side} has gone from {len(before)} to {len(after)}"
        return
    known = {port.identity for port in before}
    for position, (old, new) in enumerate(zip(before, after, strict=True)):
        subject = f"{side.removesuffix('s')} #{position}"
        if new.identity != old.identity and (new.name != old.name or new.identity in known):
            yield f"{subject} is another tensor"
        elif element_of(old.type) != element_of(new.type):
            yield f"{subject} has another element type"
        elif _sample_shape(old.type) != _sample_shape(new.type):
            yield f"{subject} has another shape"


def _sample_shape(type: Attribute) -> Sequence[int | None]:
    return (shape_of(type) or ())[1:]


def _operators(module: ModuleOp) -> list[object]:
    return [op for op in module.walk() if not is_source(op)]


def _lifetimes(module: ModuleOp) -> list[object]:
    """All that decides which tensors there are, how large, and when each is in use."""
    return [(op, _tensors_at(op)) for op in module.walk()]


def _tensors_at(op: Operation) -> object:
    """The order of the inputs, and of the outputs, has no bearing on it."""
    if isinstance(op, FuncOp):
        return Counter(op.function_type.inputs)
    operands = [v.type if isinstance(v, BlockArgument) else v for v in op.operands]
    return Counter(operands) if isinstance(op, ReturnOp) else (operands, op.result_types)
