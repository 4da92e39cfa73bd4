"""Every builtin operator of the schema, with all its options; and operator codes."""

import re

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers
from xdsl.dialects.builtin import TensorType, f32, i1, i8, i32
from xdsl.irdl import OptionalDef

from edgeir.dialects.core.constraints import constraint_of
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import parse_source
from edgeir.dialects.registry import new_context
from edgeir.dialects.tfl import TFL
from edgeir.dialects.tfl.flatbuffer import import_model
from support import litert
from support.ir import parse, to_text, to_tflite
from support.models import OPERATOR_NAMES, Model, content, options, quantization, unpack
from support.round_trip import assert_kept, edited, negation

OPS = {op.name: op for op in TFL.operations}
TABLES = {
    name.lower(): name
    for union in (schema.BuiltinOptions, schema.BuiltinOptions2)
    for name in vars(union)
    if name.endswith("Options")
}
SHARED = {
    r".*POOL_2D": "Pool2D",
    r"MEAN|SUM|REDUCE_(?!WINDOW).*": "Reducer",
    r"RANDOM_.*|MULTINOMIAL": "Random",
    r"L2_NORMALIZATION": "L2Norm",
    r"CONV_3D_TRANSPOSE": "Conv3D",
    r"UNIDIRECTIONAL_SEQUENCE_RNN": "SequenceRNN",
}
CARRIED = re.compile(r"STABLEHLO_.*|CALL|DELEGATE|PLACEHOLDER.*")
OWN_SPELLING = {"CUSTOM", "IF", "WHILE", "CALL_ONCE"}
STRINGS = {"container", "sharedName", "name", "callTargetName", "backendConfig"}


def table_of(operator):
    shared = (stem for pattern, stem in SHARED.items() if re.fullmatch(pattern, operator))
    return TABLES.get(f"{next(shared, operator.replace('_', ''))}options".lower())


def other_value(field, default, position):
    """A value that is not the default, and where possible not that of another field."""
    if default is None:
        return b"text" if field in STRINGS else [1, 0]
    if isinstance(default, bool):
        return not default
    if isinstance(default, float):
        return position + 0.5
    if field == "compositeAttributesFormat":  # which has one value
        return 0
    is_small = re.search(
        r"(?i)padding|function|format|type|mode|combiner|subgraph|algo|dire", field
    )
    return 1 if is_small else position + 2


def operand_types(operator):
    op = OPS.get(f"tfl.{operator.lower()}")
    definitions = op.get_irdl_definition().operands if op and operator != "WHILE" else []
    candidates = {"FLOAT32": f32, "INT32": i32, "BOOL": i1, "INT8": i8}
    for _, definition in definitions:
        if not isinstance(definition, OptionalDef):
            kind = constraint_of(definition)
            fitting = (
                n for n, e in candidates.items() if kind and kind.accepts(TensorType(e, [1]))
            )
            yield next(fitting, "RESOURCE")


def test_there_are_210_operators_and_each_table_with_fields_has_one():
    assert len(OPERATOR_NAMES) == 210
    with_fields = {table for table in TABLES.values() if vars(options(table))}
    assert with_fields <= set(map(table_of, OPERATOR_NAMES.values()))


@pytest.mark.parametrize("operator", OPERATOR_NAMES.values())
def test_all_options_survive(operator):
    """Options that are set at random make no valid op, so nothing is verified here."""
    table = options(name) if (name := table_of(operator)) else None
    for position, (field, default) in enumerate(list(vars(table).items()) if table else []):
        setattr(table, field, other_value(field, default, position))
    model = Model()
    graph = model.graph()
    model.graph("callee")
    operands = [graph.input([], type, hasRank=False) for type in operand_types(operator)]
    result = graph.op(operator, operands, [graph.tensor([], hasRank=False)], table)
    file = graph.returns(result).pack()

    module = import_model(file, "test.tflite")
    text = to_text(module)
    assert "foreign_options" not in text
    for written in (module, parse_source(new_context(), Source("test.mlir", text))):
        (got,), (right,) = (
            content(each)["subgraphs"][0]["operators"] for each in (to_tflite(written), file)
        )
        got["opcodeIndex"], right["opcodeIndex"] = got["opcodeIndex"][0], right["opcodeIndex"][0]
        assert got == right


@litert.needs_current_schema
@pytest.mark.parametrize(
    "operator",
    [name for name in OPERATOR_NAMES.values() if not CARRIED.fullmatch(name)],
)
def test_each_standard_operator_declares_the_fields_of_its_table(operator):
    properties = set(OPS[f"tfl.{operator.lower()}"].get_irdl_definition().properties)
    if operator not in OWN_SPELLING:
        fields = vars(options(table)) if (table := table_of(operator)) else {}
        spelled = {re.sub("([A-Z])", r"_\1", field).lower() for field in fields}
        assert {p for p in properties if not re.fullmatch("qtype|.*_intermediate", p)} == spelled


@pytest.mark.parametrize("code", [{"builtinCode": 0}, {"deprecatedBuiltinCode": 0}])
def test_either_field_gives_the_code_and_both_are_written(code):
    graph = Model().graph()
    _, file = assert_kept(graph.returns(graph.op("NEG", [graph.input()], code=code)))
    (written,) = unpack(file).operatorCodes
    assert (written.builtinCode, written.deprecatedBuiltinCode) == (59, 59)


def test_codes_over_127():
    graph = Model().graph()
    model = graph.returns(graph.op("GELU", [graph.input()], table=options("GeluOptions")))
    (written,) = unpack(assert_kept(model)[1]).operatorCodes
    assert (written.builtinCode, written.deprecatedBuiltinCode) == (150, 127)


def test_unused_codes_stay_and_duplicates_merge():
    graph = negation()
    graph.model.opcode("NEG")
    graph.model.opcode("NEG", version=2)
    graph.model.opcode("CUSTOM", customCode=b"Mine")
    assert len(unpack(assert_kept(graph.model)[1]).operatorCodes) == 3


def test_a_stored_version_holds_until_the_op_needs_another():
    graph = Model().graph()
    scale = quantization(scale=[0.5], zeroPoint=[0])
    operand, result = graph.input(type="UINT8", quantization=scale), graph.tensor()
    text, _ = assert_kept(
        graph.returns(graph.op("DEQUANTIZE", [operand], [result], code={"version": 5}))
    )
    assert "edgeir.version = {needed = 1 : i64, stored = 5 : i64}" in text
    # TensorFlow's op_version.cc: DEQUANTIZE takes int8 from version 2.
    assert unpack(edited(text, "<u8:", "<i8:")).operatorCodes[0].version == 2


def test_the_usual_version_leaves_no_trace():
    assert "edgeir." not in assert_kept(negation().model)[0]


def test_custom_operators():
    graph = Model().graph()
    code = {"customCode": b"FlexAdd\xff", "version": 4}
    outputs = [graph.tensor(), -1]
    fields = {"customOptions": [0, 255, 7], "debugMetadataIndex": 3}
    graph.table.debugMetadataIndex = 0
    assert_kept(
        graph.returns(graph.op("CUSTOM", [graph.input(), -1], outputs, code=code, **fields))
    )


def test_what_kernels_ignore():
    graph = Model().graph()
    table, code = options("SoftmaxOptions", beta=2.0), {"customCode": b"Stray"}
    assert_kept(
        graph.returns(graph.op("NEG", [graph.input()], None, table, code, customOptions=[1]))
    )


@pytest.mark.parametrize("table", [None, options("AddOptions")])
def test_an_absent_table_is_not_one_of_defaults(table):
    graph = Model().graph()
    _, file = assert_kept(graph.returns(graph.op("ADD", [graph.input()] * 2, table=table)))
    assert (unpack(file).subgraphs[0].operators[0].builtinOptions is None) == (table is None)


def test_a_result_type_gives_the_option_that_restates_it():
    module = parse("""
        func.func @main(%x: tensor<3xf32>) -> tensor<1xi64> {
          %0 = "tfl.shape"(%x) : (tensor<3xf32>) -> tensor<1xi64>
          return %0 : tensor<1xi64>
        }""")
    file = to_tflite(module)
    (shape,) = litert.run(file, np.zeros(3, np.float32))
    assert (shape.dtype, shape.tolist()) == (np.int64, [3])
    assert "out_type" not in assert_kept(file)[0]


def composite(attributes):
    model = Model()
    graph, inner = model.graph(), model.graph("impl")
    inner.returns(inner.op("NEG", [inner.input()]))
    table = options("StableHLOCompositeOptions", name=b"my.neg", decompositionSubgraphIndex=1)
    table.compositeAttributes = list(attributes)
    return graph.returns(graph.op("STABLEHLO_COMPOSITE", [graph.input()], table=table))


def test_composite_attributes_are_a_dictionary():
    entries = {"axis": -1, "list": [1, "a", None], "map": {"b": b"\1", "c": 0.1}, "on": True}
    text, file = assert_kept(composite(flexbuffers.Dumps(entries)))
    assert "axis = -1 : i64" in text
    assert "raw_attributes" not in text
    assert litert.run(file, np.float32([1, 2]))[0].tolist() == [-1, -2]


def test_odd_composite_attributes_keep_their_bytes_until_edited():
    text, _ = assert_kept(composite(flexbuffers.Dumps({"z": 0.5, "axis": 1})))
    table = unpack(edited(text, "axis = 1", "axis = 2")).subgraphs[0].operators[0].builtinOptions2
    assert flexbuffers.Loads(table.compositeAttributes.tobytes()) == {"axis": 2, "z": 0.5}


@pytest.mark.parametrize("data", [b"", b"not a flexbuffer"])
def test_composite_attributes_that_are_no_map(data):
    assert_kept(composite(data))


@pytest.mark.parametrize(
    ("name", "third"), [("PAD", [9.0]), ("PAD", [None]), ("PADV2", []), ("PADV2", [None])]
)
def test_a_pad_with_the_inputs_of_the_other_is_carried(name, third):
    graph = Model().graph()
    inputs = [graph.input(), graph.constant([[1, 0]], "int32")]
    inputs += [-1 if value is None else graph.constant(value) for value in third]
    text, file = assert_kept(graph.returns(graph.op(name, inputs, [graph.tensor([3])])))
    assert f'code = "{name}"' in text
    (output,) = litert.run(file, np.ones(2, np.float32))
    assert output.tolist() == [9 if third == [9.0] else 0, 1, 1]


def test_a_stale_shape_on_a_bitcast_is_kept():
    graph = Model().graph()
    result = graph.op("BITCAST", [graph.input()], [graph.tensor([7], "INT8")])
    assert "-> tensor<2x4xi8>" in assert_kept(graph.returns(result))[0]


def test_a_splat_in_a_variable_is_only_a_filler():
    text = """func.func @main() -> tensor<2xf32> {
      %state = arith.constant {tfl.is_variable} dense<1.0> : tensor<2xf32>
      %y = "tfl.abs"(%state) : (tensor<2xf32>) -> tensor<2xf32>
      return %y : tensor<2xf32>
    }"""
    assert litert.run(to_tflite(parse(text)))[0].tolist() == [0, 0]
