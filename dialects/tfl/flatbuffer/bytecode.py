"""The NPU byte code of a model that LiteRT compiled ahead of time.

It follows the flatbuffer, and is found by its offset from the start of the file. The offset is in
the options of each `DISPATCH_OP` or, in older files, in an entry of the metadata.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from flatbuffers import flexbuffers

from edgeir.dialects.tfl.flatbuffer.composite_attributes import load_flexbuffer
from edgeir.dialects.tfl.flatbuffer.container import ALIGNMENT, Bytes, Package, Segment
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Table

_DISPATCH_OP = b"DISPATCH_OP"
_OFFSET, _SIZE = "bytecode_offset", "bytecode_size"
_OPTIONS_GROWTH = 8
"""Options are rewritten with numbers of 64 bits, as LiteRT has them, and may have had 8."""
_MAX_ALIGNMENT = 1 << 16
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
            raise Refusal(f"the NPU byte code at the offsets {first} to {end} is missing")
        if spans and first < spans[-1][1]:
            first, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((first, end))
    return [Segment(first, file[first - start : end - start]) for first, end in spans]


def recover_bytecode(package: Package) -> None:
    """Find the code in text of format version 1, where it is the end of the trailing bytes."""
    if found := references(package.model):
        start = max(reference.end for reference in found) - len(package.trailing)
        package.bytecode = read_bytecode(package.model, package.trailing, start)
        if any(package.trailing[: package.bytecode[0].offset - start]):
            raise Refusal(
                "the text does not say where its NPU byte code lies; import the model again"
            )
        package.trailing = b""


def used_bytecode(found: list[Reference], stored: list[Segment]) -> list[Segment]:
    """The segments that are still referred to, in the order of the file."""
    used: dict[int, Segment] = {}
    for reference in found:
        holders = (s for s in stored if s.offset <= reference.offset and reference.end <= s.end)
        if (holder := next(holders, None)) is None:
            span = f"{reference.offset} to {reference.end}"
            raise Refusal(f"the NPU byte code at the offsets {span} is missing")
        used[holder.offset] = holder
    return [used[offset] for offset in sorted(used)]


def move(code: list[Segment], found: list[Reference], end: int) -> list[Segment]:
    """Shift all the code to after `end`, and keep whatever alignment each piece has."""
    end += _OPTIONS_GROWTH * sum(
        len(r.table.customOptions) for r in found if isinstance(r, _InOptions)
    )
    alignment = min(max(ALIGNMENT, *(each.offset & -each.offset for each in found)), _MAX_ALIGNMENT)
    distance = end - code[0].offset
    distance += -distance % alignment
    for reference in found:
        reference.point_to(reference.offset + distance)
    return [Segment(segment.offset + distance, segment.data) for segment in code]
