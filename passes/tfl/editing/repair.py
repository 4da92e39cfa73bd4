"""Removing what a file says about itself, where that keeps it from running or from being edited."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.bookkeeping import set_tensor_metadata, tensor_metadata
from edgeir.dialects.core.diagnostics import did_you_mean, error
from edgeir.dialects.core.shapes import is_tensor, shape_of
from edgeir.dialects.tfl.flatbuffer import keys, memory_plan
from edgeir.dialects.tfl.flatbuffer.metadata import remarks_on_metadata, set_remarks_on_metadata
from edgeir.dialects.tfl.flatbuffer.refusal import located
from edgeir.dialects.tfl.flatbuffer.schema import decode_text
from edgeir.dialects.tfl.flatbuffer.tensor_quantization import is_axis_of
from edgeir.passes import Pass, PassContext


@dataclass(frozen=True)
class RemoveMetadata(Pass):
    """Removes entries of a model's metadata by name."""

    name = "tfl-remove-metadata"
    anchor = ModuleOp.name

    names: tuple[str, ...] = ()
    """The names of the entries, such as `TFLITE_METADATA`."""
    trailing_bytes: bool = False
    """Whether to remove the bytes of unknown meaning that follow the model."""

    def __post_init__(self) -> None:
        if not (self.names or self.trailing_bytes):
            raise ValueError(f"'{self.name}' needs one of the options names and trailing-bytes")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        with located(op):
            named = keys.METADATA.get(op.attributes, {})
            records = keys.EXTRA_METADATA.get(op.attributes, ())
            extra = [(decode_text(keys.NAME.require(record)), record) for record in records]
        known = [*named, *(name for name, _ in extra)]
        for name in self.names:
            if name not in known:
                raise error(f"the model has no metadata '{name}'{did_you_mean(name, known)}", op)
        if memory_plan.METADATA_NAME in self.names:
            for user in filter(memory_plan.relies_on_plan, op.walk()):
                raise error(f"this NPU op relies on '{memory_plan.METADATA_NAME}'", user)

        keys.METADATA.set(op.attributes, {n: v for n, v in named.items() if n not in self.names})
        keys.EXTRA_METADATA.set(op.attributes, [r for n, r in extra if n not in self.names])
        for key in (keys.METADATA_DIGESTS, keys.STALE_METADATA):
            remarks = remarks_on_metadata(op, key).items()
            set_remarks_on_metadata(op, key, {n: v for n, v in remarks if n not in self.names})
        if self.trailing_bytes:
            keys.TRAILING_BYTES.set(op.attributes, None)
            keys.TRAILING_OFFSET.set(op.attributes, None)


class RepairQuantizedDimensions(Pass):
    """Stores the axis 0 for each tensor that a file quantises along an axis that it lacks.

    Old converters gave a bias the axis of its filter, and LiteRT refuses such a model.
    """

    name = "tfl-repair-quantized-dimensions"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        arguments = (argument for block in op.walk_blocks() for argument in block.args)
        for value in (*arguments, *(result for inner in op.walk() for result in inner.results)):
            metadata = dict(tensor_metadata(value)) if is_tensor(value.type) else {}
            with located(value.owner.parent_op() or op):
                axis = keys.QUANTIZED_DIMENSION.get(metadata, 0)
            if not is_axis_of(axis, len(shape_of(value) or ())):
                del metadata[keys.QUANTIZED_DIMENSION.name]
                set_tensor_metadata(value, metadata)
                shared.count("repaired tensors")
