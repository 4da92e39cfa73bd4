"""Loops, branches, calls, state, and the tensors that no operator computes."""

import numpy as np
import pytest

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import Evaluator, MissingKernels
from support import ir
from support.compare import assert_matches_litert, assert_same, evaluate


def parse(text):
    """`T` is a vector of integers, `B` a condition, `R` a handle and `S` a vector of strings."""
    aliases = {"T": "?xi32", "B": "i1", "R": "1x!tf_type.resource", "S": "?x!tf_type.string"}
    return ir.parse("".join(f"!{name} = tensor<{type}>\n" for name, type in aliases.items()) + text)


def ints(*values):
    return np.array(values, np.int32)


DOUBLING = """
func.func @main(%x: !T) -> !T {
  %r = "tfl.while"(%x) ({
  ^bb0(%a: !T):
    %size = "tfl.shape"(%a) : (!T) -> tensor<1xi32>
    %limit = arith.constant dense<10> : tensor<1xi32>
    %more = "tfl.less"(%size, %limit) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    "tfl.yield"(%more) : (tensor<1xi1>) -> ()
  }, {
  ^bb0(%a: !T):
    %twice = "tfl.concatenation"(%a, %a) : (!T, !T) -> !T
    "tfl.yield"(%twice) : (!T) -> ()
  }) : (!T) -> !T
  return %r : !T
}"""


@pytest.mark.parametrize("size", [1, 3, 12])
def test_a_loop_may_change_shapes(size):
    assert_matches_litert(parse(DOUBLING), ints(*range(size)))


def test_an_endless_loop_is_an_error(monkeypatch):
    monkeypatch.setattr("edgeir.dialects.core.evaluation.evaluator.MAX_LOOP_TRIPS", 20)
    with pytest.raises(DiagnosticError, match="has not ended after 20 trips"):
        evaluate(parse(DOUBLING), ints())


@pytest.mark.parametrize("condition", [False, True])
def test_branches_and_calls(condition):
    module = parse("""
    func.func @main(%c: !B, %x: !T) -> (!T, !T, !T) {
      %0 = "tf.If"(%c, %x) <{then_branch = @twice, else_branch = @same}> : (!B, !T) -> !T
      %1 = "tfl.if"(%c) ({
        "tfl.yield"(%x) : (!T) -> ()
      }, {
        %t = stablehlo.composite "test.twice" %x {decomposition = @twice} : (!T) -> !T
        "tfl.yield"(%t) : (!T) -> ()
      }) : (!B) -> !T
      %2, %token = tfl.control_node controls "tfl.zeros_like"(%x) : (!T) -> !T
      %3, %last = tfl.control_node(%token) controls "tfl.concatenation"(%2, %x) : (!T, !T) -> !T
      return %0, %1, %3 : !T, !T, !T
    }
    func.func private @twice(%x: !T) -> !T {
      %0 = "tfl.concatenation"(%x, %x) : (!T, !T) -> !T
      return %0 : !T
    }
    func.func private @same(%x: !T) -> !T {
      %0 = "quantfork.stats"(%x) <{layerStats = dense<[0.0, 1.0]> : tensor<2xf32>}> : (!T) -> !T
      return %0 : !T
    }""")
    outputs = [y.tolist() for y in evaluate(module, np.array(condition), ints(7))]
    assert outputs == ([[7, 7], [7], [0, 7]] if condition else [[7], [7, 7], [0, 7]])


HISTORY = """
func.func @main(%x: !T) -> !T {
  "tfl.call_once"() <{session_init_function = "init"}> : () -> ()
  %other = "tfl.var_handle"() <{shared_name = "other"}> : () -> !R
  "tfl.assign_variable"(%other, %x) : (!R, !T) -> ()
  %v = "tfl.var_handle"() <{shared_name = "history"}> : () -> !R
  %old = "tfl.read_variable"(%v) : (!R) -> !T
  %new = "tfl.concatenation"(%old, %x) : (!T, !T) -> !T
  "tfl.assign_variable"(%v, %new) : (!R, !T) -> ()
  return %old : !T
}
func.func private @init() {
  %v = "tfl.var_handle"() <{shared_name = "INITIALISED"}> : () -> !R
  %start = arith.constant dense<9> : tensor<1xi32>
  "tfl.assign_variable"(%v, %start) : (!R, tensor<1xi32>) -> ()
  return
}"""


def test_a_variable_is_set_up_once_and_lasts():
    main = parse(HISTORY.replace("INITIALISED", "history")).body.block.first_op
    evaluator = Evaluator()
    assert [evaluator.run(main, ints(n))[0].tolist() for n in range(3)] == [[9], [9, 0], [9, 0, 1]]
    assert Evaluator().run(main, ints(5))[0].tolist() == [9]


def test_variables_match_litert():
    assert_matches_litert(parse(HISTORY.replace("INITIALISED", "history")), ints(1, 2))


@pytest.mark.parametrize("condition", [False, True])
def test_a_branch_matches_litert(condition):
    module = parse("""
    func.func @main(%c: !B, %x: !T) -> !T {
      %0 = "tf.If"(%c, %x) <{then_branch = @twice, else_branch = @negated}> : (!B, !T) -> !T
      return %0 : !T
    }
    func.func private @twice(%x: !T) -> !T {
      %0 = "tfl.concatenation"(%x, %x) : (!T, !T) -> !T
      return %0 : !T
    }
    func.func private @negated(%x: !T) -> !T {
      %0 = stablehlo.composite "test.twice" %x {decomposition = @twice} : (!T) -> !T
      %1 = "tfl.neg"(%0) : (!T) -> !T
      return %1 : !T
    }""")
    assert_matches_litert(module, np.array(condition), ints(7))


def test_an_unassigned_variable_is_an_error():
    with pytest.raises(DiagnosticError, match="nothing has been assigned"):
        evaluate(parse(HISTORY), ints(1))


def test_hashtable():
    module = parse("""
    !K = tensor<3x!tf_type.string>
    !V = tensor<3xi64>
    func.func @main(%x: !S) -> (tensor<?xi64>, tensor<1xi64>) {
      %t = "tfl.hashtable"()
        <{table_id = 4 : i32, key_dtype = !tf_type.string, value_dtype = i64}> : () -> !R
      %keys = "tfl.pseudo_const"() <{value = dense<["a", "b", "a"]> : !K}> : () -> !K
      %values = arith.constant dense<[9007199254740993, 2, 3]> : !V
      %others = arith.constant dense<0> : !V
      %default = arith.constant dense<-1> : tensor<1xi64>
      "tfl.hashtable_import"(%t, %keys, %values) : (!R, !K, !V) -> ()
      "tfl.hashtable_import"(%t, %keys, %others) : (!R, !K, !V) -> ()
      %found = "tfl.hashtable_find"(%t, %x, %default) : (!R, !S, tensor<1xi64>) -> tensor<?xi64>
      %size = "tfl.hashtable_size"(%t) : (!R) -> tensor<1xi64>
      return %found, %size : tensor<?xi64>, tensor<1xi64>
    }""")
    assert_matches_litert(module, np.array([b"b", b"c", b"a"], object))


def source(op, type):
    return parse(f"func.func @main() -> {type} {{ %0 = {op} \n return %0 : {type} }}")


@pytest.mark.parametrize(("storage", "start"), [("i8", 5), ("u8", 0), ("i16", 0)])
def test_a_variable_tensor_starts_as_in_litert(storage, start):
    type, held = f"tensor<2x!quant.uniform<{storage}:f32, 0.5:5>>", f"tensor<2xi{storage[1:]}>"
    op = f'"tfl.pseudo_qconst"() <{{value = dense<1> : {held}}}> {{tfl.is_variable}} : () -> {type}'
    assert evaluate(source(op, type))[0].tolist() == [start] * 2


def test_an_arith_constant_can_be_a_variable():
    module = source("arith.constant {tfl.is_variable} dense<3> : tensor<2xi32>", "tensor<2xi32>")
    assert_same(*evaluate(module), ints(0, 0))


def test_an_undefined_tensor_is_zeros():
    module = source('"tfl.pseudo_undefined"() : () -> tensor<2xi32>', "tensor<2xi32>")
    assert_same(*evaluate(module), ints(0, 0))


def test_elided_data_is_reported():
    module = source("arith.constant dense_resource<__elided__> : tensor<2xi32>", "tensor<2xi32>")
    with pytest.raises(MissingKernels, match="its data was elided"):
        evaluate(module)


def dense(size):
    return f"<format = DENSE, dense_size = {size}, segments = [], indices = []>"


def rows(segments, indices):
    return f"<format = SPARSE_CSR, dense_size = 0, segments = {segments}, indices = {indices}>"


@pytest.mark.parametrize(
    ("order", "block_map", "levels"),
    [
        ([0, 1], [], [dense(4), rows([0, 3, 3, 7, 8], [0, 2, 5, 1, 2, 3, 4, 0])]),
        ([1, 0], [], [rows([0, 2], [1, 4]), dense(4)]),
        ([0, 1, 2], [1], [dense(4), rows([0, 1, 1, 3, 4], [2, 0, 1, 1]), dense(2)]),
        ([0, 1, 2, 3], [0, 1], [dense(2), rows([0, 1, 2], [2, 0]), dense(2), dense(2)]),
        ([1, 0, 3, 2], [0, 1], [dense(3), rows([0, 1, 1, 2], [1, 0]), dense(2), dense(2)]),
    ],
)
def test_sparse_constants_expand_as_in_litert(order, block_map, levels):
    module = parse(f"""
    !M = tensor<4x6xf32>
    func.func @main() -> !M {{
      %0 = "tfl.pseudo_sparse_const"() <{{
        compressed_data = dense<{[float(n) for n in range(1, 9)]}> : tensor<8xf32>,
        s_param = #tfl.sparsity_parameter<traversal_order = {order}, block_map = {block_map},
                                          dim_metadata = {", ".join(levels)}>}}> : () -> !M
      %1 = "tfl.densify"(%0) : (!M) -> !M
      return %1 : !M
    }}""")
    assert_matches_litert(module, tolerance=0)
