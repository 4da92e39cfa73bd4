"""`.circle` files, built and read back with each version's own generated code."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import flatbuffers
import numpy as np
import pytest

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.tfl.flatbuffer import import_model
from edgeir.tools import opt, reduce
from edgeir.tools.files import load
from support import litert, onert
from support.compare import assert_same, evaluate, random_array
from support.ir import from_tflite, parse, to_circle, to_text, to_tflite, verified
from support.models import Model, content, options, quantization
from support.round_trip import negation

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"
VERSIONS = range(4, 11)
needs_onert = pytest.mark.skipif(not onert.IS_INSTALLED, reason="onert is not installed")


def generated(name, version=10):
    return getattr(import_module(f"circle_schema.v0_{version}.circle"), name)


def member(enum, name, version=10):
    return getattr(getattr(generated(enum, version), enum), name)


def table(kind, version=10, /, **fields):
    created = getattr(generated(kind, version), f"{kind}T")()
    assert fields.keys() <= vars(created).keys()
    vars(created).update(fields)
    return created


def one_operator(name, shapes, own=None, version=10, type="FLOAT32"):
    """A model whose operator takes tensors of all shapes but the last, and gives the last."""
    code, last = member("BuiltinOperator", name, version), len(shapes) - 1
    tensors = [
        table("Tensor", version, shape=list(shape), type=member("TensorType", type, version))
        for shape in shapes
    ]
    io = {"inputs": list(range(last)), "outputs": [last]}
    operator = table("Operator", version, **io)
    if own is not None:
        operator.builtinOptions = own
        operator.builtinOptionsType = member("BuiltinOptions", own.__class__.__name__[:-1], version)
    opcode = table("OperatorCode", version, builtinCode=code, deprecatedBuiltinCode=min(code, 127))
    graph = table("SubGraph", version, tensors=tensors, operators=[operator], **io)
    buffers = [table("Buffer", version)]
    return table("Model", version, operatorCodes=[opcode], subgraphs=[graph], buffers=buffers)


def pack(model):
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"CIR0")
    return bytes(builder.Output())


def unpack(file):
    assert file[4:8] == b"CIR0"
    return generated("Model").ModelT.InitFromPackedBuf(file, 0)


def read(model):
    return verified(import_model(model if isinstance(model, bytes) else pack(model), "m.circle"))


def rewritten(model):
    """A model after a trip through text, which must give what a direct one does."""
    module = read(model)
    file = to_circle(parse(to_text(module)))
    assert file == to_circle(module)
    return unpack(file)


def first_options(model):
    return vars(model.subgraphs[0].operators[0].builtinOptions)


X = (1, 2, 3, 4)
OWN_OPERATORS = {
    "INSTANCE_NORM": (
        [X, [4], [1], X],
        table("InstanceNormOptions", epsilon=0.25, fusedActivationFunction=3),
    ),
    "BCQ_FULLY_CONNECTED": (
        [X] * 6,
        table("BCQFullyConnectedOptions", weightsHiddenSize=7, fusedActivationFunction=1),
    ),
    "BCQ_GATHER": ([X] * 5, table("BCQGatherOptions", inputHiddenSize=7, axis=1)),
    "GRU": (
        [X] * 7,
        table("GRUOptions", fusedActivationFunction=4, returnSequences=True, timeMajor=True),
    ),
    "RMS_NORM": ([X, [4], X], table("RmsNormOptions", epsilon=0.25)),
    "ROPE": ([X] * 4, table("RoPEOptions", mode=1)),
    "RUN_MODEL": ([X] * 2, table("RunModelOptions", location=b"b.circle", signature=b"serve")),
    "ATTENTION": ([X] * 12, None),
}


def test_the_cases_cover_all_own_operators_and_options():
    codes = vars(generated("BuiltinOperator").BuiltinOperator)
    assert {name for name in codes if name.isupper() and codes[name] < 0} == set(OWN_OPERATORS)
    for _, own in OWN_OPERATORS.values():
        assert own is None or all(vars(own).values())


@pytest.mark.parametrize("at_defaults", [False, True])
@pytest.mark.parametrize("name", OWN_OPERATORS)
def test_own_operator_round_trips(name, at_defaults):
    shapes, own = OWN_OPERATORS[name]
    own = type(own)() if own and at_defaults else own
    model = one_operator(name, shapes, own)
    assert f'"circle.{name.lower()}"' in to_text(read(model))
    again = rewritten(model)
    (code,), (operator,) = again.operatorCodes, again.subgraphs[0].operators
    assert code.builtinCode == code.deprecatedBuiltinCode == member("BuiltinOperator", name)
    assert operator.inputs.tolist() == again.subgraphs[0].inputs.tolist()
    assert own is None or first_options(again) == vars(own)


@pytest.mark.parametrize("name", OWN_OPERATORS)
def test_tflite_refuses_own_operator(name):
    is_formula = name in ("INSTANCE_NORM", "RMS_NORM", "ROPE")
    remedy = "run the pass 'circle-decompose'" if is_formula else "write a .circle file"
    with pytest.raises(DiagnosticError, match=f"'circle.{name.lower()}' op cannot .*; {remedy}"):
        to_tflite(read(one_operator(name, *OWN_OPERATORS[name])))


@pytest.mark.parametrize(("new", "old"), [(-6, 0), (0, -6), (-6, 127)])
def test_a_negative_code_in_either_field(new, old):
    model = one_operator("RMS_NORM", *OWN_OPERATORS["RMS_NORM"])
    vars(model.operatorCodes[0]).update(builtinCode=new, deprecatedBuiltinCode=old)
    (code,) = rewritten(model).operatorCodes
    assert (code.builtinCode, code.deprecatedBuiltinCode) == (-6, -6)


@pytest.mark.parametrize("version", VERSIONS)
def test_each_version_reads(version):
    own = table("InstanceNormOptions", version, epsilon=0.25)
    model = one_operator("INSTANCE_NORM", [X, [4], [4], X], own, version)
    assert first_options(rewritten(model)) == vars(own)


def test_an_options_tag_that_has_since_moved():
    model = one_operator("ATAN2", [X] * 3, table("ATan2Options", 5), 5)
    assert '"tfl.atan2"' in to_text(read(model))


@pytest.mark.parametrize("version", [0, 3])
def test_each_format_has_its_own_version(version):
    model = one_operator("NEG", [X, X])
    model.version = version
    assert rewritten(model).version == version
    assert content(to_tflite(read(model)))["version"] == 3
    assert unpack(to_circle(from_tflite(negation().model.pack()))).version == 0


def test_mx_quantization_round_trips():
    model = one_operator("NEG", [X, X], type="INT8")
    details = {"detailsType": 2, "details": table("MXQuantization", axis=3)}
    model.subgraphs[0].tensors[0].quantization = table("QuantizationParameters", **details)
    kept = rewritten(model).subgraphs[0].tensors[0].quantization
    assert (kept.detailsType, vars(kept.details)) == (2, {"axis": 3})
    with pytest.raises(DiagnosticError, match="TFLite has no QuantizationDetails 'MXQuantization'"):
        to_tflite(read(model))


def in_blocks(graph, **fields):
    scales = graph.constant([[1.0], [2.0]], "float16")
    details = options("BlockwiseQuantization", scales=scales, zeroPoints=-1, blockSize=2, **fields)
    return graph.tensor((2, 2), "INT4", b"\x12\x34", quantization=quantization(details=details))


def test_what_differs_is_translated():
    graph = Model().graph()
    graph.table.debugMetadataIndex = 1
    x = graph.input((2, 2))
    adjoint = options("BatchMatMulOptions", adjY=True)
    product = graph.op("BATCH_MATMUL", [x, x], [graph.tensor((2, 2))], adjoint)
    nibbles = graph.tensor((2,), "UINT4", b"\x9f")
    original = graph.returns(graph.op("GELU", [product], [graph.tensor((2, 2))]), nibbles)
    graph.table.outputs.append(in_blocks(graph))

    file = to_circle(from_tflite(original.pack()))
    model = unpack(file)
    (written,) = model.subgraphs
    _, nibbles, blocks = (written.tensors[index] for index in written.outputs)
    assert written.debugMetadataIndex == 1
    assert (first_options(model)["adjointLhs"], first_options(model)["adjointRhs"]) == (False, True)
    assert model.operatorCodes[1].deprecatedBuiltinCode == 127
    assert nibbles.type == member("TensorType", "UINT4")
    assert blocks.quantization.detailsType == member("QuantizationDetails", "BlockwiseQuantization")
    for module in (read(file), parse(to_text(read(file)))):
        assert content(to_tflite(module)) == content(original.pack())


def with_quant_spec(graph):
    own = options("FullyConnectedOptions", quantSpec=[1])
    operands = [graph.input((1, 2)), graph.input((2, 2))]
    return graph.op("FULLY_CONNECTED", operands, [graph.tensor((1, 2))], own)


def on_several_axes(graph):
    details = options("MultiAxisQuantization", scales=graph.constant([1.0]), zeroPoints=-1)
    return graph.input(type="INT8", quantization=quantization(details=details))


NOT_WRITTEN = {
    "Circle has no TensorType 'INT2'": lambda graph: graph.input(type="INT2"),
    "Circle has no TensorType 'FLOAT8_E5M2'": lambda graph: graph.input(type="FLOAT8_E5M2"),
    "Circle has no option 'quant_spec'": with_quant_spec,
    "Circle has no QuantizationDetails 'MultiAxisQuantization'": on_several_axes,
    "has no field 'block_shape'": lambda graph: in_blocks(graph, blockShape=[1, 2]),
}


@litert.needs_current_schema
@pytest.mark.parametrize("message", NOT_WRITTEN)
def test_what_circle_cannot_hold(message):
    graph = Model().graph()
    module = from_tflite(graph.returns(NOT_WRITTEN[message](graph)).pack())
    with pytest.raises(DiagnosticError, match=message):
        to_circle(module)


def channels_first():
    model = one_operator("NEG", [X, X], version=6)
    model.subgraphs[0].dataFormat = 1
    return model


def compressed():
    model = one_operator("NEG", [X, X])
    model.subgraphs[0].tensors[0].compressionType = 1
    return model


NOT_READ = {
    "subgraph 0: error: the data format CHANNELS_FIRST": channels_first,
    "tensor 0: error: HUFFMAN compression": compressed,
    "the element type GGML_Q4_0": lambda: one_operator("NEG", [X, X], type="GGML_Q4_0"),
    "the element type MXFP4": lambda: one_operator("NEG", [X, X], type="MXFP4"),
    "SHUFFLED16x1FLOAT32": lambda: one_operator(
        "FULLY_CONNECTED",
        [(1, 2), (2, 2), (1, 2)],
        table("FullyConnectedOptions", weightsFormat=127),
    ),
    "cut off or damaged": lambda: pack(one_operator("NEG", [X, X]))[:60],
}


@pytest.mark.parametrize("message", NOT_READ)
def test_what_is_not_read(message):
    with pytest.raises(DiagnosticError, match=message):
        read(NOT_READ[message]())


def test_commands_go_by_content_and_by_extension(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    original = negation().model.pack()
    Path("a.tflite").write_bytes(original)
    assert opt.main(["a.tflite", "-o", "b.circle"]) == 0
    assert opt.main(["b.circle", "--emit=circle", "-o", "c.bin"]) == 0
    assert opt.main(["c.bin", "-o", "d.tflite"]) == 0
    assert Path("b.circle").read_bytes()[4:8] == Path("c.bin").read_bytes()[4:8] == b"CIR0"
    assert content(Path("d.tflite").read_bytes()) == content(original)
    assert reduce.main(["c.bin", "--test", "grep -q CIR0"]) == 0
    Path("e.circle").write_bytes(b"something else")
    assert opt.main(["e.circle"]) == 1
    assert "lacks the identifier 'CIR0'" in capfd.readouterr().err


def test_tflite_files_load_nothing_of_circle(tmp_path):
    (tmp_path / "a.tflite").write_bytes(negation().model.pack())
    script = (
        "import sys; from edgeir.tools.opt import main;"
        "assert main(['a.tflite', '-p', 'tfl-optimize', '-o', 'b.tflite']) == 0;"
        "print([name for name in sys.modules if 'circle' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"[]"


@needs_onert
def test_onert_runs_the_classifier(tmp_path):
    source, target = EXAMPLES / "classifier.mlir", tmp_path / "classifier.circle"
    assert opt.main([str(source), "-p", "exo", "-o", str(target)]) == 0
    # Small enough that the softmax does not saturate.
    image = random_array(np.random.default_rng(0), (1, 2, 8, 8), np.float32) / 10
    (got,), (expected,) = onert.run(target.read_bytes(), image), evaluate(load(source), image)
    assert expected.min() > 1e-3
    assert_same(got, expected)


@needs_onert
def test_onert_takes_a_constant_without_elements():
    graph = Model().graph()
    operands = [graph.input((1,)), graph.tensor((0,), "INT32")]
    model = graph.returns(graph.op("RESHAPE", operands, [graph.tensor(())]))
    (got,) = onert.run(to_circle(from_tflite(model.pack())), np.float32([3]))
    assert got.tolist() == 3
