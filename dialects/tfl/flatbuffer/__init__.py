"""`.tflite` and `.circle` files, in and out, with nothing lost.

docs/reference/tflite.md maps each part of a file to the IR. See docs/reference/circle.md too.
"""

from mmap import mmap
from typing import BinaryIO, Literal

from ai_edge_litert import __version__ as litert_version
from ai_edge_litert import schema_py_generated
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import report, warn
from edgeir.dialects.core.misspellings import report_dropped_attributes
from edgeir.dialects.core.verify import verify
from edgeir.dialects.tfl.flatbuffer.exporter import package_of
from edgeir.dialects.tfl.flatbuffer.importer import import_package
from edgeir.dialects.tfl.flatbuffer.reader import read_package
from edgeir.dialects.tfl.flatbuffer.refusal import located
from edgeir.dialects.tfl.flatbuffer.schema import Schema
from edgeir.dialects.tfl.flatbuffer.stale_metadata import MetadataAudit
from edgeir.dialects.tfl.flatbuffer.writer import lay_out
from edgeir.dialects.tfl.targets import find_hazards

__all__ = ["export_model", "import_model"]

_TFLITE = Schema(vars(schema_py_generated), f"ai-edge-litert {litert_version}")


def _circle() -> Schema:
    from edgeir.dialects.tfl.flatbuffer.circle import CIRCLE  # loads its 200 modules

    return CIRCLE


def import_model(data: bytes | mmap | memoryview, name: str) -> ModuleOp:
    """The module that a file holds, not yet verified. Its constants are views of `data`."""
    return _import(data, name)[0]


def import_verified(data: bytes | mmap | memoryview, name: str) -> ModuleOp:
    """`import_model` and `verify`, which it spares where the importer has done as much."""
    module, is_verified = _import(data, name)
    if not is_verified:
        verify(module)
    return module


def _import(data: bytes | mmap | memoryview, name: str) -> tuple[ModuleOp, bool]:
    schema = _circle() if data[4:8] == b"CIR0" else _TFLITE
    with located(name):
        return import_package(schema, read_package(schema, data, name), name)


def export_model(
    module: ModuleOp, stream: BinaryIO, format: Literal["tflite", "circle"] = "tflite"
) -> None:
    """Write a verified module. Any `DiagnosticError` comes before the first byte."""
    schema = _circle() if format == "circle" else _TFLITE
    report_dropped_attributes(module)
    with located(module):
        audit = MetadataAudit(module)
        pieces = lay_out(schema, package_of(schema, module, audit))
    for warning in audit.warnings:
        report(warning)
    for hazard in find_hazards(module) if format == "tflite" else ():
        warn(f"{hazard.message}; {hazard.remedy}", hazard.op)
    for piece in pieces:
        stream.write(piece)
