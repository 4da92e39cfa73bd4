"""A warning comes when `TFLITE_METADATA` has gone stale, and only then."""

import flatbuffers
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.passes import run_pipeline
from support.editing import edit
from support.editing_models import TWO_SIGNATURES
from support.ir import function, parse, to_text, to_tflite


def description(inputs=2, outputs=2):
    """A `ModelMetadata` with one subgraph, and an empty entry for each of these tensors."""
    builder = flatbuffers.Builder()

    def table(vectors):
        offsets = {}
        for slot, items in vectors.items():
            builder.StartVector(4, len(items), 4)
            for item in items:
                builder.PrependUOffsetTRelative(item)
            offsets[slot] = builder.EndVector()
        builder.StartObject(4)
        for slot, offset in offsets.items():
            builder.PrependUOffsetTRelativeSlot(slot, offset, 0)
        return builder.EndObject()

    builder.Finish(table({3: [table({2: [table({})] * inputs, 3: [table({})] * outputs})]}))
    return bytes(builder.Output())


def with_metadata(module, name, data):
    keys.METADATA.put(module.attributes, {name: keys.TEXT.encode(data)})
    return module


def warnings_of(pipeline, name="TFLITE_METADATA", data=None, module=None):
    module = with_metadata(module or parse(TWO_SIGNATURES), name, data or description())
    return edit(module, pipeline, verify=False)[1]


@pytest.mark.parametrize(
    ("pipeline", "why"),
    [
        ("tfl-reorder{inputs=b}", "input #0 is another tensor; input #1 is another tensor"),
        ("tfl-extract{extra-outputs=difference}", "the number of outputs has gone from 2 to 3"),
        ("tfl-extract{outputs=p,difference}", "output #1 is another tensor"),
        ("tfl-extract{signature=decode}", "the number of inputs has gone from 2 to 1"),
        ("tfl-set-io-type{input=int8 input-scale=1}", "input #0 has another element type"),
    ],
)
def test_a_stale_description(pipeline, why):
    (warning,) = warnings_of(pipeline)
    assert warning.startswith(f"the metadata 'TFLITE_METADATA' is now stale: {why}")


@pytest.mark.parametrize(
    "pipeline",
    [
        "tfl-rename{inputs=a:0,image outputs=p,scores keys=encode,e}",
        "tfl-reorder{inputs=a,b keys=decode}",
        "tfl-extract{signature=encode}",
        "tfl-set-io-type{input=float32}",
        "tfl-set-io-type{input=int8 input-scale=1 signature=decode}",
        "tfl-pack-float16{min-elements=1}",
    ],
)
def test_a_description_that_still_holds(pipeline):
    assert warnings_of(pipeline) == []


def test_only_what_is_described_can_go_stale():
    assert warnings_of("tfl-reorder{outputs=q}", data=description(outputs=0)) == []
    assert warnings_of("tfl-reorder{outputs=q}", data=b"\xff" * 9) != []
    assert warnings_of("tfl-reorder{outputs=q}", name="CONVERSION_METADATA") == []


def test_inputs_without_names_are_told_apart():
    module = function(tfl.sub, *[tensor_type(f32, [2])] * 2)
    assert warnings_of("tfl-reorder{inputs=#1}", module=module) != []


@pytest.mark.parametrize(("shape", "is_stale"), [("4x8", False), ("1x9", True)])
def test_a_description_has_no_batch_size(shape, is_stale):
    module = function(tfl.rank, tensor_type(f32, [1, 8]))
    pipeline = f"tfl-set-input-shape{{shapes={shape}}}"
    assert bool(warnings_of(pipeline, data=description(1, 1), module=module)) == is_stale


def test_the_warning_survives_a_stay_in_text():
    module = with_metadata(parse(TWO_SIGNATURES), "TFLITE_METADATA", description())
    run_pipeline(module, "tfl-reorder{inputs=b}")
    with collect_diagnostics() as said:
        to_tflite(parse(to_text(module)))
    assert "input #0 is another tensor" in str(*said)


def test_a_description_of_other_inputs_than_the_text_has():
    (warning,) = warnings_of("", data=description(inputs=3))
    assert warning.endswith("it describes 3 inputs, and the model has 2")
