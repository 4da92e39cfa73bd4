"""LiteRT's GPU delegate, with quantised models allowed.

These tables were never run on a GPU. They come from the delegate's model_builder.cc and from
gpu_compatibility.cc.
"""

from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.journal import leave_values
from edgeir.dialects.core.shapes import shape_of
from edgeir.dialects.tfl.ops.opaque import MEDIAPIPE_OPERATORS
from edgeir.dialects.tfl.targets.kernel import Kernel, condition, is_static
from edgeir.dialects.tfl.targets.target import Target
from edgeir.dialects.tfl.versions import for_each_op


@condition("has only constant operands")
def _reads_a_computed_tensor(op: Operation) -> bool:
    return not all(map(is_static, op.operands)) or is_static(op.results[0])


@condition("broadcasts between ranks in a way that the delegate does not")
def _broadcasts_simply(op: Operation) -> bool:
    short, long = sorted((shape_of(operand) or () for operand in op.operands), key=len)
    if len(short) in (0, 1, len(long)):
        return True
    if len(long) == 4 and len(short) == 2:
        return short == (long[0], long[3]) or (long[0] == 1 and short == (1, 1))
    return len(long) == 4 and long[0] == 1


@condition("has a result that does not go to just one cast or select")
def _feeds_a_choice(op: Operation) -> bool:
    """An op that is staged has no users yet, and gets the benefit of the doubt."""
    leave_values()  # Ops that are alike differ in their users.
    users = [use.operation for use in op.results[0].uses]
    choices = (tfl.CastOp, tfl.SelectOp, tfl.SelectV2Op)
    return len(users) <= 1 and all(isinstance(user, choices) for user in users)


@condition("chooses between computed matrices, or between tensors that it must broadcast")
def _chooses_whole_tensors(op: tfl.SelectOp | tfl.SelectV2Op) -> bool:
    return all(
        shape in ((), (1,), shape_of(op.output)) and (len(shape) != 2 or is_static(choice))
        for choice in (op.x, op.y)
        if (shape := shape_of(choice)) is not None
    )


@condition("has indices that are not a vector")
def _indices_are_a_vector(op: tfl.GatherOp) -> bool:
    return len(shape_of(op.indices) or ()) == 1


@condition("has indices that are not a row")
def _indices_are_a_row(op: tfl.OneHotOp) -> bool:
    shape = shape_of(op.indices) or ()
    return all(size == 1 for size in shape[len(shape) > 3 : -1])


@condition("has blocks of one element")
def _has_blocks(op: tfl.DepthToSpaceOp | tfl.SpaceToDepthOp) -> bool:
    return bool(op.option("block_size") > 1)


_USUAL = "f32 f16 qi8 qui8"
_FUSED = {"fused_activation_function": ("NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH")}
_MASKS = dict.fromkeys(["ellipsis_mask", "new_axis_mask", "shrink_axis_mask"], (0,))
_CUSTOM_OPS = (*MEDIAPIPE_OPERATORS, "Resampler")

_KERNELS = {
    "abs cos elu exp floor gelu hard_swish log logistic neg rsqrt sign sin sqrt": Kernel(_USUAL),
    "square tanh relu relu6 relu_0_to_1 relu_n1_to_1 leaky_relu prelu": Kernel(_USUAL),
    "floor_div floor_mod maximum minimum pow squared_difference add_n": Kernel(_USUAL),
    "add mul": Kernel(_USUAL, properties=_FUSED, conditions=[_broadcasts_simply]),
    "div sub average_pool_2d max_pool_2d": Kernel(_USUAL, properties=_FUSED),
    "equal greater greater_equal less less_equal not_equal": Kernel(
        _USUAL, conditions=[_feeds_a_choice]
    ),
    "logical_and": Kernel("i1"),
    "select select_v2": Kernel(_USUAL, conditions=[_chooses_whole_tensors]),
    "cast": Kernel({"i1": "f32 f16", "f16": "i1", "f32": "f32 i1 i32", "i32": "f32 i32"}),
    "quantize": Kernel({_USUAL: "qi8 qui8"}),
    "dequantize densify": Kernel(_USUAL),
    "softmax": Kernel(_USUAL, properties={"beta": (1,)}),
    "conv_2d depthwise_conv_2d": Kernel(_USUAL, constant="bias", properties=_FUSED),
    "transpose_conv": Kernel(_USUAL, constant="output_shape bias"),
    "fully_connected": Kernel(_USUAL, constant="bias", properties={"weights_format": ("DEFAULT",)}),
    # The delegate takes adjoints too, and then never reads them.
    "batch_matmul": Kernel(_USUAL, properties={"adj_x": (False,), "adj_y": (False,)}),
    "lstm": Kernel(_USUAL, properties={"fused_activation_function": ("TANH",)}),
    "resize_bilinear resize_nearest_neighbor": Kernel(_USUAL, constant="size"),
    "mean sum reduce_max reduce_min reduce_prod": Kernel(_USUAL, constant="axes"),
    "cumsum": Kernel("f32 f16", constant="axis"),
    "concatenation pack": Kernel(_USUAL),
    "reshape tile transpose split split_v": Kernel(
        _USUAL, constant="shape multiples perm split_dim size_splits"
    ),
    "slice": Kernel(_USUAL, min_rank=3, constant="begin size"),
    "strided_slice": Kernel(_USUAL, min_rank=3, constant="begin end strides", properties=_MASKS),
    "pad padv2": Kernel(_USUAL, min_rank=3, constant="padding constant_values"),
    "mirror_pad": Kernel(_USUAL, min_rank=3, constant="padding", properties={"mode": ("REFLECT",)}),
    "unpack": Kernel(_USUAL),
    "depth_to_space space_to_depth": Kernel(_USUAL, conditions=[_has_blocks]),
    "gather": Kernel(_USUAL, conditions=[_indices_are_a_vector]),
    "one_hot": Kernel(
        "f32",
        constant="depth on_value off_value",
        properties={"axis": (-1,)},
        conditions=[_indices_are_a_row],
    ),
    "custom": Kernel(_USUAL, properties={"custom_code": _CUSTOM_OPS}),
}

_VERSIONS = {
    "cumsum densify gather one_hot prelu reshape select select_v2": 1,
    "abs add add_n cos div elu exp floor floor_div floor_mod gelu log logistic maximum minimum": 2,
    "neg pow rsqrt sign sin sqrt square squared_difference sub tanh logical_and": 2,
    "equal greater greater_equal less less_equal not_equal": 2,
    "relu relu6 relu_0_to_1 relu_n1_to_1 leaky_relu softmax average_pool_2d max_pool_2d": 2,
    "concatenation mirror_pad pad padv2 quantize slice space_to_depth": 2,
    "dequantize mul resize_bilinear resize_nearest_neighbor transpose_conv": 3,
    "lstm strided_slice transpose": 4,
    "conv_2d depthwise_conv_2d": 6,
    "fully_connected": 9,
}

GPU = Target(
    "gpu",
    for_each_op(_KERNELS),
    max_rank=4,
    max_version=for_each_op(_VERSIONS),
    max_inputs={"add_n": 2},
    conditions=[_reads_a_computed_tensor],
    is_delegate=True,
)
