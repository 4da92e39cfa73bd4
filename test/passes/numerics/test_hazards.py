"""Faults that production compilers have shipped, each planted in a pattern that must be named."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i1, i8, i32
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import from_array
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.passes import constant, pattern, pattern_pass, producer, rebuild, require, run_pipeline
from edgeir.passes.numerics.check import NumericCheck
from support.ir import function, op_names

W, V = np.float32([[2, 3], [5, 7]]), np.float32([[2, 3]])
POOL = {"padding": "VALID", "filter_height": 2, "filter_width": 2, "stride_h": 2, "stride_w": 2}
ONE_BY_ONE = {"padding": "VALID", "stride_h": 1, "stride_w": 1}
DIFFERS, INVALID, RETYPES = "changes the result", "raised VerifyException", "replaces a value"
HAZARDS = []


def hazard(graph, *shapes, caught=DIFFERS, element=f32):
    def add(rewrite):
        types = [tensor_type(element, shape) for shape in shapes]
        name = rewrite.__name__
        faulty = rewrite() if isinstance(rewrite, type) else pattern(rewrite)
        HAZARDS.append(pytest.param(graph, types, faulty, name, caught, id=name))

    return add


def dense_layer(value):
    layer = producer(value, tfl.FullyConnectedOp)
    return layer, constant(layer.filter)


def reverse(x, strides):
    zeros, everything = [0] * len(strides), 2 ** len(strides) - 1
    return tfl.strided_slice(x, zeros, zeros, strides, begin_mask=everything, end_mask=everything)


@hazard(lambda x: tfl.mul(tfl.fully_connected(x, W), [1, 10]), [1, 2])
def scale_along_the_input_axis(op: tfl.MulOp):
    layer, weights = dense_layer(op.lhs)
    return tfl.fully_connected(layer.input, weights * constant(op.rhs))


@hazard(lambda x: tfl.add(tfl.fully_connected(x, W), [4]), [1, 2], caught=INVALID)
def bias_not_broadcast(op: tfl.AddOp):
    layer, weights = dense_layer(op.lhs)
    return tfl.fully_connected(layer.input, weights, constant(op.rhs))


@hazard(lambda x: tfl.add(tfl.fully_connected(tfl.add(x, [1]), V), [[10], [20]]), [2, 2])
def rows_taken_for_a_bias(op: tfl.AddOp):
    layer, weights = dense_layer(op.lhs)
    return tfl.fully_connected(layer.input, weights, constant(op.rhs)[0])


@hazard(
    lambda x: tfl.mul(tfl.fully_connected(tfl.mul(x, r := tfl.const([-2.0])), V, [5]), r), [1, 2]
)
def bias_left_unscaled(op: tfl.MulOp):
    layer, weights = dense_layer(op.lhs)
    return tfl.fully_connected(layer.input, weights * constant(op.rhs), layer.bias)


@hazard(lambda x: tfl.fully_connected(tfl.mul(x, [3, 4]), W), [2, 1], caught=RETYPES)
def widening_mul_dropped(op: tfl.FullyConnectedOp):
    scale = producer(op.input, tfl.MulOp)
    return tfl.fully_connected(scale.lhs, constant(op.filter) * constant(scale.rhs))


@hazard(lambda x: tfl.concatenation(tfl.unpack(x, axis=1, num=3), axis=0), [2, 3, 1])
def unpack_and_concatenate_as_reshape(op: tfl.ConcatenationOp):
    return tfl.reshape(producer(op.operands[0], tfl.UnpackOp).input, shape_of(op.output))


@hazard(lambda x: tfl.transpose(tfl.transpose(x, [1, 0, 2]), [0, 2, 1]), [3, 3, 3])
def permutations_in_the_wrong_order(op: tfl.TransposeOp):
    inner = producer(op.input, tfl.TransposeOp)
    return tfl.transpose(inner.input, constant(op.perm)[constant(inner.perm)])


@hazard(
    lambda a: tfl.add(tfl.batch_matmul(a, W), tfl.transpose(a, [1, 0])),
    [2, 2],
    caught="converge",
)
def transpose_matched_but_not_absorbed(op: tfl.AddOp):
    producer(op.rhs, tfl.TransposeOp)
    return rebuild(op)


@hazard(lambda x: tfl.mul(x, tfl.rsqrt(tfl.sum(tfl.square(x), [0, 1], keep_dims=True))), [2, 2])
def norm_over_all_axes_as_l2(op: tfl.MulOp):
    return tfl.l2_normalization(op.lhs)


@hazard(lambda x: tfl.sum(tfl.sum(x, [-1]), [-1]), [1, 2, 3], caught=RETYPES)
def axes_joined_as_stored(op: tfl.SumOp):
    inner = producer(op.input, tfl.SumOp)
    return tfl.sum(inner.input, [*constant(inner.axes), *constant(op.axes)])


@hazard(
    lambda x: tfl.concatenation([tfl.transpose(x, [0, 2, 3, 1])] * 2, axis=-1),
    [1, 2, 1, 2],
    caught="raised KeyError",
)
def negative_axis_looked_up(op: tfl.ConcatenationOp):
    inner = producer(op.operands[0], tfl.TransposeOp)
    axis = dict(enumerate(inner.permutation))[op.option("axis")]
    return tfl.transpose(tfl.concatenation([inner.input] * 2, axis=axis), inner.perm)


@hazard(lambda x: reverse(x, [1, -1, 1, 1]), [1, 3, 2, 1])
def full_slice_as_identity(op: tfl.StridedSliceOp):
    return op.input


@hazard(lambda x: reverse(x, [-1]), [4], caught=RETYPES)
def masked_end_as_zero(op: tfl.StridedSliceOp):
    return tfl.strided_slice(op.input, [3], [0], [-1])


@hazard(
    lambda x: tfl.average_pool_2d(x, **POOL | {"filter_height": 1, "stride_h": 1}),
    [1, 2, 4, 1],
    caught=RETYPES,
)
def height_and_width_swapped(op: tfl.AveragePool2DOp):
    return rebuild(op, filter_height=2, stride_h=2, filter_width=1, stride_w=1)


@hazard(lambda x: tfl.concatenation([x, x], axis=0), None, caught="raised TypeError")
def rank_taken_for_granted(op: tfl.ConcatenationOp):
    return tfl.transpose(op.operands[0], range(len(shape_of(op.operands[0]))))


@hazard(
    lambda x: tfl.max_pool_2d(tfl.pad(x, [[0, 0], [0, 1], [0, 1], [0, 0]]), **POOL), [1, 3, 3, 4]
)
def zero_pad_into_max_pool(op: tfl.MaxPool2DOp):
    return rebuild(op, operands=[producer(op.input, tfl.PadOp).input], padding="SAME")


@hazard(
    lambda x: tfl.conv_2d(tfl.slice(x, [0, 1, 1, 0], [1, 2, 2, 1]), [[[[2]]]], [0], **ONE_BY_ONE),
    [1, 3, 3, 1],
    caught=INVALID,
)
def crop_as_negative_padding(op: tfl.SliceOp):
    return tfl.pad(op.input, [[-start, 0] for start in constant(op.begin)])


@hazard(
    lambda x: tfl.dequantize(tfl.squeeze(x, squeeze_dims=[0])),
    [1, 1, 2],
    element=quantized(i8, [0.5], [1]),
    caught=RETYPES,
)
def scale_lost_on_a_replacement(op: tfl.SqueezeOp):
    return tfl.reshape(op.input, [1, 2], result_type=quantized(i8, [1.0], [0]))


@hazard(
    lambda x: tfl.dequantize(tfl.quantize(tfl.relu(x), result_type=quantized(i8, [0.5], [0]))), [8]
)
def relu_dropped_before_quantize(op: tfl.QuantizeOp):
    return tfl.quantize(producer(op.input, tfl.ReluOp).input)


@hazard(lambda: tfl.dequantize(tfl.const(np.int8([6, -8, 2, -1]), quantized(i8, [0.25], [0]))))
def signed_constant_clamped(op: tfl.DequantizeOp):
    return np.maximum(constant(op.input), 0) * 0.25


@hazard(lambda a, b: [tfl.add(a, k := tfl.const([10.0, 20.0])), tfl.sub(b, k)], [1, 2], [1, 2])
class SharedConstantChangedInPlace(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, tfl.AddOp):
            op.rhs.owner.value = from_array(-constant(op.rhs))
            rewriter.replace(
                op, tfl.SubOp.create(operands=op.operands, result_types=op.result_types)
            )


@hazard(lambda x: [tfl.mul(x, t := tfl.logistic(tfl.mul(x, 2))), t], [2])
class InnerOutputFusedAway(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, tfl.MulOp) and isinstance(op.rhs.owner, tfl.LogisticOp):
            for use in list(op.rhs.uses):
                if use.operation.name == "func.return":
                    use.operation.operands[use.index] = op.output
                    rewriter.notify_op_modified(use.operation)


@hazard(lambda x: [tfl.transpose(t := tfl.transpose(x, [1, 0]), [1, 0]), tfl.neg(t)], [3, 3])
def transpose_removed_under_its_second_user(op: tfl.TransposeOp):
    require(any(isinstance(use.operation, tfl.TransposeOp) for use in op.output.uses), "no pair")
    return op.input


@hazard(lambda x: tfl.cast(tfl.cast(x, result_type=i32), result_type=i1), [16])
def lossy_cast_dropped(op: tfl.CastOp):
    return tfl.cast(producer(op.input, tfl.CastOp).input)


@hazard(lambda x: tfl.floor_div(x, 1.0), [2])
def floor_division_by_one_dropped(op: tfl.FloorDivOp):
    return op.lhs


@hazard(lambda x: tfl.maximum(tfl.relu(x), 1), [3], caught="raised IndexError")
def absent_bound_taken_for_granted(op: tfl.MaximumOp):
    return tfl.minimum(tfl.maximum(producer(op.lhs, tfl.ReluOp).input, op.rhs), op.operands[2])


@hazard(lambda x: tfl.mul(tfl.fully_connected(x, W, fused_activation_function="RELU"), -2), [1, 2])
def scale_moved_across_the_activation(op: tfl.MulOp):
    layer, weights = dense_layer(op.lhs)
    return tfl.fully_connected(layer.input, weights * -2, fused_activation_function="RELU")


@pytest.mark.parametrize(("graph", "types", "faulty", "name", "caught"), HAZARDS)
def test_faulty_pattern_is_caught_and_named(graph, types, faulty, name, caught):
    pattern_pass("test-hazard", faulty)
    with pytest.raises(DiagnosticError) as failure:
        run_pipeline(function(graph, *types), "test-hazard", instrumentations=[NumericCheck()])
    message = failure.value.diagnostics[0].message
    assert f"'{name}'" in message
    assert caught in message


@pytest.mark.parametrize(("graph", "types", "faulty", "name", "caught"), HAZARDS)
def test_our_own_passes_raise_no_alarm(graph, types, faulty, name, caught):
    module = function(graph, *types)
    size = len(op_names(module))
    run_pipeline(module, "tfl-optimize", instrumentations=[NumericCheck()])
    assert len(op_names(module)) <= size
