"""Our dialects and passes, as stock xdsl-opt finds them through the `xdsl.universe` entry point."""

from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Dialect
from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes
from xdsl.universe import Universe

from edgeir.dialects.registry import DIALECTS
from edgeir.passes import NamedPipeline, run_pipeline
from edgeir.passes.manager.registry import BUILT_IN, Loader


def _apply_pipeline(self: NamedPipeline, ctx: Context, op: ModuleOp) -> None:
    run_pipeline(op, self.passes(), context=ctx)


def _published(name: str, load: Loader) -> type[ModulePass]:
    entry = load()
    members: dict[str, Any] = {"name": name, "__doc__": entry.__doc__}
    if issubclass(entry, NamedPipeline):
        return type(entry.__name__, (entry, ModulePass), members | {"apply": _apply_pipeline})
    return type(entry.__name__, (entry,), members)


def _passes() -> dict[str, Callable[[], type[ModulePass]]]:
    """A name that xDSL has too would stop xdsl-opt at start-up, so it takes a prefix."""
    taken = get_all_passes()
    loaders = {f"edgeir-{name}" if name in taken else name: BUILT_IN[name] for name in BUILT_IN}
    return {name: partial(_published, name, load) for name, load in loaders.items()}


def _dialects() -> dict[str, Callable[[], Dialect]]:
    """A dialect that xDSL has too stays xDSL's, for the same reason."""
    return {name: load for name, load in DIALECTS.items() if name not in get_all_dialects()}


UNIVERSE = Universe(all_dialects=_dialects(), all_passes=_passes())
