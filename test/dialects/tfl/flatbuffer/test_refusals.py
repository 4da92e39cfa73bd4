"""What cannot be imported or exported gets a located error, and never anything else."""

import io
import random
import re

import flatbuffers
import pytest
from ai_edge_litert import schema_py_generated as schema

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.tfl.flatbuffer import export_model, writer
from support.ir import from_tflite, parse, to_text, to_tflite
from support.models import Model, options, quantization
from support.round_trip import negation


class NewerTensor:
    def Pack(self, builder):
        builder.StartObject(12)
        builder.PrependInt32Slot(11, 1, 0)
        return builder.EndObject()


def change(select, **fields):
    return lambda graph: vars(select(graph)).update(fields)


def model(graph):
    return graph.model.table


def tensor(graph):
    return graph.table.tensors[0]


def operator(graph):
    return graph.table.operators[0]


def blockwise(scales):
    return quantization(details=options("BlockwiseQuantization", scales=scales, zeroPoints=-1))


AT_TENSOR = "subgraph 0, tensor 'x': error: "
AT_OPERATOR = "subgraph 0, operator 0, tensor 't1': error: "
IMPORT_FAULTS = {
    "error: the model has no subgraph": change(model, subgraphs=[]),
    "error: external buffers are not supported": change(
        model, externalBuffers=[schema.ExternalBufferT(id=1)]
    ),
    AT_TENSOR + "external buffers are not supported": change(tensor, externalBuffer=1),
    "subgraph 0, tensor 2: error: table Tensor has an unknown field": lambda graph: (
        graph.table.tensors.append(NewerTensor())
    ),
    "subgraph 0, tensor 0: error: unknown TensorType 99": change(tensor, type=99),
    "operator 0: error: unknown BuiltinOptions 250": change(operator, builtinOptionsType=250),
    "operator 1: error: unknown ActivationFunctionType 9": lambda graph: graph.op(
        "ADD", [0, 0], table=options("AddOptions", fusedActivationFunction=9)
    ),
    "error: unknown BuiltinOperator 999": lambda graph: graph.model.opcode("ADD", builtinCode=999),
    AT_TENSOR + "there is no buffer 7": change(tensor, buffer=7),
    AT_TENSOR + "its buffer is number 0": change(model, buffers=[schema.BufferT([1])]),
    AT_OPERATOR + "there is no tensor -2": change(operator, inputs=[-2]),
    AT_OPERATOR + "there is no operator code 3": change(operator, opcodeIndex=3),
    "there is no subgraph 4": lambda graph: graph.op(
        "CALL_ONCE", [], [], options("CallOnceOptions", initSubgraphIndex=4)
    ),
    "the loop runs subgraph 0, which contains it": lambda graph: graph.op(
        "WHILE", [0], table=options("WhileOptions")
    ),
    AT_OPERATOR + "it writes tensor 1, which has been read": change(operator, inputs=[1]),
    AT_TENSOR + "it is listed twice as an input": lambda graph: graph.table.inputs.append(0),
    "subgraph 0: error: one of its outputs is absent": lambda graph: graph.returns(-1),
    "tensor 't2': error: its buffer has 3 bytes, but tensor<2xf32> takes 8": lambda graph: (
        graph.tensor(data=b"abc")
    ),
    "its buffer does not hold 2 strings": lambda graph: graph.tensor([2], "STRING", bytes(16)),
    "cannot have the shape [-1]": lambda graph: graph.tensor([-1], data=bytes(4)),
    "is too large": lambda graph: graph.tensor([2**30, 2**30], isVariable=True),
    AT_TENSOR + "it has 1 scales, but 2 zero points": change(
        tensor, type=9, quantization=quantization(scale=[1.0], zeroPoint=[1, 2])
    ),
    AT_TENSOR + "its 3 values of 'min' fit none of its dimensions": change(
        tensor, quantization=quantization(min=[1, 2, 3])
    ),
    "its quantisation refers to itself": change(tensor, quantization=blockwise(0)),
    "i1 cannot be quantised": change(tensor, type=6, quantization=blockwise(1)),
    "gives the name 'a' to tensor 1, which is not among the inputs": lambda graph: (
        graph.model.signature("key", graph, {"a": 1}, {})
    ),
    "both inline and at an offset": lambda graph: model(graph).buffers.append(
        schema.BufferT([1], offset=8, size=1)
    ),
    "error: the file is cut off or damaged": lambda graph: model(graph).buffers.append(
        schema.BufferT(offset=8, size=2**40)
    ),
    AT_OPERATOR + "'tfl.neg' op ": change(operator, inputs=[0, 0]),
}


@pytest.mark.parametrize("message", IMPORT_FAULTS)
def test_import(message):
    graph = negation()
    IMPORT_FAULTS[message](graph)
    with pytest.raises(DiagnosticError, match=f"^test.tflite: .*{re.escape(message)}"):
        from_tflite(graph.model.pack())


def test_another_format():
    builder = flatbuffers.Builder()
    builder.Finish(negation().model.table.Pack(builder), b"NOPE")
    with pytest.raises(DiagnosticError, match="lacks the identifier 'TFL3'"):
        from_tflite(bytes(builder.Output()))


def main(body="", attributes="", module="", type="tensor<2xf32>"):
    return f"""module attributes {{{module}}} {{
        func.func @main(%x: {type}) -> {type} attributes {{{attributes}}} {{
          {body}
          return %x : {type}
        }}}}""".replace("!v", "tensor<2xf32>")


def builtin(properties):
    return main(f'"tfl.builtin"() <{{{properties}}}> : () -> ()')


EXPORT_FAULTS = {
    "1:1: error: the module has no public function": "module {}",
    "it is not inside a function": "%c = arith.constant dense<1> : tensor<i32>",
    "3:16: error: 'loco.const_gen' op cannot be exported: TFLite has no such operator; run the "
    "pass 'loco-to-tfl' first": main(
        '%c = "loco.const_gen"() <{value = dense<1.0> : !v}> : () -> !v'
    ),
    "'arith.addf' op cannot be exported": main("%0 = arith.addf %x, %x : !v"),
    "the format has only tensors, not i32": main("%c = arith.constant 1 : i32"),
    "the format has no element type i7": main(type="tensor<i7>"),
    "does not fit in 32 bits": main(type="tensor<4294967296xf32>"),
    "data was elided": main("%c = arith.constant dense_resource<__elided__> : !v"),
    "a variable starts at zero": main(
        "%c = arith.constant {tfl.is_variable} dense<[1.0, 2.0]> : tensor<2xf32>"
    ),
    "@main calls itself": main("%0 = func.call @main(%x) : (!v) -> !v"),
    "its regions use a variable tensor": main("""
        %v = arith.constant {tfl.is_variable} dense<0.0> : !v
        %p = arith.constant dense<true> : tensor<i1>
        %0 = "tfl.if"(%p) ({"tfl.yield"(%v) : (!v) -> ()}, {"tfl.yield"(%x) : (!v) -> ()})
          : (tensor<i1>) -> !v"""),
    "has 1 inputs, but 'tf.entry_function' names 2": main(
        attributes='tf.entry_function = {inputs = "a,b"}'
    ),
    "needs 'tf_saved_model.exported_names' to be an array of strings": main(
        attributes="tf_saved_model.exported_names = 1"
    ),
    "'edgeir.version' must be a dictionary": main(
        '%0 = "tfl.neg"(%x) {edgeir.version = 2} : (!v) -> !v'
    ),
    "'note' must be a string": main(module="tfl.metadata = {note = 1}"),
    "are not a zip archive": main(module="edgeir.packed_files = dense<1> : tensor<30xi8>"),
    "the format has no 'other' quantisation": main(type='tensor<!tfl.quantized<i4, "other", {}>>'),
    "TFLite has no BuiltinOperator 'NOPE'": builtin('code = "NOPE"'),
    "DELEGATE has no options": builtin('code = "DELEGATE", options = {a = 1}'),
    "no field 'dimensions'; did you mean 'dimension'?": builtin(
        'code = "STABLEHLO_CONCATENATE", options = {dimensions = 1}'
    ),
    "the field 'dimension' of StablehloConcatenateOptions cannot hold": builtin(
        'code = "STABLEHLO_CONCATENATE", options = {dimension = "a"}'
    ),
    "there is no function @gone": builtin('code = "CALL", options = {subgraph = @gone}'),
    "each subgraph in its options must be a function's @name": builtin('code = "CALL"'),
    "a composite's attributes cannot hold f32": main(
        '%0 = stablehlo.composite "a.b" %x {composite_attributes = {a = f32}, '
        "decomposition = @main} : (!v) -> !v"
    ),
}


@pytest.mark.parametrize("message", EXPORT_FAULTS)
def test_export(message):
    module, stream = parse(EXPORT_FAULTS[message]), io.BytesIO()
    with pytest.raises(DiagnosticError, match=f"^test.mlir:.*{re.escape(message)}"):
        export_model(module, stream)
    assert stream.getvalue() == b""


def test_tables_too_large_for_a_flatbuffer(monkeypatch):
    monkeypatch.setattr(writer, "FLATBUFFER_LIMIT", 10)
    with pytest.raises(DiagnosticError, match="exceed the 2 GiB"):
        to_tflite(parse(main()))


def varied_model():
    model = Model(description=b"text")
    graph, branch = model.graph(), model.graph("branch")
    branch.returns(branch.op("TRANSPOSE", [branch.input(), branch.constant([0], "int32")]))
    scale = quantization(scale=[0.5, 2], zeroPoint=[0, 0], min=[0], max=[1])
    weights = graph.op("DEQUANTIZE", [graph.constant([1, 2], "int8", quantization=scale)])
    operands = [graph.input([2], shapeSignature=[-1]), weights]
    total = graph.op("ADD", operands, table=options("AddOptions", fusedActivationFunction=1))
    table = options("IfOptions", thenSubgraphIndex=1, elseSubgraphIndex=1)
    result = graph.op("IF", [graph.tensor([], "BOOL", b"\1"), total], table=table)
    model.signature("key", graph, {"x": operands[0]}, {"y": result})
    model.metadata(b"name", b"data")
    return graph.returns(result).pack()


def test_a_file_that_is_cut_off_anywhere_is_refused():
    file = to_tflite(from_tflite(varied_model()))
    for size in range(len(file)):
        with pytest.raises(DiagnosticError, match=r"cut off|lacks the identifier"):
            from_tflite(file[:size])


def test_damaged_files_are_refused_or_exported():
    file, rng, refused = varied_model(), random.Random(0), 0
    for _ in range(600):
        damaged = bytearray(file)
        damaged[rng.randrange(len(file))] = rng.choice([0, 1, 2, 4, 8, 127, 255])
        with collect_diagnostics():
            try:
                module = from_tflite(bytes(damaged))
            except DiagnosticError:
                refused += 1
                continue
        assert to_tflite(parse(to_text(module)))
    assert 0 < refused < 600
