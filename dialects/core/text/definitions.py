"""Reading MLIR text that defines patterns or dialects, and is no program to work on."""

from pathlib import Path

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text.quick_parser import parse_source
from edgeir.dialects.core.verify import verify


def read_definitions(context: Context, path: str) -> ModuleOp:
    try:
        text = Path(path).read_bytes().decode("utf-8-sig", "surrogateescape")
    except OSError as failure:
        raise error(f"cannot read the file: {failure.strerror}", path) from None
    module = parse_source(context, Source(path, text))
    verify(module)
    return module
