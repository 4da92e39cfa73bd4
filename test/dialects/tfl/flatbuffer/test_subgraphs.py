"""Functions, their input and output names, signatures and control flow."""

import itertools

import numpy as np
import pytest

from support import litert
from support.ir import parse, to_tflite
from support.models import Model, operator_names, options, unpack
from support.round_trip import assert_kept, edited, negation

X = np.float32([1, -2])
V = "tensor<2xf32>"


def export(text):
    return to_tflite(parse(text.replace("!v", V)))


def io_names(file):
    interpreter = litert.load(file)
    sides = interpreter.get_input_details(), interpreter.get_output_details()
    return [[detail["name"] for detail in side] for side in sides]


def unary(model, name, operator):
    graph = model.graph(name)
    graph.returns(graph.op(operator, [graph.input()]))
    return graph


def test_a_lone_entry_point_is_main():
    text, _ = assert_kept(unary(Model(), "net", "NEG").model)
    assert "func.func @main(" in text
    assert 'tf.entry_function = {inputs = "t0", outputs = "t1"}' in text


@pytest.mark.parametrize("names", [("a", "main"), ("a", "a"), (None, None), ("main", "main")])
def test_subgraphs_keep_their_order_and_names(names):
    model = Model()
    unary(model, names[0], "NEG")
    unary(model, names[1], "ABS")
    assert_kept(model)


def test_main_is_subgraph_0_wherever_it_stands():
    file = export("""
        func.func @other(%x: !v) -> !v { return %x : !v }
        func.func @main(%x: !v) -> !v { return %x : !v }""")
    assert [graph.name for graph in unpack(file).subgraphs] == [b"main", b"other"]


def test_signatures():
    model = Model()
    first, second = unary(model, "neg", "NEG"), unary(model, "abs", "ABS")
    model.signature("second", second, {"x": 0}, {"y": 1})
    model.signature("first", first, {"x": 0}, {"y": 1})
    text, file = assert_kept(model)
    assert 'tf_saved_model.exported_names = ["second"]' in text
    assert 'tf_saved_model.index_path = ["y"]' in text
    assert litert.load(file).get_signature_runner("second")(x=X)["y"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("signatures", "is_spelled_out"),
    [
        ([({"b": 0, "a": 1}, {"q": 2, "p": 2})], False),
        ([({"a": 1}, {})], False),
        ([({"a": 0}, {"p": 2})] * 2, False),
        ([({"a": 0, "b": 0}, {})], True),
        ([({"a": 0}, {}), ({"b": 1}, {"p": 2})], True),
    ],
)
def test_irregular_signatures(signatures, is_spelled_out):
    graph = Model().graph()
    result = graph.op("MAXIMUM", [graph.input(), graph.input()])
    for number, sides in enumerate(signatures):
        graph.model.signature(f"key{number}", graph, *sides)
    text, _ = assert_kept(graph.returns(result, result))
    assert ("edgeir.signatures" in text) == is_spelled_out


def test_outputs_that_no_operator_produces():
    graph = Model().graph()
    _, file = assert_kept(graph.returns(graph.input(), graph.constant([3, 4])))
    assert [output.tolist() for output in litert.run(file, X)] == [[1, -2], [3, 4]]


def test_io_names_belong_to_the_function():
    text, _ = assert_kept(negation().model)
    assert io_names(edited(text, 'loc("t1")', 'loc("other")')) == [["x"], ["t1"]]


def test_locations_name_the_io_of_a_function_that_states_no_names():
    file = export("""
        func.func @main(%x: !v loc("in")) -> !v {
          %0 = "tfl.neg"(%x) : (!v) -> !v loc("out")
          return %0 : !v
        }""")
    assert io_names(file) == [["in"], ["out"]]


@pytest.mark.parametrize(
    ("type", "value", "operators"),
    [
        ("2xf32", X, ["RESHAPE"]),
        ("f32", np.array(3, np.float32), ["RESHAPE"]),
        ("?x2xf32", np.float32([X, X]), ["RESHAPE"]),
        ("?x?xf32", np.float32([X, X]), ["CAST"]),
        ("?x?x!quant.uniform<i8:f32, 0.5:3>", np.int8([[1, -2]]), ["CAST"]),
        ("*xi32", np.int32([1, 2]), ["CAST"]),
        ("?x?x!tf_type.string", np.array([[b"a", b"bc"]]), ["SHAPE", "RESHAPE"]),
    ],
)
def test_a_value_with_two_names_is_copied(type, value, operators):
    file = export(f"""
        func.func @main(%x: tensor<{type}>) -> tensor<{type}>
            attributes {{tf.entry_function = {{inputs = "in", outputs = "out"}}}} {{
          return %x : tensor<{type}>
        }}""")
    assert (operator_names(file), io_names(file)) == (operators, [["in"], ["out"]])
    assert litert.run(file, value)[0].tolist() == value.tolist()


def test_a_constant_with_two_names_is_two_tensors_on_one_buffer():
    file = export("""
        func.func @main() -> (!v, !v) attributes {tf.entry_function = {outputs = "a,b"}} {
          %c = arith.constant dense<[1.0, 2.0]> : !v
          return %c, %c : !v, !v
        }""")
    assert (operator_names(file), io_names(file)) == ([], [[], ["a", "b"]])
    assert [tensor.buffer for tensor in unpack(file).subgraphs[0].tensors] == [1, 1]


def test_if():
    model = Model()
    graph = model.graph()
    unary(model, "then", "NEG")
    unary(model, "else", "ABS")
    table = options("IfOptions", thenSubgraphIndex=1, elseSubgraphIndex=2)
    operands = [graph.input([1], "BOOL"), graph.input()]
    text, file = assert_kept(graph.returns(graph.op("IF", operands, table=table)))
    assert '"tf.If"' in text
    assert "func.func private @then(" in text
    assert litert.run(file, np.array([True]), X)[0].tolist() == [-1, 2]
    assert litert.run(file, np.array([False]), X)[0].tolist() == [1, 2]


def test_call_once_and_resource_variables():
    model = Model()
    graph, setup = model.graph(), model.graph("setup")

    def handle(owner):
        table = options("VarHandleOptions", container=b"", sharedName=b"v")
        return owner.op("VAR_HANDLE", [], [owner.tensor([], "RESOURCE")], table)

    setup.op("ASSIGN_VARIABLE", [handle(setup), setup.constant([3, 4])], [])
    graph.op("CALL_ONCE", [], [], options("CallOnceOptions", initSubgraphIndex=1))
    _, file = assert_kept(graph.returns(graph.op("READ_VARIABLE", [handle(graph)])))
    assert litert.run(file)[0].tolist() == [3, 4]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_while(order):
    """The second body trips LiteRT, but a round trip must not change what a file does."""
    model = Model()
    graph, cond, body = model.graph(), model.graph("cond"), model.graph("body")
    for each in (graph, cond, body):
        each.input([], "INT32"), each.input(), each.input()
    cond.returns(cond.op("LESS", [0, cond.constant(3, "int32")], [cond.tensor([], "BOOL")]))
    count = body.op("ADD", [0, body.constant(1, "int32")], [body.tensor([], "INT32")])
    body.returns(count, *(1 + index for index in order))
    results = [graph.tensor([], "INT32"), graph.tensor(), graph.tensor()]
    table = options("WhileOptions", condSubgraphIndex=1, bodySubgraphIndex=2)
    graph.op("WHILE", [0, 1, 2], results, table)
    _, file = assert_kept(graph.returns(*results))
    inputs = np.array(0, np.int32), X, 10 * X
    np.testing.assert_equal(litert.run(file, *inputs), litert.run(model.pack(), *inputs))


@pytest.mark.parametrize("yielded", list(itertools.product("abcs", repeat=3))[::3])
def test_a_loop_may_yield_its_values_in_any_order(yielded):
    carried = "tensor<i32>, !v, !v, !v"
    arguments = "%i: tensor<i32>, %a: !v, %b: !v, %c: !v"
    file = export(f"""
        func.func @main(%x: !v, %y: !v, %z: !v, %step: !v) -> (!v, !v, !v) {{
          %zero = arith.constant dense<0> : tensor<i32>
          %one = arith.constant dense<1> : tensor<i32>
          %r:4 = "tfl.while"(%zero, %x, %y, %z) ({{
          ^bb0({arguments}):
            %more = "tfl.less_equal"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i1>
            "tfl.yield"(%more) : (tensor<i1>) -> ()
          }}, {{
          ^bb0({arguments}):
            %next = tfl.add %i, %one : tensor<i32>
            %s = tfl.add %a, %step : !v
            "tfl.yield"(%next, %{", %".join(yielded)}) : ({carried}) -> ()
          }}) : ({carried}) -> ({carried})
          return %r#1, %r#2, %r#3 : !v, !v, !v
        }}""")
    *values, step = inputs = [X * 10**power for power in range(4)]
    for _ in range(2):
        named = dict(zip("abcs", [*values, values[0] + step], strict=True))
        values = [named[name] for name in yielded]
    np.testing.assert_equal(litert.run(file, *inputs), values)


CALLEES = """
    func.func private @neg(%x: !v) -> !v {
      %0 = "tfl.neg"(%x) : (!v) -> !v
      return %0 : !v
    }
    func.func private @square(%x: !v) -> !v {
      %0 = tfl.mul %x, %x : !v
      return %0 : !v
    }"""


@pytest.mark.parametrize(
    ("otherwise", "subgraphs", "expected"),
    [
        ("func.call @square(%x) : (!v) -> !v", [b"main", b"neg", b"square"], [1, 4]),
        ("tfl.mul %y, %c : !v", [b"main", b"square", b"main_then", b"main_else"], [30, -60]),
    ],
)
def test_if_with_regions(otherwise, subgraphs, expected):
    file = export(f"""
        func.func @main(%p: tensor<i1>, %x: !v, %y: !v) -> !v {{
          %c = arith.constant dense<3.0> : !v
          %0 = "tfl.if"(%p) ({{
            %1 = func.call @neg(%x) : (!v) -> !v
            "tfl.yield"(%1) : (!v) -> ()
          }}, {{
            %1 = {otherwise}
            "tfl.yield"(%1) : (!v) -> ()
          }}) : (tensor<i1>) -> !v
          return %0 : !v
        }}{CALLEES}""")
    assert [graph.name for graph in unpack(file).subgraphs] == subgraphs
    assert litert.run(file, np.array(True), X, 10 * X)[0].tolist() == [-1, 2]
    assert litert.run(file, np.array(False), X, 10 * X)[0].tolist() == expected


def test_calls_are_inlined():
    file = export(f"""
        func.func @main(%x: !v) -> !v {{
          %0 = func.call @square(%x) : (!v) -> !v
          %1 = func.call @square(%0) : (!v) -> !v
          %2 = func.call @neg(%1) : (!v) -> !v
          return %2 : !v
        }}{CALLEES}""")
    assert len(unpack(file).subgraphs) == 1
    assert litert.run(file, X)[0].tolist() == [-1, -16]


def ordered(edges):
    graph = negation()
    graph.returns(graph.op("ABS", [graph.op("SQUARE", [0])]), 1)
    graph.model.metadata(b"model_control_dependencies", bytes([1, 1, len(edges) // 2, *edges]))
    return graph.model


def test_control_edges_become_nodes_and_follow_their_operators():
    text, _ = assert_kept(ordered([0, 2, 0, 4]))
    assert text.count("tfl.control_node") == 3
    first = next(line for line in text.split("\n") if "tfl.control_node" in line)
    model = unpack(edited(text, first, f'%new = "tfl.exp"(%arg0) : ({V}) -> {V}\n{first}'))
    assert model.buffers[model.metadata[0].buffer].data.tolist() == [1, 1, 2, 2, 4, 2, 6]


@pytest.mark.parametrize("edges", [[2, 0], [0, 4, 0, 2], [0, 100], []])
def test_control_edges_that_nodes_cannot_give_back_stay_metadata(edges):
    assert "tfl.control_node" not in assert_kept(ordered(edges))[0]


REPEATING_BRANCH = """
func.func @main(%c: tensor<i1>, %x: !v) -> (!v, !v) {
  %0:2 = "tf.If"(%c, %x) <{then_branch = @twice, else_branch = @twice, is_stateless = true}>
    : (tensor<i1>, !v) -> (!v, !v)
  return %0#0, %0#1 : !v, !v
}
func.func private @twice(%x: !v) -> (!v, !v) {
  %0 = "tfl.neg"(%x) : (!v) -> !v
  return %0, %0 : !v, !v
}
"""


def test_a_branch_that_returns_a_value_twice_fills_both_outputs():
    np.testing.assert_array_equal(litert.run(export(REPEATING_BRANCH), np.array(True), X), [-X, -X])


def test_a_file_whose_branch_repeats_a_result_keeps_it():
    file = export(
        REPEATING_BRANCH.replace(
            "!v) {\n  %0 =", "!v) attributes {edgeir.repeats_results} {\n  %0 ="
        )
    )
    assert operator_names(file, 1) == ["NEG"]
    assert_kept(file)
