"""Small files that stand for a great deal are refused, or cost what their size suggests."""

import gc
import struct

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers

from edgeir.dialects.core import limits
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.flatbuffer import subgraph_exporter
from support.ir import from_tflite, parse, to_circle, to_text, to_tflite
from support.models import Model, content, options, quantization, unpack
from support.mutation import capped
from support.round_trip import negation


@pytest.fixture(autouse=True)
def cheap():
    with capped():
        yield


class PackedOnce:
    """A table to which many offsets lead."""

    def __init__(self, table):
        self.table, self.offset = table, None

    def Pack(self, builder):
        self.offset = self.offset or self.table.Pack(builder)
        return self.offset


def test_tables_that_repeat():
    graph = negation()
    graph.table.tensors += [PackedOnce(schema.TensorT())] * 3000
    graph.model.table.subgraphs = [PackedOnce(graph.table)] * 3000
    with pytest.raises(DiagnosticError, match="its tables repeat"):
        from_tflite(graph.model.pack())


def test_a_string_that_repeats_behind_a_union():
    graph, table = negation(), PackedOnce(options("VarHandleOptions", container=b"x" * 10**5))
    kind = schema.BuiltinOptions.VarHandleOptions
    graph.table.operators += [schema.OperatorT(builtinOptionsType=kind, builtinOptions=table)] * 99
    with pytest.raises(DiagnosticError, match="its tables repeat"):
        from_tflite(graph.model.pack())


def test_a_vtable_of_odd_size():
    graph = negation()
    graph.constant([1, 2])
    file = bytearray(graph.model.pack())
    table = schema.Model.GetRootAs(file).Buffers(1)._tab.Pos
    file[table - struct.unpack_from("<i", file, table)[0]] -= 1
    with pytest.raises(DiagnosticError, match="cut off or damaged"):
        from_tflite(bytes(file))


def test_tensors_that_share_a_buffer_share_its_decoded_form():
    graph, size = Model().graph(), 2**22
    buffer = graph.model.buffer(bytes(size))
    model = graph.returns(*(graph.tensor([size], "BOOL", buffer=buffer) for _ in range(500)))
    values = [op.properties.get("value") for op in from_tflite(model.pack()).walk()]
    assert len({id(value) for value in values if value is not None}) == 1


@pytest.mark.parametrize("field", ["shape", "shapeSignature"])
def test_rank(field):
    graph = negation()
    setattr(graph.table.tensors[graph.tensor([1] * limits.MAX_RANK)], field, [1] * limits.MAX_RANK)
    from_tflite(graph.model.pack())
    getattr(graph.table.tensors[-1], field).append(1)
    with pytest.raises(DiagnosticError, match="at most 64 dimensions, not 65"):
        from_tflite(graph.model.pack())


def test_an_empty_constant_whose_other_sizes_are_vast():
    graph = negation()
    graph.tensor([0, 2**30, 2**30, 2**30], "STRING", np.int32([0, 8]))
    with pytest.raises(DiagnosticError, match="is too large"):
        from_tflite(graph.model.pack())


def test_a_vast_variable_costs_nothing():
    graph = negation()
    graph.tensor([2**20, 2**20], isVariable=True)
    file = graph.model.pack()
    assert content(to_tflite(from_tflite(file))) == content(file)


def test_scales_that_have_scales():
    graph = negation()
    last = graph.constant([1, 2])
    for _ in range(40):
        details = options("BlockwiseQuantization", scales=last, zeroPoints=last, blockSize=1)
        last = graph.constant([1, 2], quantization=quantization(details=details))
    with pytest.raises(DiagnosticError, match="its scales have scales"):
        from_tflite(graph.model.pack())


def nested_loops(depth):
    model = Model()
    graphs = [model.graph(f"g{index}") for index in range(depth + 1)]
    cond = model.graph("cond")
    cond.returns(cond.input([], "BOOL"))
    for graph in graphs:
        x = graph.input([], "BOOL")
        if graph is not graphs[-1]:
            x = graph.op(
                "WHILE",
                [x],
                [graph.tensor([], "BOOL")],
                schema.WhileOptionsT(cond.index, graph.index + 1),
            )
        graph.returns(x)
    return model.pack()


def test_loops_within_loops():
    file = nested_loops(limits.MAX_MODEL_NESTING)
    assert content(to_tflite(from_tflite(file))) == content(file)
    with pytest.raises(DiagnosticError, match="nested more than 64 deep"):
        from_tflite(nested_loops(limits.MAX_MODEL_NESTING + 1))


def test_composite_attributes_that_repeat_stay_bytes():
    """Each vector holds the one before it twice, and a map holds the last."""
    vector = flexbuffers.Type.VECTOR << 2
    data = b"\0" * 5 + bytes([2, 5, 6, vector, vector]) * 40
    data += b"a\0" + bytes([1, 3, 1, 1, 1, 11, vector, 2, flexbuffers.Type.MAP << 2, 1])
    assert len(flexbuffers.GetRoot(data).AsMap["a"].AsVector[1].AsVector[0].AsVector) == 2
    graph = negation()
    table = options("StableHLOCompositeOptions", name=b"a.b", compositeAttributes=list(data))
    graph.op("STABLEHLO_COMPOSITE", [0], table=table)
    text = to_text(from_tflite(graph.model.pack()))
    assert "raw_attributes" in text
    assert "composite_attributes" not in text


def test_control_edges_with_an_endless_number_stay_metadata():
    model = negation().model
    model.metadata(b"model_control_dependencies", b"\xff" * 10**6)
    assert "tfl.metadata" in from_tflite(model.pack()).attributes


def calls(depth, width):
    call = "func.call @f{}() : () -> ()\n"
    functions = (
        f"func.func private @f{i}() {{ {call.format(i + 1) * width} return }}" for i in range(depth)
    )
    last = f"func.func private @f{depth}() {{ return }}"
    return parse(f"func.func @main() {{ {call.format(0)} return }} {' '.join(functions)} {last}")


def test_calls_that_nest_or_multiply_are_not_inlined(monkeypatch):
    assert len(unpack(to_tflite(calls(limits.MAX_CALL_DEPTH - 1, 1))).subgraphs) == 1
    with pytest.raises(DiagnosticError, match="calls nest more than 100 deep"):
        to_tflite(calls(400, 1))
    with pytest.raises(DiagnosticError, match=f"over {limits.MAX_INLINED_OPS} ops"):
        to_tflite(calls(50, 2))
    monkeypatch.setattr(subgraph_exporter, "MAX_INLINED_OPS", 1000)
    with pytest.raises(DiagnosticError, match="over 1000 ops"):
        to_tflite(calls(12, 2))


def test_a_chain_deeper_than_the_stack():
    graph = Model().graph()
    x = graph.input()
    for _ in range(1200):
        x = graph.op("NEG", [x])
    module = from_tflite(to_circle(from_tflite(graph.returns(x).pack())))
    assert sum(op.name == "tfl.neg" for op in module.walk()) == 1200


def test_types_are_not_confused_once_earlier_ones_are_freed():
    """A cache that is keyed on `id` gives a new element the type of a dead one at its address."""
    for round in range(20):
        graph, scales = Model().graph(), [1.0 + round * 10 + index for index in range(10)]
        for scale in scales:
            graph.input([2, 3], "INT8", quantization=quantization(scale=[scale], zeroPoint=[0]))
        arguments = from_tflite(graph.returns().pack()).body.block.first_op.args
        assert [(element_of(x).scales[0], shape_of(x)) for x in arguments] == [
            (scale, (2, 3)) for scale in scales
        ]
        del arguments
        gc.collect(1)
