"""What each op states about its axes, held against what its kernel computes."""

from functools import cache

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i64
from xdsl.ir import BlockArgument

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.interfaces import Elementwise, ReshapeLike, axis_map_of
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.dialects.registry import DIALECTS
from edgeir.dialects.tfl.companions import circle
from edgeir.passes import rebuild
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.optimize.transposes.moves import move_of
from support import ir
from support.compare import assert_same, evaluate, random_array
from support.operator_cases import CASES, Dice, index_range, one_op_model

ROUNDS = 16
INDEXING = ("gather", "gather_nd", "one_hot", "reverse_sequence")
BYTES = quantized(i8, [0.05], [3])


def floats(*shape):
    return tensor_type(f32, shape)


def weights(*shape):
    return tfl.const(np.random.default_rng(shape).normal(0, 0.4, shape).astype(np.float32))


def cell(batch):
    """The weights and the state of an RNN with 4 units, for 5 features."""
    return weights(4, 5), weights(4, 4), weights(4), tfl.const(np.zeros([batch, 4], np.float32))


def sequence_rnn(dice):
    time_major = dice.flag()

    def body(x):
        return tfl.unidirectional_sequence_rnn(x, *cell(2 + time_major), time_major=time_major)

    return ir.function(body, floats(2, 3, 5))


def bidirectional_rnn(dice):
    time_major = dice.flag()

    def body(x, aux):
        cells = *cell(2 + time_major), *cell(2 + time_major)
        aux_weights = weights(4, 6), weights(4, 6)
        return tfl.bidirectional_sequence_rnn(x, *cells, aux, *aux_weights, time_major=time_major)

    return ir.function(body, floats(2, 3, 5), floats(2, 3, 6))


def rnn_with_given_state(dice):
    return ir.function(lambda x, h: tfl.rnn(x, *cell(3)[:3], h), floats(3, 5), floats(3, 4))


def hashtable_find(dice):
    return ir.parse("""
    !table = tensor<1x!tf_type.resource>
    !names = tensor<2x!tf_type.string>
    func.func @main(%x: tensor<3x4xi64>) -> tensor<3x4x!tf_type.string> {
      %t = "tfl.hashtable"() <{table_id = 1 : i32, key_dtype = i64, value_dtype = !tf_type.string}>
        : () -> !table
      %keys = arith.constant dense<[0, 1]> : tensor<2xi64>
      %names = "tfl.pseudo_const"() <{value = dense<["a", "b"]> : !names}> : () -> !names
      %other = "tfl.pseudo_const"() <{value = dense<["c"]> : tensor<1x!tf_type.string>}>
        : () -> tensor<1x!tf_type.string>
      "tfl.hashtable_import"(%t, %keys, %names) : (!table, tensor<2xi64>, !names) -> ()
      %0 = "tfl.hashtable_find"(%t, %x, %other)
        : (!table, tensor<3x4xi64>, tensor<1x!tf_type.string>) -> tensor<3x4x!tf_type.string>
      return %0 : tensor<3x4x!tf_type.string>
    }""")


def stats(dice):
    return ir.parse("""
    func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
      %0 = "quantfork.stats"(%x) <{layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>}>
        : (tensor<2x3xf32>) -> tensor<2x3xf32>
      return %0 : tensor<2x3xf32>
    }""")


def unary(build, element=f32, **options):
    def make(dice):
        return ir.function(lambda x: build(x, **options), tensor_type(element, dice.shape()))

    return make


def norm(build, *parameters):
    def body(x):
        return build(x, *(weights(size) for size in parameters), epsilon=1e-3)

    return lambda dice: ir.function(body, floats(*dice.sizes(3), 5))


MODELS = {
    "tfl.quantize": unary(tfl.quantize, result_type=BYTES),
    "tfl.dequantize": unary(tfl.dequantize, BYTES),
    "tfl.fake_quant": unary(tfl.fake_quant, min=-2.0, max=3.0),
    "tfl.rnn": rnn_with_given_state,
    "tfl.unidirectional_sequence_rnn": sequence_rnn,
    "tfl.bidirectional_sequence_rnn": bidirectional_rnn,
    "tfl.hashtable_find": hashtable_find,
    "quantfork.stats": stats,
    "circle.instance_norm": norm(circle.instance_norm, 5, 5),
    "circle.rms_norm": norm(circle.rms_norm, 5),
}
"""For the ops that `CASES` lacks."""
OPS = {op.name: op for name in DIALECTS.keys() - {"tosa"} for op in DIALECTS[name]().operations}
"""The maps of `tosa` have tests of their own."""
TESTED = {name: OPS[name] for name in (*(f"tfl.{name}" for name in CASES), *MODELS)}


def states_axis_map(op):
    return issubclass(op, TensorOp) and op.axis_map is not TensorOp.axis_map


def for_each_op(condition):
    return pytest.mark.parametrize("name", [name for name, op in TESTED.items() if condition(op)])


@cache
def examples(name):
    """Random uses of an op: its module, the op, its operands' arrays by index, and its results."""
    dice, rng = Dice(name), np.random.default_rng(0)
    builder, found = name.removeprefix("tfl."), []
    for _ in range(ROUNDS):
        bounds = 0, 2
        if name in MODELS:
            module = MODELS[name](dice)
        else:
            operands, options = CASES[builder](dice)
            module, _ = one_op_model(builder, operands, options, declare=tuple)
            if builder in INDEXING:
                bounds = index_range(builder, operands, options)
            elif builder == "embedding_lookup":
                bounds = 0, len(operands[1])
        op = module.body.block.first_op.get_return_op().operands[0].owner
        arrays = {}
        for index, value in enumerate(op.operands):
            if isinstance(value, BlockArgument):
                shape, dtype = shape_of(value), dtype_of(element_of(value))
                is_index = dtype == np.int32 or element_of(value) == i64
                drawn = (
                    rng.integers(*bounds, shape) if is_index else random_array(rng, shape, dtype)
                )
                arrays[index] = np.asarray(drawn, dtype)
        found.append((module, op, arrays, evaluate(module, *arrays.values())))
    return found


def run_like(op, arrays, parameters=None, **properties):
    """The results of the op on arrays of other shapes, and with other constant operands."""
    constants = {i: constant_array(v) for i, v in enumerate(op.operands)} | (parameters or {})

    def body(*arguments):
        given = dict(zip(arrays, arguments, strict=True))
        operands = [given[i] if i in given else tfl.const(c) for i, c in constants.items()]
        elements = [element_of(result) for result in op.results]
        return rebuild(op, operands=operands, result_type=elements, **properties)

    types = [tensor_type(element_of(op.operands[i]), array.shape) for i, array in arrays.items()]
    return evaluate(ir.function(body, *types), *arrays.values())


def picked(array, axis, picks):
    """The array with other samples on an axis, which may hold its samples several times over."""
    rounds, rest = divmod(array.shape[axis], len(picks))
    assert rest == 0
    return array.take(np.add.outer(np.arange(rounds) * len(picks), picks).ravel(), axis)


@for_each_op(lambda op: states_axis_map(op) or op.has_trait(Elementwise))
def test_samples_along_a_parallel_axis_keep_their_results(name):
    """Samples are repeated and dropped, since a softmax would pass if they were only reordered."""
    rng, checked = np.random.default_rng(0), 0
    for module, op, arrays, results in examples(name):
        for axis in filter(lambda axis: axis.is_parallel, axis_map_of(op).axes):
            full = {
                index: own
                for index, own in axis.operands.items()
                if index in arrays
                and not (index in axis.broadcasts and arrays[index].shape[own] == 1)
            }
            sizes = [arrays[index].shape[own] for index, own in full.items()]
            count = min([*sizes, results[0].shape[axis.result]])
            if count < 2:
                continue
            picks = rng.permutation(count)
            picks[0] = picks[-1]
            inputs = arrays | {i: picked(arrays[i], own, picks) for i, own in full.items()}
            for got, result in zip(evaluate(module, *inputs.values()), results, strict=True):
                assert_same(got, picked(result, axis.result, picks))
            checked += 1
    assert checked


@for_each_op(lambda op: states_axis_map(op) or op.has_trait(Elementwise))
def test_a_permutable_op_commutes_with_transposes(name):
    rng, permutable, checked = np.random.default_rng(0), 0, 0
    for _, op, arrays, results in examples(name):
        # The layout pass leaves complex numbers alone.
        if not axis_map_of(op).is_permutable or arrays[min(arrays)].dtype.kind == "c":
            continue
        permutable += 1
        for value in (op.operands[min(arrays)], op.results[0]):
            perm = tuple(rng.permutation(len(shape_of(value))).tolist())
            try:
                move = move_of(op, value, perm)
            except Declined:
                continue
            inputs = arrays | {i: arrays[i].transpose(own) for i, own in move.inputs.items()}
            moved = run_like(op, inputs, move.parameters, **move.properties)
            for got, result in zip(moved, results, strict=True):
                assert_same(got, result.transpose(move.output))
            checked += 1
    assert checked or not permutable


@for_each_op(lambda op: op.has_trait(Elementwise))
def test_an_elementwise_op_works_on_flattened_operands(name):
    for _, op, arrays, (result,) in examples(name):
        flat = {i: np.broadcast_to(array, result.shape).flatten() for i, array in arrays.items()}
        assert_same(run_like(op, flat)[0], result.flatten())


@for_each_op(lambda op: op.has_trait(ReshapeLike))
def test_a_reshape_like_op_keeps_the_order_of_its_elements(name):
    for _, _, arrays, (result,) in examples(name):
        assert_same(result.flatten(), arrays[0].flatten(), tolerance=0)


def test_every_trait_and_axis_map_is_tested():
    has_trait = {
        n for n, op in OPS.items() if op.has_trait(Elementwise) or op.has_trait(ReshapeLike)
    }
    assert has_trait <= TESTED.keys()
    tested = {op.axis_map for op in TESTED.values()}
    untested = {n for n, op in OPS.items() if states_axis_map(op) and op.axis_map not in tested}
    assert untested == {"tfl.custom"}  # It has no kernel.


@pytest.mark.parametrize(
    "op",
    [tfl.SoftmaxOp, tfl.LogSoftmaxOp, tfl.L2NormalizationOp, tfl.LocalResponseNormalizationOp],
)
def test_a_normalisation_is_not_elementwise(op):
    assert not op.has_trait(Elementwise)
