"""LiteRT's own kernels, as release 2.4 has them. Tests hold these tables against it."""

from typing import cast

from xdsl.ir import Attribute, Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType, is_float
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.ops.base import CLAMPS, activation_of
from edgeir.dialects.tfl.ops.opaque import POST_PROCESS
from edgeir.dialects.tfl.targets.conditions import (
    UNFUSED,
    int8_slopes,
    joins_one_scale,
    keeps_scale,
    only_for,
    pads_in_scale,
    result_scale,
    shift_exponents,
    softmax_quantization,
    symmetric_int16,
)
from edgeir.dialects.tfl.targets.hazards import (
    broadcasting_shifts,
    changing_weights,
    hybrid_batch_matmuls,
    joins_batch_to_columns,
    overwritten_tensors,
)
from edgeir.dialects.tfl.targets.kernel import Kernel, condition, type_name
from edgeir.dialects.tfl.targets.operators import describe, operator_of
from edgeir.dialects.tfl.targets.target import Target
from edgeir.dialects.tfl.versions import for_each_op


@condition("gathers strings from more than a vector")
def _strings_are_a_vector(op: tfl.GatherOp) -> bool:
    return type_name(element_of(op.params)) != "string" or len(shape_of(op.params) or ()) <= 1


@condition("has float inputs, groups, and weights with a single scale")
def _hybrid_groups_per_channel(op: tfl.Conv2DOp) -> bool:
    image, filter, weights = shape_of(op.input), shape_of(op.filter), element_of(op.filter)
    is_grouped = image and filter and image[-1] not in (None, filter[-1])
    return not (is_grouped and isinstance(weights, QuantizedType) and weights.is_per_tensor)


@condition("has float inputs, several channels, and weights with a single scale")
def _hybrid_per_channel(op: tfl.DepthwiseConv2DOp) -> bool:
    """The kernel would read a scale for each channel all the same."""
    weights, has_one_channel = element_of(op.filter), (shape_of(op.filter) or (1,))[-1] == 1
    return has_one_channel or not (isinstance(weights, QuantizedType) and weights.is_per_tensor)


@condition("lists over 8 sizes in 'new_shape'")
def _short_new_shape(op: tfl.ReshapeOp) -> bool:
    return len(op.option("new_shape") or ()) <= 8


@condition(symmetric_int16.objection)
def _requantizes_symmetrically(op: tfl.QuantizeOp) -> object:
    return type_name(element_of(op.input)) != "qi16" or only_for("qi16", symmetric_int16).holds(op)


@condition("has a fused activation that does not clamp")
def _clamps_unless_hybrid(op: tfl.FullyConnectedOp) -> bool:
    is_hybrid = is_float(element_of(op.input)) and not is_float(element_of(op.filter))
    return is_hybrid or activation_of(op) in ("NONE", *CLAMPS)


@condition("has pot_scale_int16, and its result lacks the larger scale of its operands")
def _shifts_one_operand(op: tfl.AddOp | tfl.SubOp) -> bool:
    exponents = shift_exponents(op)
    return exponents is None or exponents[2] == max(exponents[:2])


@condition("has type qui8")
def _is_not_qui8(op: tfl.ReduceProdOp) -> bool:
    return type_name(element_of(op.input)) != "qui8"


_FLOATS = "f32 f16 bf16"
_INTEGERS = "i8 ui8 i16 i32 i64"
_QUANTIZED = "qi8 qui8 qi16"
_NUMBERS = f"{_FLOATS} f64 complex<f32> i1 {_INTEGERS} ui16 ui32 ui64"
_CASTABLE = f"{_NUMBERS} f8 i4 ui4 i2"
_WIDE = "i32 i64"
_INT16 = [symmetric_int16]
_SUM = [symmetric_int16, _shifts_one_operand]
_PACKED = "qi8 qi4 qi2"
_CUSTOM_OPS = ("AudioSpectrogram", "Mfcc", "NumericVerify", POST_PROCESS, "aeq.hadamard_rotation")

_ARITHMETIC = {
    "add": Kernel(f"f32 f16 i16 {_WIDE} qi8 qui8", max_rank=8, conditions=_SUM),
    "sub": Kernel(f"f32 {_WIDE} {_QUANTIZED}", max_rank=8, conditions=_SUM),
    "mul": Kernel(f"f32 f16 complex<f32> i16 {_WIDE} ui32 qi8 qui8", max_rank=8, conditions=_INT16),
    "div": Kernel(f"f32 i32 {_QUANTIZED}", max_rank=8),
    "floor_div": Kernel("f32 i8 i16 i32", max_rank=8),
    "floor_mod": Kernel(f"f32 i8 i16 {_WIDE}", max_rank=8),
    "pow": Kernel("f32 i32", max_rank=8),
    "squared_difference": Kernel("f32 i32 qi8", max_rank=8),
    "maximum minimum": Kernel(f"{_FLOATS} {_INTEGERS}", max_rank=8),
    "bitwise_xor right_shift": Kernel("i8 ui8 i16 ui16 i32 ui32", max_rank=8),
    "atan2": Kernel(f"{_FLOATS} f64"),
    "add_n": Kernel("f32 i32"),
    "equal": Kernel(f"f32 f16 string i1 i16 {_WIDE} qi8 qui8", max_rank=8),
    "not_equal": Kernel(f"f32 f16 string i1 {_WIDE} {_QUANTIZED}", max_rank=8),
    "greater less": Kernel(f"{_FLOATS} i16 {_WIDE} qi8 qui8", max_rank=8),
    "greater_equal less_equal": Kernel(f"f32 f16 i16 {_WIDE} qi8 qui8", max_rank=8),
    "logical_and logical_or": Kernel("i1", max_rank=8),
    "logical_not": Kernel("i1"),
    "abs": Kernel("f32 i16 i32 qi8", conditions=_INT16),
    "neg": Kernel(f"{_FLOATS} i8 i16 {_WIDE}"),
    "sign": Kernel("f32 f64 i32"),
    "ceil square": Kernel("f32"),
    "floor round": Kernel(_FLOATS),
    "cos sin": Kernel("f32 f16"),
    "exp log rsqrt sqrt": Kernel("f32 qi8 qi16", conditions=_INT16),
    "complex_abs imag real": Kernel("complex<f32> complex<f64>"),
    "bucketize": Kernel(f"f32 f64 {_WIDE}"),
    "cast": Kernel({_CASTABLE: _CASTABLE}),
    "quantize": Kernel(
        {
            "f32 f16": f"{_QUANTIZED} qi4 qui4",
            "qi8 qui8 qi4 qui4": f"{_QUANTIZED} qi4 qui4",
            "qi16": "qi8 qi16 qi32",
            "qi32": "qi8 qi16",
        },
        conditions=[_requantizes_symmetrically],
    ),
    "dequantize": Kernel(f"f16 f8 {_QUANTIZED} qi4 qui4 qi2", conditions=_INT16),
}

_ACTIVATIONS = {
    "relu relu6 leaky_relu": Kernel(f"f32 {_QUANTIZED}", conditions=_INT16),
    "relu_0_to_1 relu_n1_to_1 hard_swish": Kernel("f32 qi8 qui8"),
    "prelu": Kernel(f"f32 {_QUANTIZED}", conditions=[int8_slopes]),
    "elu": Kernel("f32 qi8"),
    "gelu": Kernel(f"f32 f16 {_QUANTIZED}"),
    "logistic": Kernel(
        f"{_FLOATS} {_QUANTIZED}",
        conditions=[symmetric_int16, result_scale(qi8=2**-8, qui8=2**-8, qi16=2**-15)],
    ),
    "tanh": Kernel(
        f"{_FLOATS} {_QUANTIZED}", conditions=[symmetric_int16, result_scale(qi16=2**-15)]
    ),
    "softmax": Kernel(f"f32 f16 {_QUANTIZED}", min_rank=1, conditions=[softmax_quantization]),
    "log_softmax": Kernel("f32 qi8 qui8", conditions=[result_scale(qi8=2**-4, qui8=2**-4)]),
    "l2_normalization": Kernel(
        "f32 qi8 qui8", properties=UNFUSED, conditions=[result_scale(qi8=2**-7, qui8=2**-7)]
    ),
}

_LAYERS = {
    "conv_2d": Kernel(
        {"f32": "f32 qi8 qui8 qi4", "qi8": "qi8 qi4", "qui8": "qui8 qi8", "qi16": "qi8 qi4 qi16"},
        conditions=[symmetric_int16, only_for("f32", _hybrid_groups_per_channel)],
    ),
    "depthwise_conv_2d": Kernel(
        {"f32": "f32 qi8", "qi8": "qi8 qi4", "qui8": "qui8", "qi16": "qi8"},
        conditions=[symmetric_int16, only_for("f32", _hybrid_per_channel)],
    ),
    "transpose_conv": Kernel(
        {"f32": "f32 qi8", "qi8 qi16": "qi8", "qui8": "qui8"}, conditions=_INT16
    ),
    "fully_connected": Kernel(
        {
            "f32": f"f32 qui8 {_PACKED}",
            "qi8": _PACKED,
            "qui8": "qui8 qi8",
            "qi16": f"qi16 {_PACKED}",
        },
        conditions=[_clamps_unless_hybrid, only_for("qi16", symmetric_int16)],
    ),
    "batch_matmul": Kernel(
        {"f32": f"f32 {_PACKED} qui4", "qi8": "qi8", "qi16": "qi16 qi8"},
        max_rank=5,
        conditions=_INT16,
    ),
    "conv_3d conv_3d_transpose": Kernel({"f32": "f32"}),
    "average_pool_2d max_pool_2d": Kernel("f32 i8 ui8 i16"),
    "l2_pool_2d local_response_normalization rfft2d fake_quant": Kernel("f32"),
    "resize_bilinear": Kernel("f32 i8 ui8 i16"),
    "resize_nearest_neighbor": Kernel(f"{_FLOATS} i1 i8 ui8 i16 ui16 i32 ui32"),
}

_REDUCTIONS = {
    "mean sum": Kernel(f"f32 {_WIDE} {_QUANTIZED}", conditions=_INT16),
    "reduce_max reduce_min": Kernel(f"f32 {_INTEGERS}", conditions=[keeps_scale]),
    "reduce_prod": Kernel(f"f32 {_INTEGERS}", conditions=[symmetric_int16, _is_not_qui8]),
    "reduce_all reduce_any": Kernel("i1"),
    "arg_max arg_min": Kernel("f32 i1 i8 ui8 i32", _WIDE),
    "cumsum": Kernel(f"f32 {_WIDE}"),
    "topk_v2": Kernel(f"f32 {_INTEGERS}", "i16 i32"),
    "unique": Kernel(f"f32 {_INTEGERS}"),
    "segment_sum unsorted_segment_max unsorted_segment_min": Kernel("f32 i32"),
    "unsorted_segment_prod unsorted_segment_sum": Kernel("f32 i32"),
}

_MOVEMENT = {
    "reshape": Kernel(conditions=[_short_new_shape]),
    "squeeze strided_slice shape rank": Kernel(),
    "slice tile": Kernel(indices=_WIDE),
    "expand_dims fill": Kernel(indices=_WIDE, conditions=[keeps_scale]),
    "transpose": Kernel(f"{_NUMBERS} i4", _WIDE, max_rank=8),
    "broadcast_to": Kernel(f"{_NUMBERS} f8", _WIDE),
    "dynamic_update_slice": Kernel(f"{_NUMBERS} i4", _WIDE, max_rank=8),
    "select dilate": Kernel(_NUMBERS),
    "select_v2": Kernel(_NUMBERS, max_rank=8),
    "embedding_lookup": Kernel(f"{_NUMBERS} i4 i2"),
    "concatenation": Kernel(
        f"{_FLOATS} f8 i1 i4 {_INTEGERS} ui32",
        properties=UNFUSED,
        conditions=[only_for("qi8", joins_one_scale), symmetric_int16],
    ),
    "pack": Kernel(f"f32 f8 {_INTEGERS} ui32", conditions=[joins_one_scale]),
    "unpack": Kernel(f"{_FLOATS} f8 i1 i8 ui8 i16 i32", conditions=[keeps_scale]),
    "split split_v": Kernel(f"f32 f8 {_INTEGERS}", _WIDE),
    "pad": Kernel(f"{_FLOATS} f8 i1 {_INTEGERS}", "i8 i16 i32 i64", max_rank=5),
    "padv2": Kernel(
        f"{_FLOATS} f8 i1 {_INTEGERS}", "i8 i16 i32 i64", max_rank=5, conditions=[pads_in_scale]
    ),
    "mirror_pad": Kernel(_NUMBERS, _WIDE, conditions=[keeps_scale]),
    "gather": Kernel(
        f"{_FLOATS} f8 string i1 i4 {_INTEGERS}", "i16 i32 i64", conditions=[_strings_are_a_vector]
    ),
    "gather_nd": Kernel(f"{_FLOATS} f8 string i1 {_INTEGERS}", "i16 i32 i64"),
    "scatter_nd": Kernel(f"f32 i1 i8 ui8 {_WIDE}"),
    "one_hot": Kernel(f"f32 i1 i8 ui8 {_WIDE}", _WIDE),
    "sparse_to_dense": Kernel(f"f32 i8 ui8 {_WIDE}", _WIDE, max_rank=4),
    "reverse_v2": Kernel(f"{_FLOATS} f8 i1 {_INTEGERS}", max_rank=8),
    "reverse_sequence": Kernel(f"f32 ui8 i16 {_WIDE}", _WIDE),
    "depth_to_space space_to_depth": Kernel(f"f32 i8 ui8 {_WIDE}"),
    "batch_to_space_nd space_to_batch_nd": Kernel(
        _NUMBERS, min_rank=3, max_rank=4, conditions=[keeps_scale]
    ),
    "matrix_diag matrix_set_diag": Kernel(f"f32 {_INTEGERS} ui32"),
    "where": Kernel(f"f32 i1 i8 ui8 {_WIDE} ui32", min_rank=1),
    "zeros_like range": Kernel(f"f32 {_WIDE}"),
    "broadcast_args": Kernel(_WIDE),
}

_NOT_PROBED = (
    "assign_variable bidirectional_sequence_lstm bidirectional_sequence_rnn bitcast call_once "
    "densify embedding_lookup_sparse hashtable hashtable_find hashtable_import hashtable_lookup "
    "hashtable_size if lsh_projection lstm multinomial non_max_suppression_v4 "
    "non_max_suppression_v5 random_standard_normal random_uniform read_variable reduce_window rnn "
    "skip_gram stablehlo_add stablehlo_and stablehlo_case stablehlo_composite stablehlo_gather "
    "stablehlo_maximum stablehlo_minimum stablehlo_multiply stablehlo_pad stablehlo_reduce_window "
    "stablehlo_rng_bit_generator stablehlo_scatter stablehlo_shift_left svdf "
    "unidirectional_sequence_lstm unidirectional_sequence_rnn var_handle while"
)
"""LiteRT has these, and only their versions are checked."""

_KERNELS = for_each_op(
    {
        **_ARITHMETIC,
        **_ACTIVATIONS,
        **_LAYERS,
        **_REDUCTIONS,
        **_MOVEMENT,
        _NOT_PROBED: Kernel(indices=_WIDE),
        "custom": Kernel(properties={"custom_code": _CUSTOM_OPS}),
    }
)

_LATER_VERSIONS = {
    "cos depth_to_space div exp fake_quant floor_mod l2_normalization leaky_relu less_equal": 2,
    "log log_softmax range reduce_prod select_v2 sign sin space_to_depth sqrt": 2,
    "squared_difference squeeze sum where": 2,
    "arg_max arg_min average_pool_2d bidirectional_sequence_lstm bidirectional_sequence_rnn": 3,
    "floor_div gelu greater greater_equal less logistic max_pool_2d mean mirror_pad": 3,
    "reduce_max reduce_min relu relu6 rnn rsqrt sparse_to_dense split_v tanh tile topk_v2": 3,
    "unidirectional_sequence_rnn": 3,
    "batch_to_space_nd lstm maximum minimum not_equal resize_bilinear resize_nearest_neighbor": 4,
    "reverse_v2 select softmax space_to_batch_nd svdf unidirectional_sequence_lstm": 4,
    "abs batch_matmul broadcast_to equal fill pack split sub transpose_conv": 5,
    "add dynamic_update_slice embedding_lookup gather_nd pad padv2 quantize unpack": 6,
    "concatenation depthwise_conv_2d": 7,
    "conv_2d gather mul slice strided_slice": 8,
    "transpose": 9,
    "cast dequantize": 10,
    "fully_connected": 17,
}

LITERT = Target(
    "litert",
    _KERNELS,
    max_version=dict.fromkeys(_KERNELS, 1) | for_each_op(_LATER_VERSIONS),
    hazard_rules=(overwritten_tensors, changing_weights, hybrid_batch_matmuls, broadcasting_shifts),
)

PORTABLE_RANK = 4
"""The rank up to which every kernel takes any shape, in older releases too."""
_OLDER_KERNELS = for_each_op(
    {
        "add sub mul div maximum minimum": Kernel(max_rank=5),
        "l2_normalization prelu squared_difference": Kernel(max_rank=PORTABLE_RANK),
        "transpose": Kernel(f"f32 i1 {_INTEGERS}", _WIDE, max_rank=5),
        "unpack": Kernel("f32 i1 i8 ui8 i16 i32", max_rank=PORTABLE_RANK),
    }
)


def why_not_portable(op: Operation) -> str | None:
    """Why older releases fail on an op, if that is for a limit which newer ones have lifted."""
    if type(op) is tfl.BatchMatMulOp and joins_batch_to_columns(op):
        return f"older releases of LiteRT mix up the batch of this {describe(op)} with adj_x"
    if (older := _OLDER_KERNELS.get(operator_of(op) or "")) is None:
        return None
    objection = next(older.objections(cast(TensorOp, op)), None)
    return objection and f"{describe(op)} does not fit older releases of LiteRT: it {objection}"


def is_portable(operators: str, element: Attribute | None = None, rank: int = 0) -> bool:
    """Whether each of these operators takes a type and a rank, in older releases too.

    Kernels gained ranks and types without a new version, so a file cannot say that it needs them.
    A rewrite that is free to leave the graph alone therefore asks for this.
    """
    for operator in operators.split():
        older = _OLDER_KERNELS.get(operator, Kernel(max_rank=PORTABLE_RANK))
        if not older.takes_rank(rank):
            return False
        if element is not None and not (older.takes(element) and _KERNELS[operator].takes(element)):
            return False
    return True
