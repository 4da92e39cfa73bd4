"""Keeping what a model's metadata says true, whatever has changed the model.

The exporter drops or reports what is stale. It learns of a change from the digests that the
importer has noted, and from the pass manager, which sees the model before and after.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.diagnostics import Diagnostic, op_position
from edgeir.dialects.core.source import TextPosition
from edgeir.dialects.core.symbols import entry_function, public_functions
from edgeir.dialects.tfl.flatbuffer import description, keys, memory_plan, runtime_version
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.metadata import (
    digests,
    named_metadata,
    numbers_operators,
    remarks_on_metadata,
    set_remarks_on_metadata,
)
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.runtime_version import (
    decode_release,
    encode_release,
    format_release,
    needed_releases,
)
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table

_PLAN, _DESCRIPTION = memory_plan.METADATA_NAME, description.METADATA_NAME
_RUNTIME = runtime_version.METADATA_NAME


@contextmanager
def tracking_changes(module: ModuleOp) -> Iterator[None]:
    """Record for the exporter what a pipeline changes, and raise the runtime version."""
    named, old_digests = named_metadata(module), digests(module)
    function = _described_function(module) if _DESCRIPTION in named else None
    ports = description.described_ports(named[_DESCRIPTION], function) if function else {}
    with located(module):
        operators = needed_releases(module) if _RUNTIME in named else {}

    yield

    kept = {name for name, data in named_metadata(module).items() if named.get(name) == data}
    changed = {
        name: old_digests[name]
        for name, _ in digests(module).items() - old_digests.items()
        if name in kept
    }
    _add_remarks(module, keys.METADATA_DIGESTS, changed)
    if ports and _DESCRIPTION in kept and (function := _described_function(module)):
        why = "; ".join(description.changes(ports, function))
        _add_remarks(module, keys.STALE_METADATA, {_DESCRIPTION: why} if why else {})
    if _RUNTIME in kept and (stated := decode_release(named[_RUNTIME])):
        with located(module):
            needed = needed_releases(module)
        if any(release > stated for key, release in needed.items() if key not in operators):
            raised = {_RUNTIME: keys.TEXT.encode(encode_release(max(needed.values())))}
            keys.METADATA.put(module.attributes, keys.METADATA.get(module.attributes) | raised)


def _described_function(module: ModuleOp) -> FuncOp | None:
    return entry_function(module) if public_functions(module) else None


def _add_remarks(module: ModuleOp, key: keys.Key, remarks: dict[str, str]) -> None:
    """An earlier remark stays, since it goes back to when the metadata was true."""
    if remarks:
        set_remarks_on_metadata(module, key, remarks | remarks_on_metadata(module, key))


class MetadataAudit:
    """Decides which named entries an export keeps."""

    def __init__(self, module: ModuleOp) -> None:
        entries = keys.METADATA.get(module.attributes, {})
        self.kept: dict[str, Bytes] = {n: keys.Key(n, keys.TEXT).get(entries) for n in entries}
        self.warnings: list[Diagnostic] = []
        self._module = module
        self._noted = remarks_on_metadata(module, keys.METADATA_DIGESTS)
        self._changed = {
            name
            for name, digest in digests(module).items()
            if self._noted.get(name, digest) != digest
        }
        self._npu_ops = _PLAN in self.kept | self._noted and any(
            map(memory_plan.relies_on_plan, module.walk())
        )

        for name, data in list(self.kept.items()):
            if name in self._changed and numbers_operators(name, data):
                self._drop(name, "it refers to operators by number, and they have changed")
        if self._npu_ops and (_PLAN in self._changed or _PLAN not in self.kept):
            self.drop_plan(
                "the plan is gone"
                if _PLAN not in self.kept
                else "tensors or their lifetimes have changed"
            )
        if _DESCRIPTION in self.kept:
            self._check_description(self.kept[_DESCRIPTION])
        # Only in text can an operator have come in that neither the file nor a pass knew of.
        if _RUNTIME in self.kept and isinstance(op_position(module), TextPosition):
            self._check_runtime_version(self.kept[_RUNTIME])

    def plan_fault(self, schema: Schema, model: Table) -> str | None:
        """Why the memory plan does not hold for a model whose tensors have kept their numbers."""
        if _PLAN not in self.kept or (_PLAN in self._noted and _PLAN not in self._changed):
            return None
        plan, is_changed = self.kept[_PLAN], _PLAN in self._changed
        count = sum(len(graph.tensors) for graph in model.subgraphs)
        if is_changed and (
            len(model.subgraphs) > 1 or count != len(memory_plan.decode_offsets(plan))
        ):
            return "tensors or their lifetimes have changed"
        # Whoever wrote the plan may have known that an operator works in place.
        return memory_plan.overwritten_tensor(schema, model, plan, in_place=not is_changed)

    def drop_plan(self, why: str) -> None:
        if self._npu_ops:
            raise Refusal(
                f"its NPU ops rely on the memory plan '{_PLAN}', but {why}; "
                "edit the model before Vela compiles it"
            )
        self._drop(_PLAN, why)

    def _drop(self, name: str, why: str) -> None:
        del self.kept[name]
        self._warn(name, f"{why}, so it has been removed")

    def _warn(self, name: str, why: str) -> None:
        message = f"the metadata '{name}' is now stale: {why}"
        self.warnings.append(Diagnostic(message, op_position(self._module), "warning"))

    def _check_description(self, data: Bytes) -> None:
        """Warn of a stale description. It stays, since it also holds labels and a licence."""
        noted = remarks_on_metadata(self._module, keys.STALE_METADATA).get(_DESCRIPTION)
        if why := noted or "; ".join(description.miscounts(data, entry_function(self._module))):
            self._warn(_DESCRIPTION, why)

    def _check_runtime_version(self, data: Bytes) -> None:
        needed = needed_releases(self._module)
        if needed and (stated := decode_release(data)) and stated < max(needed.values()):
            name, version = newest = max(needed, key=needed.__getitem__)
            message = (
                f"the metadata '{_RUNTIME}' says {format_release(stated)}, but version {version} "
                f"of {name} needs {format_release(needed[newest])}"
            )
            self.warnings.append(Diagnostic(message, op_position(self._module), "warning"))
