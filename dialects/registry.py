"""The dialects that a context can load, each imported when a program first uses it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.ir import Attribute, Dialect, Operation, TypeAttribute
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.diagnostics import error

if TYPE_CHECKING:
    from xdsl.universe import Universe


def _lazy(path: str) -> Callable[[], Dialect]:
    def load() -> Dialect:
        dialect: Dialect = resolve_name(f"edgeir.dialects.{path}")
        return dialect

    return load


DIALECTS: dict[str, Callable[[], Dialect]] = {
    "circle": _lazy("tfl.companions.circle:Circle"),
    "edgeir": _lazy("core.quant:EdgeIR"),
    "ethosu": _lazy("ethosu:EthosU"),
    "loco": _lazy("loco:Loco"),
    "quant": _lazy("core.quant:Quant"),
    "quantfork": _lazy("tfl.companions:QuantFork"),
    "relax": _lazy("relax:Relax"),
    "stablehlo": _lazy("tfl.companions:StableHLO"),
    "tf": _lazy("tfl.companions:TF"),
    "tf_type": _lazy("tfl.companions:TFType"),
    "tfl": _lazy("tfl:TFL"),
    "tosa": _lazy("tosa:TOSA"),
}


_added: dict[str, Callable[[], Dialect]] = {}


def register_dialect(dialect: Dialect) -> Dialect:
    """Make a dialect available to the contexts that are made from now on."""
    if dialect.name in DIALECTS or dialect.name in get_all_dialects():
        raise ValueError(f"there already is a dialect named '{dialect.name}'")
    for op in dialect.operations:
        if issubclass(op, IRDLOperation) and op.get_irdl_definition() is None:
            raise ValueError(f"{op.__name__} is not defined; does it lack @irdl_op_definition?")
        if op.dialect_name() != dialect.name:
            raise ValueError(f"the name '{op.name}' must start with '{dialect.name}.'")
    _added[dialect.name] = lambda: dialect
    return dialect


@cache
def installed_plugins() -> list[Universe]:
    """What other packages publish through xDSL's entry point. Looking for them is slow."""
    from importlib.metadata import entry_points

    plugins: list[Universe] = []
    for entry in sorted(entry_points(group="xdsl.universe"), key=lambda entry: entry.name):
        try:
            if entry.name not in ("xdsl", "edgeir"):
                plugins.append(entry.load())
        except Exception as fault:
            raise error(f"cannot load the installed plugin '{entry.name}': {fault!r}") from fault
    return plugins


class _Context(Context):
    """Looks for installed plugins only when a program names a dialect that nothing else has."""

    def _find_dialect_of(self, name: str) -> None:
        dialect, dot, _ = name.partition(".")
        if dot and dialect not in self.registered_dialect_names:
            for plugin in installed_plugins():
                if dialect in plugin.all_dialects:
                    self.register_dialect(dialect, plugin.all_dialects[dialect])
                    return

    def get_optional_op(
        self, name: str, *, dialect_stack: Sequence[str] = ()
    ) -> type[Operation] | None:
        self._find_dialect_of(name)
        return super().get_optional_op(name, dialect_stack=dialect_stack)

    def get_optional_type(self, name: str) -> type[TypeAttribute] | None:
        self._find_dialect_of(name)
        return super().get_optional_type(name)

    def get_optional_attr(self, name: str) -> type[Attribute] | None:
        self._find_dialect_of(name)
        return super().get_optional_attr(name)


def new_context(*, allow_unregistered: bool = False) -> Context:
    """A context that knows our dialects, xDSL's and those of plugins."""
    context = _Context(allow_unregistered)
    for name, load in (get_all_dialects() | DIALECTS | _added).items():
        context.register_dialect(name, load)
    return context
