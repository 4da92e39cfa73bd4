"""Shapes, data and quantisation of tensors survive a round trip."""

import struct

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.diagnostics import collect_diagnostics
from support import litert
from support.ir import from_tflite, parse, to_tflite
from support.litert import needs_current_schema
from support.models import Model, options, quantization, unpack
from support.round_trip import assert_kept, edited, negation

BITS = {
    **dict.fromkeys(["INT8", "UINT8", "FLOAT8_E4M3FN", "FLOAT8_E5M2"], 8),
    **dict.fromkeys(["INT16", "UINT16", "FLOAT16", "BFLOAT16"], 16),
    **dict.fromkeys(["INT32", "UINT32", "FLOAT32"], 32),
    **dict.fromkeys(["INT64", "UINT64", "FLOAT64", "COMPLEX64"], 64),
    **{"INT2": 2, "INT4": 4, "UINT4": 4, "COMPLEX128": 128},
}
STRINGS = struct.pack("<4i", 2, 16, 18, 21) + b"ab\xff\0c"


def returning(*arguments, **fields):
    graph = Model().graph()
    return graph.returns(graph.tensor(*arguments, **fields))


def passing(*arguments, **fields):
    graph = Model().graph()
    return graph.returns(graph.input(*arguments, **fields))


def first_constant(model):
    return constant_array(from_tflite(model.pack()).body.block.first_op.body.ops.first.results[0])


@needs_current_schema
def test_every_element_type_is_covered():
    names = {name for name in vars(schema.TensorType) if name.isupper()}
    assert names == {*BITS, "BOOL", "STRING", "RESOURCE", "VARIANT"}


@pytest.mark.parametrize("count", [1, 7, 400])
@pytest.mark.parametrize("type", BITS)
def test_any_bits_of_a_constant(type, count):
    if not hasattr(schema.TensorType, type):
        pytest.skip(f"the installed schema lacks {type}")
    data = np.random.default_rng(count).bytes(-(-count * BITS[type] // 8))
    assert_kept(returning([count], type, data))


@pytest.mark.parametrize(
    ("type", "data", "values"),
    [
        ("INT4", b"\x8f\x07", [-1, -8, 7]),
        ("UINT4", b"\x8f\x07", [15, 8, 7]),
        ("INT2", bytes([0b00_01_10_11]), [-1, -2, 1]),
        ("BOOL", b"\1\0\1", [True, False, True]),
        ("STRING", STRINGS, [b"ab", b"\xff\0c"]),
    ],
)
def test_meaning_of_irregular_types(type, data, values):
    model = returning([len(values)], type, data)
    assert first_constant(model).tolist() == values
    assert "raw_data" not in assert_kept(model)[0]


@pytest.mark.parametrize(
    ("shape", "type", "data"),
    [([2], "BOOL", b"\xff\2"), ([1], "INT8", b"\1\2\3"), ([2], "STRING", STRINGS + b"\0\0")],
)
def test_odd_bytes_that_mean_the_same(shape, type, data):
    assert_kept(returning(shape, type, data))


def test_odd_bytes_give_way_to_an_edit():
    text, _ = assert_kept(returning([1], "INT8", b"\x05\2\3"))
    assert litert.run(edited(text, "dense<5>", "dense<6>"))[0].tolist() == [6]


@pytest.mark.parametrize(
    ("fields", "type"),
    [
        ({"shape": [1, 4], "shapeSignature": [-1, 4]}, "?x4xf32"),
        ({"shape": [3, 4], "shapeSignature": [-1, 4]}, "?x4xf32"),
        ({"shape": []}, "f32"),
        ({"shape": [], "hasRank": False}, "*xf32"),
        ({"shape": [0, 4]}, "0x4xf32"),
        ({"shape": [-1, 4]}, "?x4xf32"),
        ({"shape": [1, 5], "shapeSignature": [-1, 4]}, "?x5xf32"),
        ({"shape": [], "shapeSignature": [-1], "hasRank": False}, "*xf32"),
    ],
)
def test_shapes(fields, type):
    assert f"%arg0: tensor<{type}>" in assert_kept(passing(**fields))[0]


@pytest.mark.parametrize(
    "fields",
    [
        {"shape": [], "hasRank": False, "data": bytes(4)},
        {"shape": [1], "shapeSignature": [-1], "data": bytes(4)},
        {"shape": [0, 3]},
    ],
)
def test_shapes_of_constants(fields):
    assert "tfl.pseudo_const" in assert_kept(returning(**fields))[0]


def test_default_shape_gives_way_to_a_new_type():
    text, _ = assert_kept(passing([3, 4], shapeSignature=[-1, 4]))
    tensor = unpack(edited(text, "?x4x", "?x5x")).subgraphs[0].tensors[0]
    assert (tensor.shape.tolist(), tensor.shapeSignature.tolist()) == ([1, 5], [-1, 5])


def test_stale_shapes_are_inferred_with_one_warning():
    graph = Model().graph()
    first = graph.op("NEG", [graph.input([2])], [graph.tensor([5])])
    model = graph.returns(graph.op("ABS", [first], [graph.tensor([1, 1])]))
    with collect_diagnostics() as diagnostics:
        text, file = assert_kept(model)
    assert "tensor<5x" not in text
    assert [str(diagnostic).split("\n")[0] for diagnostic in diagnostics] == [
        "test.tflite: subgraph 0, operator 0, tensor 't1': "
        "warning: a result of 'tfl.neg' has shape [2], not [5] as stored"
    ]
    assert litert.run(file, np.float32([1, -2]))[0].tolist() == [1, 2]


TWO = {"scale": [0.5, 0.1], "zeroPoint": [1, 2]}


@pytest.mark.parametrize(
    ("shape", "type", "fields"),
    [
        ([2], "UINT8", {"scale": [0.1], "zeroPoint": [200], "min": [-1], "max": [0.3]}),
        ([2], "INT64", {"scale": [1e-9], "zeroPoint": [0]}),
        ([2], "INT8", {"scale": [0.0], "zeroPoint": [0]}),
        ([2], "INT8", {"scale": [0.1]}),
        ([2], "INT8", {"zeroPoint": [3]}),
        ([2], "INT8", {"scale": [0.1], "zeroPoint": [3, 3]}),
        ([2], "UINT4", {"scale": [0.1], "zeroPoint": [8]}),
        ([2], "INT32", TWO | {"quantizedDimension": 3}),
        ([1, 1], "INT8", {"scale": [0.1], "zeroPoint": [0], "quantizedDimension": 1}),
        ([3, 2], "INT16", TWO | {"quantizedDimension": 1, "min": [0, 1], "max": [2, 3]}),
        ([2, 3], "INT8", TWO | {"zeroPoint": [4]}),
        ([2], "FLOAT32", {"min": [-np.inf], "max": [6.0]}),
        ([2], "FLOAT32", {"scale": [0.1], "zeroPoint": [-(2**40)]}),
    ],
)
def test_quantization(shape, type, fields):
    data = np.random.default_rng(0).bytes(np.prod(shape) * BITS[type] // 8)
    assert_kept(returning(shape, type, data, quantization=quantization(**fields)))
    assert_kept(passing(shape, type, quantization=quantization(**fields)))


def test_quantization_is_spelled_as_in_mlir():
    model = passing([3, 2], "UINT8", quantization=quantization(**TWO, quantizedDimension=1))
    assert (
        "!quant.uniform<u8:f32:1, {5.000000e-01:1,0.10000000149011612:2}>" in assert_kept(model)[0]
    )


def test_metadata_gives_way_to_a_new_quantization():
    stored = quantization(scale=[0.5, 0.5], min=[0, 1], max=[2, 3])
    text, _ = assert_kept(passing([2, 3], "INT8", quantization=stored))
    text = text.replace("2x3x", "3x3x")
    file = edited(text, "{5.000000e-01,5.000000e-01}", "{1.0:1,1.0:2,1.0:3}")
    written = unpack(file).subgraphs[0].tensors[0].quantization
    assert (written.zeroPoint.tolist(), written.min) == ([1, 2, 3], None)


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        ("BlockwiseQuantization", {"scales": 0, "zeroPoints": -1, "blockSize": 2}),
        pytest.param(
            "BlockwiseQuantization",
            {"scales": 0, "zeroPoints": 1, "blockSize": 2, "blockShape": [2]},
            marks=needs_current_schema,
        ),
        pytest.param(
            "MultiAxisQuantization",
            {"zeroPoints": 1, "blockSize": 2, "quantizedDimensions": [0]},
            marks=needs_current_schema,
        ),
        ("CustomQuantization", {"custom": [1, 255]}),
    ],
)
def test_quantization_details(table, fields):
    graph = Model().graph()
    graph.constant([0.5, 2], "float16")
    graph.constant([1, 2], "int8")
    weights = [
        graph.tensor([4], "INT4", data, quantization=quantization(details=options(table, **fields)))
        for data in (b"ab", b"cd")
    ]
    assert "!tfl.quantized<i4" in assert_kept(graph.returns(*weights))[0]


@pytest.mark.parametrize("vector", ["Uint8Vector", "Uint16Vector", "Int32Vector"])
@pytest.mark.parametrize("type", ["FLOAT32", "INT8"])
def test_sparse_weights(vector, type):
    kind = getattr(schema.SparseIndexVector, vector)
    rows = schema.DimensionMetadataT(denseSize=2)
    segments, indices = options(vector, values=[0, 1, 3]), options(vector, values=[2, 0, 1])
    columns = schema.DimensionMetadataT(1, 0, kind, segments, kind, indices)
    sparsity = schema.SparsityParametersT([0, 1], None, [rows, columns])
    scale = quantization(scale=[0.5], zeroPoint=[0]) if type == "INT8" else None
    graph = Model().graph()
    data = np.array([1, 2, 3], type.lower())
    weights = graph.tensor([2, 3], type, data, sparsity=sparsity, quantization=scale)
    dense = graph.op("DENSIFY", [weights], [graph.tensor([2, 3], type, quantization=scale)])
    text, file = assert_kept(graph.returns(dense))
    assert ("index_types" in text) == (vector != "Uint8Vector")
    assert litert.run(file)[0].tolist() == [[0, 0, 1], [2, 3, 0]]


def test_variants_and_resources():
    subtypes = [schema.VariantSubTypeT([-1, 2], 2, True), schema.VariantSubTypeT()]
    text, _ = assert_kept(passing([], "VARIANT", variantTensors=subtypes))
    assert "!tf_type.variant<tensor<?x2xi32>, tensor<*xf32>>" in text
    assert_kept(passing([], "RESOURCE", variantTensors=subtypes))


def test_an_empty_list_of_subtypes():
    model = passing([2], "FLOAT32", variantTensors=[]).pack()
    assert unpack(model).subgraphs[0].tensors[0].variantTensors == []
    assert "tensor<2xf32>" in str(from_tflite(model))


@pytest.mark.parametrize(
    "name", [None, b"", b"a,b", b" a", b'"\\\n', b"\xff\xfe", "größe".encode()]
)
def test_names(name):
    graph = Model().graph(name)
    inner = graph.op("NEG", [graph.input(name=name)], [graph.tensor(name=name)])
    constant = graph.constant([1, 2], name=name)
    assert_kept(graph.returns(graph.op("MAXIMUM", [inner, constant], [graph.tensor(name=name)])))


def test_tensors_that_no_operator_lists():
    graph = negation()
    graph.constant([1, 2])
    graph.tensor([3], "INT32")
    assert_kept(graph.model)


def test_data_on_computed_tensors_and_none_on_operands():
    graph = Model().graph()
    operands = [graph.input(data=bytes(range(8)), isVariable=True), graph.tensor()]
    assert_kept(graph.returns(graph.op("MAXIMUM", operands, [graph.tensor(data=bytes(8))])))


def rnn(**state):
    graph = Model().graph()
    one = graph.constant([[1]])
    operands = [graph.input([1, 1]), one, one, graph.constant([0]), graph.tensor([1, 1], **state)]
    flags = [False] * 4 + [True]
    table = options("RNNOptions")
    result = graph.op("RNN", operands, [graph.tensor([1, 1])], table, mutatingVariableInputs=flags)
    return graph.returns(result)


def test_state_survives_between_calls():
    text, file = assert_kept(rnn(isVariable=True))
    assert "tfl.is_variable" in text
    interpreter = litert.load(file)
    interpreter.allocate_tensors()
    for total in (2, 4, 6):
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], np.float32([[2]]))
        interpreter.invoke()
        assert interpreter.get_tensor(interpreter.get_output_details()[0]["index"]) == total


@pytest.mark.parametrize("state", [{"isVariable": True, "data": b"abcd"}, {"data": b"abcd"}, {}])
def test_odd_state(state):
    assert_kept(rnn(**state))


def test_a_quantised_variable_rests_at_its_zero_point():
    scale = quantization(scale=[0.5], zeroPoint=[-7])
    text, _ = assert_kept(returning([2], "INT8", isVariable=True, quantization=scale))
    assert "dense<-7>" in text


@pytest.mark.parametrize("count", [5, 12])
def test_intermediates(count):
    graph = Model().graph()
    matrix, bias = graph.constant([[1]]), graph.constant([0])
    state = [graph.tensor([1, 1], isVariable=True) for _ in range(2)]
    operands = [graph.input([1, 1]), *[matrix] * 8, -1, -1, -1, *[bias] * 4, -1, -1, *state]
    inner = [
        graph.tensor([0], "INT16", quantization=quantization(scale=[i + 1], zeroPoint=[0], min=[i]))
        for i in range(count)
    ]
    table = options("LSTMOptions", fusedActivationFunction=4)
    result = graph.op("LSTM", operands, [graph.tensor([1, 1])], table, intermediates=inner)
    text, _ = assert_kept(graph.returns(result))
    assert ("input_to_input_intermediate" in text) == (count == 5)


def test_handwritten_constants():
    file = to_tflite(
        parse("""
        func.func @main() -> (tensor<2xi1>, tensor<*xf32>, tensor<2xf32>) {
          %0 = arith.constant dense<[true, false]> : tensor<2xi1>
          %1 = "tfl.pseudo_const"() {value = dense<1.5> : tensor<2xf32>} : () -> tensor<*xf32>
          %2 = arith.constant sparse<[[1]], [5.0]> : tensor<2xf32>
          return %0, %1, %2 : tensor<2xi1>, tensor<*xf32>, tensor<2xf32>
        }""")
    )
    truth, splat, sparse = litert.run(file)
    assert (truth.tobytes(), splat.tolist(), sparse.tolist()) == (b"\1\0", [1.5, 1.5], [0, 5])


def test_stats_become_a_range():
    file = to_tflite(
        parse("""
        func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
          %0 = "quantfork.stats"(%x) <{layerStats = dense<[-1.0, 6.0]> : tensor<2xf32>}>
            : (tensor<2xf32>) -> tensor<2xf32>
          return %0 : tensor<2xf32>
        }""")
    )
    (tensor,) = unpack(file).subgraphs[0].tensors
    assert (tensor.quantization.min.tolist(), tensor.quantization.max.tolist()) == ([-1], [6])
