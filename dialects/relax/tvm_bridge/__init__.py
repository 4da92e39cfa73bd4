"""Conversion to and from TVM's `IRModule`. TVM is optional and slow, so it loads on first use."""

from importlib.util import find_spec
from typing import Any

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import error


def from_tvm(irmodule: Any) -> ModuleOp:
    """The Relax functions of a `tvm.IRModule`, with struct info inferred anew."""
    _require_tvm()
    from edgeir.dialects.relax.tvm_bridge.importer import import_module

    return import_module(irmodule)


def to_tvm(module: ModuleOp) -> Any:
    """A `tvm.IRModule` with the module's functions, which hold only `relax` ops and calls."""
    _require_tvm()
    from edgeir.dialects.relax.tvm_bridge.exporter import export_module

    return export_module(module)


def _require_tvm() -> None:
    if find_spec("tvm") is None:
        raise error("TVM is not installed; pip install 'edgeir[tvm]' brings it")
