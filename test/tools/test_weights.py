"""Weights by name. LiteRT says what a model holds after one has been replaced."""

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from edgeir.tools.weights import Weights
from support import litert
from support.ir import from_tflite, to_tflite
from support.models import Model, options, quantization


def revealing(type, data, shape=(2, 3), **fields):
    """A model that gives its one weight as real numbers."""
    graph = Model().graph()
    weight = graph.tensor(shape, type, data, name="w", **fields)
    if "sparsity" in fields:
        weight = graph.op("DENSIFY", [weight], [graph.tensor(shape)])
    else:
        op = "ABS" if type == "FLOAT32" else "DEQUANTIZE"
        weight = graph.op(op, [weight], [graph.tensor(shape)])
    return from_tflite(graph.returns(weight).pack())


def revealed(module):
    return litert.run(to_tflite(module))[0].tolist()


def scaled(*scales, zero_point=0):
    return {"quantization": quantization(scale=scales, zeroPoint=[zero_point] * len(scales))}


def sparse():
    kind = schema.SparseIndexVector.Uint8Vector
    segments, indices = (options("Uint8Vector", values=v) for v in ([0, 1, 3], [2, 0, 1]))
    axes = [
        schema.DimensionMetadataT(denseSize=2),
        schema.DimensionMetadataT(1, 0, kind, segments, kind, indices),
    ]
    return revealing(
        "FLOAT32", np.float32([1, 2, 3]), sparsity=schema.SparsityParametersT([0, 1], None, axes)
    )


MODELS = {
    "float32": lambda: revealing("FLOAT32", np.arange(6, dtype=np.float32)),
    "float16": lambda: revealing("FLOAT16", np.arange(6, dtype=np.float16)),
    "uint8": lambda: revealing(
        "UINT8", np.arange(6, dtype=np.uint8), **scaled(0.5, zero_point=200)
    ),
    "per axis": lambda: revealing("INT8", np.arange(6, dtype=np.int8), **scaled(0.5, 0.25)),
    "int4": lambda: revealing("INT4", b"\x21\xf3\x07", **scaled(1.0)),
    "sparse": sparse,
}


@pytest.mark.parametrize("kind", MODELS)
def test_real_numbers_are_read_and_replaced(kind):
    module = MODELS[kind]()
    weights = Weights(module, real=True)
    assert {name: array.tolist() for name, array in weights.items()} == {"w": revealed(module)}
    assert not weights["w"].flags.writeable
    weights["w"] = new = [[0.0, 0.0, 7.0], [4.0, 5.0, 0.0]]
    assert revealed(module) == weights["w"].tolist() == new


def test_stored_integers_are_read_and_replaced():
    module = MODELS["uint8"]()
    weights = Weights(module)
    assert (weights["w"].dtype, weights["w"].tolist()) == (np.uint8, [[0, 1, 2], [3, 4, 5]])
    weights["w"] = [[200, 202, 255], [0, 198, 199]]
    assert revealed(module) == [[0, 1, 27.5], [-100, -1, -0.5]]


@pytest.mark.parametrize(
    ("kind", "real", "array", "message"),
    [
        ("float32", False, np.ones((3, 2)), r"has shape \[3, 2\], not \[2, 3\]"),
        ("float32", False, np.ones((2, 3), int), "holds int64, not float32"),
        ("float16", False, np.full((2, 3), 1e6), "beyond the range of float16"),
        ("uint8", False, np.ones((2, 3)), "give the stored integers"),
        ("uint8", True, np.ones((2, 3), np.uint8), "stored integers need real=False"),
        ("uint8", True, np.full((2, 3), 28.0), "beyond the range that the tensor's scale covers"),
        ("uint8", True, np.full((2, 3), np.nan), "beyond the range"),
        ("int4", False, np.full((2, 3), 8), "beyond the range of int4"),
        ("sparse", False, np.ones((2, 3)), "outside its pattern"),
    ],
)
def test_wrong_array_changes_nothing(kind, real, array, message):
    module = MODELS[kind]()
    before = to_tflite(module)
    with pytest.raises(ValueError, match=f"the array for 'w' does not fit: .*{message}"):
        Weights(module, real=real)["w"] = array
    assert to_tflite(module) == before


def test_wrong_name_gets_the_nearest():
    graph = Model().graph()
    weights = Weights(from_tflite(graph.returns(graph.constant([1], name="kernel")).pack()))
    assert "kernal" not in weights
    with pytest.raises(KeyError, match="did you mean 'kernel'"):
        weights["kernal"] = [2.0]


def test_shared_and_repeated_names():
    model = Model()
    buffer = model.buffer(np.float32([1, 2]))
    for key, own in ("a", [3, 4]), ("b", [5, 6]):
        graph = model.graph(key)
        tensors = {
            "shared": graph.tensor(name="shared", buffer=buffer),
            "twin": graph.tensor(name=f"twin {key}", buffer=buffer),
            "own": graph.constant(own, name="own"),
            "unnamed": graph.constant([7, 8], name=""),
        }
        graph.tensor(name="state", isVariable=True)
        results = {name: graph.op("ABS", [tensor]) for name, tensor in tensors.items()}
        graph.returns(*results.values()).signature(key, graph, {}, results)
    module = from_tflite(model.pack())
    weights = Weights(module)
    assert sorted(weights) == ["#1", "#2", "own#1", "own#2", "shared", "twin a", "twin b"]
    weights["shared"], weights["own#2"] = [9.0, 9.0], [0.0, 0.0]
    interpreter = litert.load(to_tflite(module))
    for key, own in ("a", [3, 4]), ("b", [0, 0]):
        found = {name: x.tolist() for name, x in interpreter.get_signature_runner(key)().items()}
        assert found == {"shared": [9, 9], "twin": [1, 2], "own": own, "unnamed": [7, 8]}
