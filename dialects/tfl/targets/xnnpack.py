"""XNNPACK, LiteRT's default delegate, as release 2.4 has it. Tests hold these tables against it."""

from math import prod

from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.journal import remembered_of_all
from edgeir.dialects.core.ops import TensorOp, present
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.ops.opaque import MEDIAPIPE_OPERATORS
from edgeir.dialects.tfl.targets.conditions import (
    CLAMPING,
    joins_one_scale,
    keeps_scale,
    only_for,
    quantization_of,
)
from edgeir.dialects.tfl.targets.hazards import (
    ATTENTION,
    batched_multi_query_attention,
    computed_weights,
    lost_axes,
)
from edgeir.dialects.tfl.targets.kernel import (
    Condition,
    Kernel,
    condition,
    is_among,
    is_static,
    type_name,
)
from edgeir.dialects.tfl.targets.litert import LITERT
from edgeir.dialects.tfl.targets.subgraphs import Survey
from edgeir.dialects.tfl.targets.target import Hazard, Target
from edgeir.dialects.tfl.versions import for_each_op

_FAR_APART = "has scales that are too far apart"


def _scales(op: Operation) -> list[float]:
    """The scale of each quantised operand, relative to the result's."""
    result = quantization_of(op.results[0])
    operands = filter(None, map(quantization_of, op.operands))
    return [scale / result[0] for scale, _ in operands] if result and result[0] else []


def _scales_within(low: float, high: float) -> Condition:
    return Condition(lambda op: all(low <= scale < high for scale in _scales(op)), _FAR_APART)


@condition(_FAR_APART)
def _product_scale_in_range(op: tfl.MulOp) -> bool:
    result = quantization_of(op.output)
    return result is None or 2**-16 <= prod(_scales(op)) * result[0] < 256


@condition("has a slope of 0, or one too far from 1 for its scales")
def _slope_in_range(op: tfl.LeakyReluOp) -> bool:
    alpha = op.option("alpha")
    return alpha != 0 and all(2**-8 <= abs(alpha * scale) <= 128 for scale in _scales(op))


@condition("has an empty tensor")
def _is_not_empty(op: Operation) -> bool:
    return not any(0 in (shape_of(result) or ()) for result in op.results)


@condition("has no bias")
def _has_bias(op: tfl.Conv2DOp | tfl.DepthwiseConv2DOp) -> bool:
    return present(op.bias) is not None


@condition("has quantised weights with a zero point")
def _symmetric_weights(op: tfl.FullyConnectedOp | tfl.BatchMatMulOp) -> bool:
    input, weights = map(quantization_of, op.operands[:2])
    is_signed = type_name(element_of(op.operands[1])) == "qi8"
    return not (input and weights and weights[1] and is_signed)


@condition("has sparse weights")
def _dense_weights(op: tfl.FullyConnectedOp) -> bool:
    return not isinstance(op.filter.owner, (tfl.SparseConstOp, tfl.SparseQConstOp))


@condition("has weights of under 8 bits whose rows do not fill whole bytes")
def _rows_fill_bytes(op: tfl.FullyConnectedOp) -> bool:
    per_byte = {"qi4": 2, "qi2": 4}.get(type_name(element_of(op.filter)), 1)
    return ((shape_of(op.filter) or (0,))[-1] or 0) % per_byte == 0


@condition("unpacks float16 or per-channel data that is not constant")
def _unpacks_only_weights(op: tfl.DequantizeOp) -> bool:
    element = element_of(op.input)
    return is_static(op.output) or (isinstance(element, QuantizedType) and element.is_per_tensor)


@condition("has strides longer than its window")
def _windows_touch(op: TensorOp) -> bool:
    sides = (("stride_h", "filter_height"), ("stride_w", "filter_width"))
    return all(op.option(stride) <= op.option(size) for stride, size in sides)


@condition("has strides longer than its filter")
def _filters_touch(op: tfl.TransposeConvOp) -> bool:
    sizes, strides = (shape_of(op.filter) or ())[1:3], map(op.option, ("stride_h", "stride_w"))
    touch = all(
        size is None or stride <= size for size, stride in zip(sizes, strides, strict=False)
    )
    return touch or op.option("padding") == "VALID"


@condition("reads a scalar, or holds another type than f32, f16, qi8 or qui8")
def _holds_usual_tensor(op: tfl.ReadVariableOp | tfl.AssignVariableOp) -> bool:
    if isinstance(op, tfl.AssignVariableOp):
        return is_among(element_of(op.value), _USUAL)
    return is_among(element_of(op.output), _USUAL) and bool(shape_of(op.output))


@condition("has blocks of one element")
def _has_blocks(op: TensorOp) -> bool:
    return bool(op.option("block_size") > 1)


@condition("reduces no axis")
def _reduces(op: Operation) -> bool:
    return constant_ints(op.operands[1]) != () and shape_of(op.operands[0]) != ()


@condition("gives a vector whose size is left open")
def _states_a_size(op: tfl.ReshapeOp) -> bool:
    stated = op.option("new_shape") if op.shape is None else constant_ints(op.shape)
    return tuple(stated or ()) not in ((-1,), (0,))


@condition("has strides other than 1, or leaves out axes")
def _unit_strides(op: tfl.StridedSliceOp) -> bool:
    return constant_ints(op.strides) == (1,) * len(shape_of(op.input) or ())


@condition("has only one input")
def _joins(op: tfl.ConcatenationOp) -> bool:
    return len(op.values) > 1


_FLOATS = "f32 f16"
_USUAL = "f32 f16 qi8 qui8"
_SAME = {"f32": "f32", "f16": "f16", "qi8": "qi8", "qui8": "qui8"}
_HYBRID = _SAME | {"f32": "f32 qi8"}
_PACKED = "qi8 qi4 qi2"
_MASKS = dict.fromkeys(["ellipsis_mask", "new_axis_mask", "shrink_axis_mask"], (0,))
_CUSTOM_OPS = (*MEDIAPIPE_OPERATORS, ATTENTION)

_KERNELS = {
    "abs ceil cos exp floor gelu hard_swish log neg relu relu6 relu_n1_to_1": Kernel(_FLOATS),
    "round rsqrt sin sqrt square maximum minimum squared_difference": Kernel(_FLOATS),
    "add sub": Kernel(_USUAL, properties=CLAMPING, conditions=[_scales_within(2**-10, 256)]),
    "mul": Kernel(_USUAL, properties=CLAMPING, conditions=[_product_scale_in_range]),
    "div": Kernel(_FLOATS, properties=CLAMPING),
    "prelu": Kernel(_FLOATS, constant="alpha"),
    "elu": Kernel("f32 f16 qi8"),
    "logistic tanh": Kernel(_USUAL),
    "leaky_relu": Kernel(_USUAL, conditions=[_scales_within(2**-8, 128), _slope_in_range]),
    "softmax": Kernel(_FLOATS, properties={"beta": (1,)}),
    "quantize": Kernel(
        {_FLOATS: "f16 qi8 qui8", "qi8": "qi8", "qui8": "qui8"},
        conditions=[_scales_within(2**-8, 128)],
    ),
    "dequantize": Kernel("f16 qi8 qui8", conditions=[_unpacks_only_weights]),
    "densify": Kernel("f32 f16 i8"),
    "conv_2d": Kernel(_HYBRID, constant="filter bias", properties=CLAMPING, conditions=[_has_bias]),
    "depthwise_conv_2d": Kernel(
        _SAME, constant="filter bias", properties=CLAMPING, conditions=[_has_bias]
    ),
    "transpose_conv": Kernel(
        {"f32": "f32 f16 qi8", "qi8": "qi8", "qui8": "qui8"},
        constant="output_shape filter bias",
        properties=CLAMPING,
        conditions=[_filters_touch],
    ),
    "fully_connected": Kernel(
        {"f32": f"f32 {_PACKED}", "f16": f"f16 {_PACKED}", "qi8": _PACKED, "qui8": "qui8"},
        constant="filter bias",
        properties=CLAMPING | {"weights_format": ("DEFAULT",)},
        conditions=[_symmetric_weights, _dense_weights, _rows_fill_bytes],
    ),
    "batch_matmul": Kernel(
        {"f32": "f32 qi8", "f16": "f16", "qi8": "qi8"}, conditions=[_symmetric_weights]
    ),
    "average_pool_2d": Kernel(_FLOATS, properties=CLAMPING, conditions=[_windows_touch]),
    "max_pool_2d": Kernel(
        "f32 qi8 qui8", properties=CLAMPING, conditions=[_windows_touch, keeps_scale]
    ),
    "resize_bilinear": Kernel("f32 qi8 qui8", constant="size", conditions=[keeps_scale]),
    "mean sum reduce_max reduce_min": Kernel(_USUAL, constant="axes", conditions=[_reduces]),
    "reshape": Kernel(_USUAL, constant="shape", conditions=[keeps_scale, _states_a_size]),
    "transpose": Kernel(_USUAL, "i32 i64", min_rank=1, constant="perm", conditions=[keeps_scale]),
    "pad": Kernel(_USUAL, min_rank=1, constant="padding", conditions=[keeps_scale]),
    "slice": Kernel(_USUAL, "i32 i64", min_rank=1, constant="begin size", conditions=[keeps_scale]),
    "strided_slice": Kernel(
        _USUAL,
        min_rank=1,
        constant="begin end strides",
        properties=_MASKS,
        conditions=[keeps_scale, _unit_strides],
    ),
    "concatenation": Kernel(_USUAL, conditions=[_joins, only_for("qui8", joins_one_scale)]),
    "split": Kernel(_USUAL, constant="split_dim", properties={"num_splits": (2, 3, 4)}),
    "depth_to_space": Kernel(_USUAL, conditions=[_has_blocks, keeps_scale]),
    "space_to_depth": Kernel("f32 qi8 qui8", conditions=[_has_blocks, keeps_scale]),
    "var_handle": Kernel(),
    "assign_variable read_variable": Kernel(conditions=[_holds_usual_tensor]),
    "stablehlo_composite": Kernel("f32", properties={"name": (ATTENTION,)}),
    "custom": Kernel("f32", properties={"custom_code": _CUSTOM_OPS}),
}

XNNPACK = Target(
    "xnnpack",
    for_each_op(_KERNELS),
    max_rank=6,
    max_version=LITERT.max_version,  # LiteRT reads the model before any delegate does.
    max_inputs={"concatenation": 5},
    conditions=[_is_not_empty],
    hazard_rules=(*LITERT.hazard_rules, batched_multi_query_attention, computed_weights, lost_axes),
    is_delegate=True,
)


def find_hazards(root: Operation) -> list[Hazard]:
    """What LiteRT computes wrongly in a module or a function, with or without XNNPACK."""
    return list(remembered_of_all(_find_hazards, root))


def _find_hazards(root: Operation) -> list[Hazard]:
    survey = Survey(root)
    found = (hazard for target in (XNNPACK, LITERT) for hazard in target.hazards(survey))
    return list({(hazard.op, type(hazard)): hazard for hazard in found}.values())
