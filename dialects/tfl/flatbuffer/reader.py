"""Reading a file's bytes into a `Package`: the model, and what lies around it."""

import struct
from mmap import mmap

import numpy as np

from edgeir.dialects.core.diagnostics import error, warn
from edgeir.dialects.tfl.flatbuffer.bytecode import displacement, read_bytecode
from edgeir.dialects.tfl.flatbuffer.container import (
    ALIGNMENT,
    Bytes,
    Package,
    Segment,
)
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema
from edgeir.dialects.tfl.flatbuffer.unpacker import DAMAGED, Unpacker

# What `struct` and NumPy raise for an offset that leads nowhere.
_BAD_OFFSET = (struct.error, TypeError, ValueError, IndexError, OverflowError)


def read_package(schema: Schema, file: bytes | mmap | memoryview, name: str) -> Package:
    data = _hashable_view(file)
    if data[4:8] != schema.identifier:
        raise Refusal(
            f"not a {schema.title} model: it lacks the identifier '{schema.identifier.decode()}'"
        )
    found = Unpacker(schema, data)
    try:
        package = Package(found.unpack(), found.by_offset)
    except Refusal as refusal:
        raise error(
            str(refusal), f"{name}: {', '.join(found.path)}" if found.path else name
        ) from None
    except _BAD_OFFSET:
        raise Refusal(f"{DAMAGED}: an offset points outside it") from None
    distance = displacement(package.model, data, max([found.end, *(s.end for s in found.bulk)]))
    if distance:
        warn(
            f"the NPU byte code lies {distance} bytes before its offset, so LiteRT refuses this "
            "model; a copy of it has the code in the right place",
            name,
        )
    package.bytecode = read_bytecode(package.model, data, distance)
    code = (Segment(segment.offset - distance, segment.data) for segment in package.bytecode)
    known = [each for each in (*found.bulk, *code) if each.end > found.end]
    last = max([found.end, *(segment.end for segment in known)])
    before_archive: Bytes = data[last:]
    if len(before_archive) >= ALIGNMENT:  # which is more than padding, and less than any zip
        from edgeir.dialects.tfl.flatbuffer.packed_zip import split_archive

        before_archive, package.archive = split_archive(data, last)
    if gaps := _unexplained(data[: last + len(before_archive)], found.end, known):
        package.trailing_offset = gaps[0].offset
        package.trailing = data[gaps[0].offset : gaps[-1].end]
    return package


def _unexplained(data: memoryview, start: int, known: list[Segment]) -> list[Segment]:
    """The stretches from `start` on that lie between the known ones, and are not all zero."""
    gaps = []
    for first, end in [*sorted((s.offset, s.end) for s in known), (len(data), len(data))]:
        if (gap := np.frombuffer(data[start:first], np.uint8)).any():
            used = start + int(gap.astype(bool).argmax())
            start = max(start, used - used % ALIGNMENT)  # what comes before is padding
            gaps.append(Segment(start, data[start:first]))
        start = max(start, end)
    return gaps


def _hashable_view(file: bytes | mmap | memoryview) -> memoryview:
    """Attributes must be hashable, which a view is only if what it views is."""
    view = memoryview(file)
    if not isinstance(view.obj, (bytes, mmap)):
        return memoryview(view.tobytes())
    return view.cast("B").toreadonly()
