"""Metadata that numbers tensors or operators is true when it is written, whatever changed."""

import re

import numpy as np
import pytest
from xdsl.rewriter import Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.passes import ConversionTarget, apply_conversion, apply_patterns, pattern, run_pipeline
from support import litert
from support.info import figures
from support.ir import from_tflite, parse, to_text, to_tflite
from support.models import Model, operator_names, options, quantization, unpack
from support.round_trip import assert_kept, negation

PLAN = b"OfflineMemoryAllocation"


def metadata(file):
    model = unpack(file)
    return {entry.name: bytes(model.buffers[entry.buffer].data) for entry in model.metadata or ()}


def exported(module, pipeline=""):
    with collect_diagnostics() as said:
        run_pipeline(module, pipeline)
        return to_tflite(module), [warning.message for warning in said]


def without_digests(text):
    """As format version 1 has it."""
    return re.sub(r"edgeir.metadata_digests = \{.*?\}, ", "", text)


def chain(*offsets):
    """cos(x), then its tanh, and the sum of both. The plan may let the tanh take the place of x."""
    graph = Model().graph()
    cosine = graph.op("COS", [graph.input()])
    total = graph.op("ADD", [graph.op("TANH", [cosine]), cosine], table=options("AddOptions"))
    graph.model.metadata(PLAN, np.int32([1, 0, 4, *offsets]))
    return graph.returns(total).pack()


def reading_the_input(text):
    changed = text.replace("tfl.add %1, %0", "tfl.add %1, %arg0")
    assert changed != text
    return changed


@pytest.mark.parametrize("spell", [str, without_digests])
def test_a_plan_goes_when_edited_text_reads_what_it_overwrites(spell):
    text = spell(assert_kept(chain(0, 16, 0, 32))[0])
    assert exported(parse(text))[1] == []
    file, (warning,) = exported(parse(reading_the_input(text)))
    assert PLAN not in metadata(file)
    assert warning.endswith("tensor 2 would overwrite tensor 0, so it has been removed")


def test_a_plan_stays_while_it_holds():
    file = chain(0, 16, 48, 32)
    new, warnings = exported(parse(reading_the_input(to_text(from_tflite(file)))))
    assert (metadata(new), warnings) == (metadata(file), [])


def test_a_plan_goes_when_python_changes_the_module():
    module = from_tflite(chain(0, 16, 0, 32))
    (add,) = (op for op in module.walk() if isinstance(op, tfl.AddOp))
    add.operands[1] = add.parent.args[0]
    assert PLAN not in metadata(exported(module)[0])


@pytest.mark.parametrize("pipeline", ["tfl-set-input-shape{shapes=8}", "tfl-extract{outputs=t1}"])
def test_a_plan_goes_when_tensors_grow_or_go(pipeline):
    file, (warning,) = exported(from_tflite(chain(0, 16, 0, 32)), pipeline)
    assert PLAN not in metadata(file)
    assert "'OfflineMemoryAllocation' is now stale" in warning


@pytest.mark.parametrize("spell", [str, without_digests])
def test_a_plan_goes_when_edited_text_lacks_the_last_tensor(spell):
    text = re.sub(r".*tfl.add.*\n", "", spell(to_text(from_tflite(chain(0, 16, 32, 48)))))
    assert PLAN not in metadata(exported(parse(text.replace("return %2", "return %1")))[0])


def test_a_plan_goes_when_a_tensor_that_shares_its_place_becomes_a_variable():
    text = to_text(from_tflite(chain(0, 16, 0, 32)))
    text = text.replace("number = 2", "is_variable = true, number = 2")
    assert PLAN not in metadata(exported(parse(text))[0])


def test_a_plan_goes_when_another_subgraph_comes_first():
    model = Model()
    for name, length in ("short", 1), ("long", 2):
        graph = model.graph(name)
        x = graph.input()
        for _ in range(length):
            x = graph.op("COS", [x])
        graph.returns(x)
    model.metadata(PLAN, np.int32([1, 0, 5, 0, 16, 0, 16, 32]))
    text = assert_kept(model)[0]
    assert PLAN in metadata(exported(parse(text.replace("@long", "@other")))[0])
    assert PLAN not in metadata(exported(parse(text.replace("@long", "@main")))[0])


def test_a_plan_goes_when_the_branches_trade_places():
    model = Model()
    main = model.graph()
    branches = options("IfOptions", thenSubgraphIndex=1, elseSubgraphIndex=2)
    main.returns(main.op("IF", [main.input([1], "BOOL"), main.input()], table=branches))
    for name in ("NEG", "COS"):
        graph = model.graph(name)
        graph.returns(graph.op(name, [graph.input()]))
    model.metadata(PLAN, np.int32([1, 0, 7, *range(0, 112, 16)]))
    text = assert_kept(model)[0]
    other = {"NEG": "COS", "COS": "NEG"}
    swapped = re.sub(r"(?<!private )@(NEG|COS)", lambda name: f"@{other[name[1]]}", text)
    assert PLAN not in metadata(exported(parse(swapped))[0])


def test_a_map_of_tensors_keeps_their_numbers_or_goes():
    graph = Model().graph()
    y, x = graph.tensor(), graph.input()
    graph.op("TANH", [graph.op("NEG", [graph.op("NEG", [x])])], [y])
    graph.model.metadata(b"ONE_map_tensors_indexes", np.int32([1, 0, 5]))
    text, copy = assert_kept(graph.returns(y))
    assert unpack(copy).subgraphs[0].outputs.tolist() == [0]
    file, (warning,) = exported(parse(text), "tfl-optimize")
    assert metadata(file) == {}
    assert "it refers to tensors by number" in warning


def test_an_execution_plan_goes_when_tensors_grow():
    model = negation().model
    for name in (b"ONE_op_table", b"ONE_execution_plan_table"):
        model.metadata(name, b"\1\0\0\0")
    file, _ = exported(from_tflite(model.pack()), "tfl-set-input-shape{shapes=8}")
    assert list(metadata(file)) == [b"ONE_op_table"]


def test_a_copy_keeps_a_plan_that_overlaps():
    assert_kept(chain(0, 0, 0, 0))


def test_a_plan_may_work_in_place_in_format_version_1():
    file = chain(0, 0, 16, 16)
    assert metadata(exported(parse(without_digests(to_text(from_tflite(file)))))[0]) == metadata(
        file
    )


def vela_model():
    """The NPU op's input and output lie inside its scratch, and the fast scratch is the same."""
    graph = Model().graph()
    scale = {"type": "INT8", "quantization": quantization(scale=[0.25], zeroPoint=[0])}
    x, y = graph.input([32], **scale), graph.tensor([32], **scale)
    commands = [graph.constant([n] * 4, "uint8") for n in range(2)]
    scratches = [graph.tensor([2000], "UINT8") for _ in range(2)]
    graph.op("CUSTOM", [*commands, *scratches, x], [y], code={"customCode": "ethos-u"})
    graph.model.metadata(PLAN, np.int32([0, 1, 6, 64, 64, -1, -1, 0, 0]))
    return graph.returns(y).pack()


@pytest.mark.parametrize("spell", [str, without_digests])
def test_the_plan_of_an_npu_op_is_never_dropped(spell):
    text = spell(assert_kept(vela_model())[0])
    for pipeline in ("tfl-optimize", "tfl-rename{inputs=t0,sound}"):
        file, warnings = exported(parse(text), pipeline)
        assert (metadata(file), warnings) == (metadata(vela_model()), [])
    with pytest.raises(DiagnosticError, match="edit the model before Vela compiles it"):
        exported(parse(text), "tfl-set-io-type{output=float32}")
    with pytest.raises(DiagnosticError, match="this NPU op relies on"):
        exported(parse(text), "tfl-remove-metadata{names=OfflineMemoryAllocation}")


def test_the_plan_of_an_npu_op_cannot_be_cut_from_the_text():
    text = re.sub(r'tfl.metadata = \{.*?"\}, ', "", to_text(from_tflite(vela_model())))
    with pytest.raises(DiagnosticError, match="but the plan is gone"):
        to_tflite(parse(text))


def test_the_scratch_of_an_npu_counts_once():
    assert '"arena_bytes": 2000' in repr(figures(vela_model())).replace("'", '"')


TABLES = {b"ONE_op_table": b"\3\0\0\0", b"model_control_dependencies": bytes([1, 1, 2, 2, 4, 0, 2])}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("spell", [str, without_digests])
def test_a_table_of_operators_goes_when_they_change(name, spell):
    graph = Model().graph()
    x = graph.op("NEG", [graph.op("NEG", [graph.input()])])
    graph.model.metadata(name, TABLES[name])
    text = spell(assert_kept(graph.returns(graph.op("TANH", [x])))[0])
    file, warnings = exported(parse(text), "tfl-rename{inputs=t0,x}")
    assert (metadata(file), warnings) == ({name: TABLES[name]}, [])

    module = parse(text)
    run_pipeline(module, "tfl-optimize")
    file, (warning,) = exported(parse(to_text(module)))
    assert (operator_names(file), metadata(file)) == (["TANH"], {})
    assert "it refers to operators by number" in warning


def stating(release):
    """(x - y) * (x - y), whose operators are as old as TFLite 1.6."""
    graph = Model().graph()
    difference = graph.op("SUB", [graph.input(), graph.input()], table=options("SubOptions"))
    square = graph.op("MUL", [difference, difference], table=options("MulOptions"))
    graph.model.metadata(b"min_runtime_version", release)
    return from_tflite(graph.returns(square).pack())


@pytest.mark.parametrize(
    ("stated", "written"),
    [
        # By LiteRT's converter, runtimes have SQUARED_DIFFERENCE from 1.13.1 on.
        (b"1.6.0".ljust(16, b"\0"), b"1.13.1".ljust(16, b"\0")),
        (b"2.10.0", b"2.10.0"),
        (bytes(16), bytes(16)),
    ],
)
def test_the_runtime_version_is_raised_and_never_lowered(stated, written):
    file, warnings = exported(stating(stated), "tfl-fuse-squared-difference")
    assert operator_names(file) == ["SQUARED_DIFFERENCE"]
    assert (metadata(file), warnings) == ({b"min_runtime_version": written}, [])


@pattern
def square(op: tfl.MulOp):
    return tfl.square(op.operands[0])


@pytest.mark.parametrize(
    "drive",
    [
        lambda module: apply_patterns(module, [square]),
        lambda module: apply_patterns(module.ops.first, [square]),
        lambda module: apply_conversion(module, ConversionTarget(illegal=[tfl.MulOp]), [square]),
    ],
)
def test_a_driver_outside_any_pipeline_raises_the_runtime_version(drive):
    drive(module := stating(b"1.6.0"))
    assert metadata(to_tflite(module))[b"min_runtime_version"].rstrip(b"\0") == b"1.12.0"


def test_a_runtime_version_that_was_too_early_stays():
    assert metadata(exported(stating(b"1.5.0"), "cse")[0]) == {b"min_runtime_version": b"1.5.0"}


def test_a_runtime_version_that_was_too_early_is_reported_only_after_an_edit():
    model = negation().model
    model.metadata(b"min_runtime_version", b"1.5.0")
    text = to_text(from_tflite(model.pack()))
    assert exported(parse(text))[1] == []
    (warning,) = exported(parse(text.replace("tfl.neg", "tfl.cos")))[1]
    assert warning.endswith("says 1.5.0, but version 1 of COS needs 1.14.0")


def test_an_edit_in_python_that_needs_a_later_runtime():
    module = stating(b"1.6.0")
    (product,) = (op for op in module.walk() if isinstance(op, tfl.MulOp))
    new = tfl.SquareOp.create(operands=product.operands[:1], result_types=product.result_types)
    Rewriter.replace_op(product, new)
    (warning,) = exported(module)[1]
    assert warning.endswith("says 1.6.0, but version 1 of SQUARE needs 1.12.0")


def test_edited_text_that_needs_a_later_runtime():
    model = negation().model
    model.metadata(b"min_runtime_version", b"1.9.0")
    text = to_text(from_tflite(model.pack()))
    assert exported(parse(text))[1] == []
    (warning,) = exported(parse(text.replace("tfl.neg", "tfl.cos")))[1]
    assert warning.endswith("says 1.9.0, but version 1 of COS needs 1.14.0")


def test_metadata_is_removed_by_name():
    model = negation().model
    for name in (b"twice", b"kept", b"twice", b"once"):
        model.metadata(name, b"data")
    file, _ = exported(from_tflite(model.pack()), "tfl-remove-metadata{names=twice,once}")
    assert [entry.name for entry in unpack(file).metadata] == [b"kept"]
    with pytest.raises(DiagnosticError, match=r"no metadata 'kep'; did you mean 'kept'\?"):
        exported(from_tflite(file), "tfl-remove-metadata{names=kep}")


def test_an_axis_that_the_tensor_lacks_is_reported_and_mended():
    graph = Model().graph()
    scales = quantization(scale=[0.5, 0.25], zeroPoint=[0, 0], quantizedDimension=3)
    values = graph.op("DEQUANTIZE", [graph.constant([2, 8], "int8", quantization=scales)])
    file = graph.returns(values).pack()
    with pytest.raises(ValueError, match="quantized_dimension must be in range"):
        litert.run(file)
    with collect_diagnostics() as said:
        module = from_tflite(file)
    assert "LiteRT refuses this model: a tensor of rank 1 is quantised along axis 3" in str(*said)
    mended, _ = exported(module, "tfl-repair-quantized-dimensions")
    assert litert.run(mended)[0].tolist() == [1, 2]


@pytest.mark.parametrize("pipeline", ["tfl-infer-shapes", "tfl-set-input-shape{shapes=3x2}"])
def test_a_stale_shape_is_mended(pipeline):
    graph = Model().graph()
    file = graph.returns(graph.op("NEG", [graph.input([3, 2])], [graph.tensor([1, 2])])).pack()
    with collect_diagnostics():
        mended, _ = exported(from_tflite(file), pipeline)
    assert [tensor.shape.tolist() for tensor in unpack(mended).subgraphs[0].tensors] == [[3, 2]] * 2


def test_shorter_names_leave_a_table_of_operators_true():
    graph = Model().graph()
    negated = graph.op("NEG", [graph.input()], [graph.tensor(name="a long name")])
    graph.model.metadata(b"ONE_op_table", np.int32([0]))
    original = graph.returns(graph.op("ABS", [negated])).pack()
    file, warnings = exported(from_tflite(original), "tfl-shorten-names")
    assert b"a long name" in original
    assert b"a long name" not in file
    assert (list(metadata(file)), warnings) == ([b"ONE_op_table"], [])
