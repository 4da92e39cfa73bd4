"""Keeping what a model's metadata says true, whatever has changed the model.

The exporter drops or reports what is stale. It learns of a change from the digests that the
importer has recorded, and from the pass manager, which sees the model before and after.
"""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import Diagnostic, op_position
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.flatbuffer import description, keys, memory_plan, runtime_version
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.metadata import (
    TENSOR_TABLES,
    digests,
    first_subgraph,
    named_metadata,
    remarks_on_metadata,
    set_remarks_on_metadata,
)
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.runtime_version import (
    Release,
    decode_release,
    encode_release,
    format_release,
    needed_releases,
    releases_of,
)
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table

_PLAN, _DESCRIPTION = memory_plan.METADATA_NAME, description.METADATA_NAME
_RUNTIME = runtime_version.METADATA_NAME
_TENSORS_CHANGED = "tensors or their lifetimes have changed"


@contextmanager
def tracking_changes(module: ModuleOp) -> Iterator[None]:
    """Around a rewrite: note for the exporter what it changes, and raise the runtime version."""
    named, old_digests = named_metadata(module), digests(module)
    function = first_subgraph(module) if _DESCRIPTION in named else None
    ports = description.described_ports(named[_DESCRIPTION], function) if function else {}
    with located(module):
        operators = needed_releases(module) if _RUNTIME in named else {}

    yield

    # A pass that has written an entry anew answers for it.
    kept = {name for name, data in named_metadata(module).items() if named.get(name) == data}
    changed = kept & {name for name, _ in old_digests.items() - digests(module).items()}
    _add_remarks(module, keys.METADATA_DIGESTS, {n: old_digests[n] for n in sorted(changed)})
    if ports and _DESCRIPTION in kept and (function := first_subgraph(module)):
        why = "; ".join(description.changes(ports, function))
        _add_remarks(module, keys.STALE_METADATA, {_DESCRIPTION: why} if why else {})
    if _RUNTIME in kept and (stated := decode_release(named[_RUNTIME])):
        with located(module):
            _raise_runtime_version(module, stated, operators)


def _raise_runtime_version(module: ModuleOp, stated: Release, known: Container[object]) -> None:
    """Operators that the model had before do not count, even if it states too early a release."""
    needed = needed_releases(module)
    if any(release > stated for operator, release in needed.items() if operator not in known):
        raised = {_RUNTIME: keys.TEXT.encode(encode_release(max(needed.values())))}
        keys.METADATA.put(module.attributes, keys.METADATA.get(module.attributes) | raised)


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
        self._recorded = remarks_on_metadata(module, keys.METADATA_DIGESTS)
        self._changed = {
            name
            for name, digest in digests(module).items()
            if self._recorded.get(name, digest) != digest
        }

        if _PLAN in self._recorded and _PLAN not in self.kept:
            self._refuse_for_npu("the plan is gone")
        if _PLAN in self._changed:
            self._refuse_for_npu(_TENSORS_CHANGED)
        for name in sorted(self._changed - {_PLAN}):
            numbered = "tensors" if name in TENSOR_TABLES else "operators"
            self._drop(name, f"it refers to {numbered} by number, and they have changed")
        if _DESCRIPTION in self.kept:
            self._check_description(self.kept[_DESCRIPTION])

    def drop_tensor_tables(self) -> None:
        for name in (name for name in TENSOR_TABLES if name in self.kept):
            self._drop(name, "it refers to other tensors than the model now has")

    def drop_plan_unless_true(self, schema: Schema, model: Table) -> bool:
        """Hold the memory plan against the exported model, and tell whether it has been dropped."""
        is_changed = _PLAN in self._changed
        if _PLAN not in self.kept or (_PLAN in self._recorded and not is_changed):
            return False
        plan, count = self.kept[_PLAN], sum(len(graph.tensors) for graph in model.subgraphs)
        # Lifetimes are worked out within one subgraph only.
        if count != len(memory_plan.decode_offsets(plan)) or (is_changed and model.subgraphs[1:]):
            why: str | None = _TENSORS_CHANGED
        else:  # Whoever wrote the plan may have known that an operator works in place.
            why = memory_plan.overwritten_tensor(schema, model, plan, in_place=not is_changed)
        if why:
            self._drop(_PLAN, why)
        return why is not None

    def _refuse_for_npu(self, why: str) -> None:
        if any(map(memory_plan.relies_on_plan, self._module.walk())):
            raise Refusal(
                f"its NPU ops rely on the memory plan '{_PLAN}', but {why}; "
                "edit the model before Vela compiles it"
            )

    def _drop(self, name: str, why: str) -> None:
        if name == _PLAN:
            self._refuse_for_npu(why)
        del self.kept[name]
        self._warn(name, f"{why}, so it has been removed")

    def _warn(self, name: str, why: str) -> None:
        message = f"the metadata '{name}' is now stale: {why}"
        self.warnings.append(Diagnostic(message, op_position(self._module), "warning"))

    def _check_description(self, data: Bytes) -> None:
        """Warn of a stale description. It stays, since it also holds labels and a licence."""
        recorded = remarks_on_metadata(self._module, keys.STALE_METADATA).get(_DESCRIPTION)
        if why := recorded or "; ".join(description.miscounts(data, entry_function(self._module))):
            self._warn(_DESCRIPTION, why)

    def check_runtime_version(self, opcodes: Iterable[Opcode]) -> None:
        """Warn of an operator that an edit has brought in, and that no pass knew of."""
        if _RUNTIME not in self.kept:
            return
        needed = releases_of((code.name, code.version) for code in opcodes)
        stated = decode_release(self.kept[_RUNTIME])
        as_read = decode_release(keys.NEEDED_RUNTIME.get(self._module.attributes, b"")) or ()
        if needed and stated and max(stated, as_read) < max(needed.values()):
            name, version = newest = max(needed, key=needed.__getitem__)
            message = (
                f"the metadata '{_RUNTIME}' says {format_release(stated)}, but version {version} "
                f"of {name} needs {format_release(needed[newest])}"
            )
            self.warnings.append(Diagnostic(message, op_position(self._module), "warning"))
