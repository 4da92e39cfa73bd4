"""TFLite Micro's reference kernels, with every operator registered. Tests hold these against it.

Micro ignores versions. Its shapes hold six sizes, and more overrun memory.
"""

from math import prod

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import stored_sizes
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.ops import present, specialize
from edgeir.dialects.core.shapes import compatible, element_of, shape_of, static_shape
from edgeir.dialects.tfl.ops.opaque import POST_PROCESS, SIGNAL_RFFT
from edgeir.dialects.tfl.targets.conditions import (
    UNFUSED,
    int8_slopes,
    joins_one_scale,
    keeps_scale,
    only_for,
    pads_in_scale,
    quantization_of,
    result_scale,
    softmax_quantization,
    symmetric_int16,
)
from edgeir.dialects.tfl.targets.kernel import Kernel, condition, highest_rank, type_name
from edgeir.dialects.tfl.targets.micro_hazards import unplanned_scratch_buffers, weights_by_offset
from edgeir.dialects.tfl.targets.target import Target
from edgeir.dialects.tfl.versions import for_each_op


@condition("has a tensor of strings")
def _has_no_strings(op: Operation) -> bool:
    return all(type_name(element_of(value)) != "string" for value in (*op.operands, *op.results))


@condition("has dynamic sizes, whose stored values give another number of elements")
def _stored_sizes_agree(op: tfl.ReshapeOp) -> bool:
    """Whether both stored shapes have as many elements, since Micro infers no shapes."""
    return prod(stored_sizes(op.input)) == prod(stored_sizes(op.output))


@condition("has dynamic sizes, whose stored values do not follow from those of its input")
def _stored_shape_follows(op: tfl.PadOp | tfl.PadV2Op | tfl.StridedSliceOp) -> bool:
    if static_shape(shape_of(op.output)) is not None:
        return True
    try:
        shape = specialize(op, [stored_sizes(op.input), *op.operands[1:]]).infer_shape()
    except VerifyException:
        return False
    return compatible(shape, stored_sizes(op.output))


@condition("lacks an input gate, or has peepholes, a projection or layer normalisation")
def _is_plain_lstm(op: tfl.UnidirectionalSequenceLstmOp) -> bool:
    given = [index for index, operand in enumerate(op.operands) if present(operand)]
    return len(op.operands) == 24 and given == [*range(9), *range(12, 16), 18, 19]


@condition("has a tensor of a rank above 4")
def _has_four_axes_at_most(op: Operation) -> bool:
    return highest_rank(op) <= 4


@condition("indexes over 5 axes")
def _indexes_five_axes_at_most(op: tfl.GatherNdOp) -> bool:
    return ((shape_of(op.indices) or (0,))[-1] or 0) <= 5


@condition("counts an axis of its permutation from the end")
def _permutes_from_the_start(op: tfl.TransposeOp) -> bool:
    return min(constant_ints(op.perm) or (0,)) >= 0


@condition("has a scale for each channel")
def _has_one_scale(op: tfl.DequantizeOp) -> bool:
    """The kernel would apply the first scale to all."""
    element = element_of(op.input)
    return not isinstance(element, QuantizedType) or element.is_per_tensor


@condition("pads a tensor whose zero point is not 0")
def _pads_with_zero(op: tfl.SpaceToBatchNdOp) -> bool:
    """The kernel never sets its padding value, which in a cleared arena is 0."""
    _, zero_point = quantization_of(op.output) or (1, 0)
    return not zero_point or not any(constant_ints(op.paddings) or (1,))


@condition("has type i32 and a fused activation")
def _has_no_activation(op: tfl.AddOp) -> bool:
    """The kernel would ignore it."""
    return tfl.activation_of(op) == "NONE"


@condition("has a result whose zero point is not 0")
def _is_centered(op: tfl.TanhOp) -> bool:
    _, zero_point = quantization_of(op.output) or (1, 0)
    return not zero_point


_USUAL = "f32 qi8 qi16"
_MOVABLE = "f32 i8 i16 i32"
_NUMBERS = "f32 f16 bf16 f64 complex<f32> i1 i8 ui8 i16 i32 ui32 i64 ui64"
_CASTABLE = "f32 i1 i8 i16 i32 ui32"
_WIDE = "i32 i64"
_INT16 = [symmetric_int16]
_LAYER = {"f32": "f32", "qi8": "qi8 qi4", "qi16": "qi8"}
_CUSTOM_OPS = (
    *("CIRCULAR_BUFFER", "TFLM_DECODE", POST_PROCESS),
    *("SignalDelay", "SignalEnergy", "SignalFftAutoScale", "SignalFilterBank"),
    *("SignalFilterBankLog", "SignalFilterBankSpectralSubtraction", "SignalFilterBankSquareRoot"),
    *("SignalFramer", "SignalIrfft", "SignalOverlapAdd", "SignalPCAN", SIGNAL_RFFT),
    *("SignalStacker", "SignalWindow"),
)

_ARITHMETIC = {
    "add": Kernel(f"{_USUAL} i32", conditions=[only_for("i32", _has_no_activation)]),
    "sub": Kernel(f"{_USUAL} i32"),
    "mul squared_difference": Kernel(f"{_USUAL} i32", conditions=_INT16),
    "div": Kernel("f32 i32 qi8"),
    "maximum minimum": Kernel(f"{_MOVABLE} i64"),
    "add_n": Kernel("f32 qi8"),
    "equal not_equal": Kernel(f"f32 i1 {_WIDE} qi8"),
    "greater": Kernel(f"{_USUAL} {_WIDE}"),
    "greater_equal less less_equal": Kernel(f"f32 {_WIDE} qi8"),
    "logical_and logical_not logical_or": Kernel("i1"),
    "abs": Kernel("f32 i16 qi8", conditions=_INT16),
    "rsqrt": Kernel(_USUAL, conditions=_INT16),
    "ceil cos exp floor floor_div floor_mod log neg round sin sqrt square": Kernel("f32"),
    "cast": Kernel({_CASTABLE: _CASTABLE}),
    "quantize": Kernel(
        {
            "f32 qi32": "qi8 qi16",
            "qi8": "qi8 qui8 qi16 qi32",
            "qui8": "qi8",
            "qi16": "qi8 qi16 qi32",
        }
    ),
    "dequantize": Kernel({"qi8 qui8 qi16": "f32"}, conditions=[_has_one_scale]),
}

_ACTIVATIONS = {
    "relu": Kernel(_USUAL, conditions=_INT16),
    "relu6": Kernel(_USUAL, conditions=[keeps_scale]),
    "leaky_relu": Kernel(_USUAL),
    "elu hard_swish": Kernel("f32 qi8"),
    "prelu": Kernel(_USUAL, conditions=[int8_slopes, only_for("f32", _has_four_axes_at_most)]),
    "logistic": Kernel(_USUAL, conditions=[symmetric_int16, result_scale(qi8=2**-8, qi16=2**-15)]),
    "tanh": Kernel(
        _USUAL, conditions=[symmetric_int16, _is_centered, result_scale(qi8=2**-7, qi16=2**-15)]
    ),
    "softmax": Kernel(_USUAL, min_rank=1, conditions=[softmax_quantization]),
    "log_softmax": Kernel("f32 qi8", conditions=[result_scale(qi8=2**-4)]),
    "l2_normalization": Kernel("f32 qi8", max_rank=4, properties=UNFUSED),
}

_LAYERS = {
    "conv_2d depthwise_conv_2d fully_connected": Kernel(_LAYER),
    "transpose_conv": Kernel({"f32": "f32", "qi8": "qi8", "qi16": "qi8 qi16"}, _WIDE),
    "batch_matmul": Kernel(
        {"f32": "f32", "qi8": "qi8", "qi16": "qi16"}, max_rank=5, conditions=_INT16
    ),
    "average_pool_2d max_pool_2d": Kernel("f32 i8 i16", conditions=[keeps_scale]),
    "l2_pool_2d": Kernel("f32"),
    "resize_bilinear": Kernel("f32 i8", constant="size"),
    "resize_nearest_neighbor": Kernel("f32 i8 i16", constant="size"),
    "svdf": Kernel({"f32": "f32", "qi8": "qi8"}),
    "unidirectional_sequence_lstm": Kernel(
        {"f32": "f32", "qi8 qi16": "qi8"}, conditions=[_is_plain_lstm]
    ),
}

_REDUCTIONS = {
    "mean sum": Kernel(_USUAL),
    "reduce_max reduce_min": Kernel("f32 i8", conditions=[keeps_scale]),
    "reduce_all": Kernel("i1"),
    "arg_max arg_min": Kernel({"f32 i8": "i32"}),
    "cumsum": Kernel("f32 qi8"),
}

_MOVEMENT = {
    "reshape": Kernel(_NUMBERS, _WIDE, conditions=[_stored_sizes_agree]),
    "squeeze shape": Kernel(_NUMBERS),
    "expand_dims": Kernel("f32 i8 i16", constant="dim"),
    "transpose": Kernel(
        "f32 i8 i16",
        _WIDE,
        min_rank=1,
        max_rank=5,
        constant="perm",
        conditions=[_permutes_from_the_start],
    ),
    "broadcast_to": Kernel(_NUMBERS, _WIDE, max_rank=5, constant="shape"),
    "fill": Kernel("f32 i8 i32", "i8 i16 i32 i64", constant="dims"),
    "zeros_like": Kernel(f"f32 i8 {_WIDE}"),
    "slice": Kernel(f"{_MOVABLE} i1", _WIDE, max_rank=5),
    "strided_slice": Kernel(
        f"{_MOVABLE} i1",
        min_rank=1,
        max_rank=4,
        constant="begin end strides",
        conditions=[_stored_shape_follows],
    ),
    "dynamic_update_slice": Kernel(_MOVABLE, _WIDE, min_rank=1),
    "select_v2": Kernel("f32 i8 i16"),
    "concatenation": Kernel(
        f"{_MOVABLE} i1 i64",
        properties=UNFUSED,
        conditions=[only_for("qi8", joins_one_scale), symmetric_int16],
    ),
    "pack": Kernel(f"{_MOVABLE} i64"),
    "unpack": Kernel(_MOVABLE),
    "split split_v": Kernel(_MOVABLE, _WIDE, constant="split_dim"),
    "pad": Kernel(_MOVABLE, max_rank=5, constant="padding", conditions=[_stored_shape_follows]),
    "padv2": Kernel(
        _MOVABLE,
        max_rank=5,
        constant="padding",
        conditions=[only_for("qi8", pads_in_scale), _stored_shape_follows],
    ),
    "mirror_pad": Kernel("f32 i8", _WIDE),
    "embedding_lookup gather depth_to_space space_to_depth": Kernel("f32 i8"),
    "gather_nd": Kernel("f32 i8", conditions=[_indexes_five_axes_at_most]),
    "batch_to_space_nd": Kernel("f32 i8", min_rank=3, max_rank=4),
    "space_to_batch_nd": Kernel("f32 i8", min_rank=3, max_rank=4, conditions=[_pads_with_zero]),
    "reverse_v2": Kernel(f"{_MOVABLE} i1 ui8 i64"),
    "broadcast_args": Kernel(_WIDE),
}

MICRO = Target(
    "micro",
    for_each_op(
        {
            **_ARITHMETIC,
            **_ACTIVATIONS,
            **_LAYERS,
            **_REDUCTIONS,
            **_MOVEMENT,
            "assign_variable call_once if read_variable var_handle while": Kernel(),
            "custom": Kernel(properties={"custom_code": _CUSTOM_OPS}),
        }
    ),
    max_rank=6,
    max_inputs={"concatenation": 10},
    conditions=[_has_no_strings],
    hazard_rules=[weights_by_offset, unplanned_scratch_buffers],
)
