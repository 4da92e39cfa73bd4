"""The NPU byte code of a model that LiteRT compiled ahead of time.

It follows the flatbuffer, and is found by its offset from the start of the file. The offset is in
the options of each `DISPATCH_OP` or, in older files, in an entry of the metadata.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from edgeir.dialects.tfl.flatbuffer.composite_attributes import load_flexbuffer
from edgeir.dialects.tfl.flatbuffer.container import ALIGNMENT, Bytes, Package, Segment
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Table

_DISPATCH_OP = b"DISPATCH_OP"
_OFFSET, _SIZE = "bytecode_offset", "bytecode_size"
_OPTIONS_GROWTH = 8
"""Options are rewritten with numbers of 64 bits, as LiteRT has them, and may have had 8."""
MAX_ALIGNMENT = 1 << 16
# An offset and a size, as decimal numbers in fields of a fixed width.
_PADDED_AFTER = re.compile(rb"<npu_byte_code>([\d\0]{11})([\d\0]{11})\0*")
_PADDED_BEFORE = re.compile(rb"<npu_byte_code>\[([\d*]{10}),([\d*]{10})\]\0*")


@dataclass
class Reference(ABC):
    """A place in the flatbuffer that says where byte code lies."""

    offset: int
    size: int
    table: Table

    @property
    def end(self) -> int:
        return self.offset + self.size

    @abstractmethod
    def point_to(self, offset: int) -> None:
        """Write another offset into the table."""


class _InOptions(Reference):
    def point_to(self, offset: int) -> None:
        from flatbuffers import flexbuffers  # few models need it

        entries = load_flexbuffer(self.table.customOptions) | {_OFFSET: offset}
        builder = flexbuffers.Builder(force_min_bit_width=flexbuffers.BitWidth.W64)
        with builder.Map():
            for key, value in entries.items():
                (builder.UInt if key in (_OFFSET, _SIZE) else builder.Add)(key, value)
        self.table.customOptions = bytes(builder.Finish())


class _InMetadata(Reference):
    def point_to(self, offset: int) -> None:
        data, digits = bytes(self.table.data), b"%d" % offset
        if found := _PADDED_AFTER.fullmatch(data):
            field = digits.ljust(len(found[1]), b"\0")
        elif found := _PADDED_BEFORE.fullmatch(data):
            field = digits.rjust(len(found[1]), b"*")
        assert found is not None
        if len(field) > len(found[1]):
            raise Refusal(f"its metadata has no room for the offset {offset} of the NPU byte code")
        self.table.data = data[: found.start(1)] + field + data[found.end(1) :]


def references(model: Table) -> list[Reference]:
    """The references that have been filled in. LiteRT first writes zeros, or ones."""
    found = (*_in_options(model), *_in_metadata(model))
    return [reference for reference in found if reference.size > 0 and reference.offset > 1]


def _in_options(model: Table) -> Iterator[Reference]:
    codes = {
        n for n, code in enumerate(model.operatorCodes or ()) if code.customCode == _DISPATCH_OP
    }
    for graph in model.subgraphs if codes and model.subgraphs else ():
        for operator in graph.operators or ():
            if operator.opcodeIndex in codes:
                entries = load_flexbuffer(operator.customOptions or b"")
                offset, size = entries.get(_OFFSET), entries.get(_SIZE)
                if isinstance(offset, int) and isinstance(size, int):
                    yield _InOptions(offset, size, operator)


def _in_metadata(model: Table) -> Iterator[Reference]:
    buffers = model.buffers or ()
    for index in dict.fromkeys(entry.buffer for entry in model.metadata or ()):
        data = index < len(buffers) and buffers[index].data
        if data and (found := _PADDED_AFTER.fullmatch(data) or _PADDED_BEFORE.fullmatch(data)):
            offset, size = (int(re.sub(rb"\D", b"", field) or 0) for field in found.groups())
            yield _InMetadata(offset, size, buffers[index])


def read_bytecode(model: Table, file: Bytes, start: int = 0) -> list[Segment]:
    """The code in the part of a file that begins at `start`. Ranges that overlap are joined."""
    spans: list[tuple[int, int]] = []
    for first, end in sorted((each.offset, each.end) for each in references(model)):
        if first < start or end > start + len(file):
            raise _missing(first, end)
        if spans and first < spans[-1][1]:
            first, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((first, end))
    return [Segment(first, file[first - start : end - start]) for first, end in spans]


def displacement(model: Table, file: Bytes, model_end: int) -> int:
    """How far the code lies before its offsets, in a copy that shrank and left them as they were.

    The code then ends the file. A file that was cut off has only padding before the first offset.
    """
    if not (found := references(model)):
        return 0
    first, distance = min(each.offset for each in found), _end(found) - len(file)
    if not 0 < distance <= first - model_end or any(file[model_end : first - distance]):
        return 0
    return distance if any(file[first - distance : first]) else 0


def recover_bytecode(package: Package) -> None:
    """Find the code in text of format version 1, where it is the end of the trailing bytes."""
    if found := references(package.model):
        start = _end(found) - len(package.trailing)
        package.bytecode = read_bytecode(package.model, package.trailing, start)
        if any(package.trailing[: package.bytecode[0].offset - start]):
            raise Refusal(
                "the text does not say where its NPU byte code lies; import the model again"
            )
        package.trailing = b""


def _end(found: list[Reference]) -> int:
    return max(reference.end for reference in found)


class Piece(NamedTuple):
    """A segment of code, and the references into it."""

    segment: Segment
    references: list[Reference]


def used_pieces(package: Package) -> list[Piece]:
    """The code that is still referred to, in the order of the file."""
    pieces = [Piece(s, []) for s in sorted(package.bytecode, key=lambda s: s.offset)]
    for reference in references(package.model):
        for segment, users in reversed(pieces):
            if segment.offset <= reference.offset and reference.end <= segment.end:
                users.append(reference)
                break
        else:
            raise _missing(reference.offset, reference.end)
    return [piece for piece in pieces if piece.references]


def move(pieces: list[Piece], end: int) -> list[Segment]:
    """Put the pieces one behind the other after `end`, and keep whatever alignment each has."""
    found = [reference for piece in pieces for reference in piece.references]
    end += _OPTIONS_GROWTH * sum(
        len(r.table.customOptions) for r in found if isinstance(r, _InOptions)
    )
    alignment = min(max(ALIGNMENT, *(r.offset & -r.offset for r in found)), MAX_ALIGNMENT)
    moved = []
    for segment, users in pieces:
        offset = end + (segment.offset - end) % alignment
        for reference in users:
            reference.point_to(reference.offset - segment.offset + offset)
        moved.append(Segment(offset, segment.data))
        end = moved[-1].end
    return moved


def _missing(start: int, end: int) -> Refusal:
    return Refusal(f"the NPU byte code at the offsets {start} to {end} is missing")
