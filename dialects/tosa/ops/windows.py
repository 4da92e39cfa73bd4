"""Convolutions and pools: the ops that slide a window over a tensor with its channels last."""

from abc import ABC
from collections.abc import Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import f16, f32, i16, i32
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    BOOL,
    TENSOR,
    AxisMap,
    Dims,
    MappedAxis,
    Shape,
    element_of,
    is_float,
    storage_of,
)
from edgeir.dialects.core.elements import stored_bits
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Dim, merge_dim, product, with_rank
from edgeir.dialects.tosa.constraints import (
    ACCUMULATOR,
    HEIGHT_AND_WIDTH,
    NAN_MODE,
    PADDING,
    i48,
    integers,
    scalar_like,
)
from edgeir.dialects.tosa.ops.base import PureOp, verify_zero_points
from edgeir.dialects.tosa.profiles import (
    FLOAT8S,
    FLOATS,
    Types,
    for_each,
)


def sum_of_products(value: SSAValue) -> InferredElement:
    """The usual result of a convolution or a matmul of such elements."""
    element = storage_of(element_of(value))
    if is_float(element):
        return InferredElement(f16 if stored_bits(element) == 8 else element, Certainty.USUAL)
    return InferredElement(i48 if element == i16 else i32, Certainty.USUAL)


def _positions(
    sizes: Dims, kernel: Dims, pad: Sequence[int], stride: Sequence[int], dilation: Sequence[int]
) -> Dims:
    """How many windows fit along each axis. The last must end where the padding does."""

    def along(axis: int, size: Dim, taps: Dim) -> Dim:
        if size is None or taps is None:
            return None
        padded, window = size + sum(pad[2 * axis : 2 * axis + 2]), (taps - 1) * dilation[axis] + 1
        if padded < window or (padded - window) % stride[axis]:
            raise VerifyException(
                f"needs its windows to fit exactly, but along axis {axis + 1} windows of {window} "
                f"at a stride of {stride[axis]} do not fit a padded size of {padded}"
            )
        return (padded - window) // stride[axis] + 1

    return tuple(along(axis, *pair) for axis, pair in enumerate(zip(sizes, kernel, strict=True)))


def _verify_accumulator(op: PureOp, input: SSAValue) -> None:
    if not op.ignores("acc_type") and not op.option("acc_type") == element_of(input) == f16:
        raise VerifyException(f"needs an 'acc_type' of {op.infer_property('acc_type')}")


class ConvolutionOp(PureOp, ABC):
    """The sum of (input - input_zp) * (weight - weight_zp) over each window, plus the bias."""

    INFERRED: ClassVar[tuple[str, ...]] = ("acc_type",)

    input = operand_def(TENSOR)
    weight = operand_def(TENSOR)
    bias = operand_def(TENSOR)
    input_zp = operand_def(scalar_like("input"))
    weight_zp = operand_def(scalar_like("weight"))
    acc_type = ACCUMULATOR.required()
    local_bound = BOOL.implied(False)
    output = result_def(TENSOR)
    traits = traits_def(
        Types(
            *FLOATS,
            "i8 i8 i32 -> i32",
            "i8 i4 i32 -> i32",
            "i16 i8 i48 -> i48",
            *for_each("T T f16 -> f16", *FLOAT8S),
        )
    )

    def infer_property(self, name: str) -> Any:
        result = sum_of_products(self.input).type
        is_wide_float = is_float(result) and stored_bits(element_of(self.input)) > 8
        return f32 if is_wide_float else result

    def infer_element(self) -> InferredElement:
        bias = element_of(self.bias)
        return InferredElement(bias, Certainty.FIXED if is_float(bias) else Certainty.USUAL)

    def sizes(self, rank: int) -> tuple[Dim, Dims, Dims, Dim]:
        """The batch, the input's and the kernel's sizes, and the channels of the result."""
        batch, *image, channels = with_rank(self.input, rank, "input")
        outputs, *kernel, inputs = with_rank(self.weight, rank, "weight")
        merge_dim(channels, inputs, "the channels of 'input' and 'weight'")
        return batch, tuple(image), tuple(kernel), self.biased(outputs)

    def biased(self, channels: Dim) -> Dim:
        (biases,) = with_rank(self.bias, 1, "bias")
        what = "the channels of 'bias' and the result"
        return channels if biases == 1 else merge_dim(biases, channels, what)

    def slide(self, image: Dims, kernel: Dims) -> Dims:
        return _positions(image, kernel, *map(self.option, ("pad", "stride", "dilation")))

    def axis_map(self) -> AxisMap:
        return AxisMap([MappedAxis({0: 0}, 0)])

    def verify_(self) -> None:
        super().verify_()
        verify_zero_points(self, "input_zp", "weight_zp")
        kinds = {is_float(element_of(each)) for each in (self.input, self.weight, self.output)}
        if len(kinds) > 1:
            raise VerifyException(
                "needs 'input', 'weight' and its result to be all floats, or none"
            )

    def verify_conformance(self) -> None:
        _verify_accumulator(self, self.input)


@lazy_op_definition
class Conv2DOp(ConvolutionOp):
    """A convolution of NHWC images with OHWI weights."""

    name = "tosa.conv2d"

    dilation = HEIGHT_AND_WIDTH.default((1, 1))
    pad = PADDING.default((0, 0, 0, 0))
    stride = HEIGHT_AND_WIDTH.default((1, 1))

    def infer_shape(self) -> Shape:
        batch, image, kernel, channels = self.sizes(4)
        return batch, *self.slide(image, kernel), channels


@lazy_op_definition
class Conv3DOp(ConvolutionOp):
    """A convolution of NDHWC volumes with ODHWI weights."""

    name = "tosa.conv3d"

    dilation = integers(3, lowest=1).default((1, 1, 1))
    pad = integers(6, lowest=0).default((0, 0, 0, 0, 0, 0))
    stride = integers(3, lowest=1).default((1, 1, 1))

    def infer_shape(self) -> Shape:
        batch, volume, kernel, channels = self.sizes(5)
        return batch, *self.slide(volume, kernel), channels


@lazy_op_definition
class DepthwiseConv2DOp(ConvolutionOp):
    """A convolution of each channel by itself, with HWCM weights, to C * M channels."""

    name = "tosa.depthwise_conv2d"

    dilation = HEIGHT_AND_WIDTH.default((1, 1))
    pad = PADDING.default((0, 0, 0, 0))
    stride = HEIGHT_AND_WIDTH.default((1, 1))

    def infer_shape(self) -> Shape:
        batch, height, width, channels = with_rank(self.input, 4, "input")
        *kernel, inputs, multiplier = with_rank(self.weight, 4, "weight")
        channels = merge_dim(channels, inputs, "the channels of 'input' and 'weight'")
        outputs = self.biased(product((channels, multiplier)))
        return batch, *self.slide((height, width), tuple(kernel)), outputs


@lazy_op_definition
class TransposeConv2DOp(ConvolutionOp):
    """Each pixel adds a copy of the OHWI weights to the result. A negative `out_pad` crops it."""

    name = "tosa.transpose_conv2d"

    out_pad = integers(4).default((0, 0, 0, 0))
    stride = HEIGHT_AND_WIDTH.default((1, 1))

    def infer_shape(self) -> Shape:
        batch, image, kernel, channels = self.sizes(4)
        pad, stride = self.option("out_pad"), self.option("stride")

        def along(axis: int) -> Dim:
            size, taps, ends = image[axis], kernel[axis], pad[2 * axis : 2 * axis + 2]
            if taps is not None and min(ends) <= -taps:
                raise VerifyException(f"needs 'out_pad' to crop less than its kernel of {taps}")
            if size is None or taps is None:
                return None
            return int((size - 1) * stride[axis] + taps + sum(ends))

        return batch, along(0), along(1), channels


class PoolOp(PureOp, ABC):
    input = operand_def(TENSOR)
    kernel = HEIGHT_AND_WIDTH.required()
    pad = PADDING.default((0, 0, 0, 0))
    stride = HEIGHT_AND_WIDTH.default((1, 1))
    output = result_def(TENSOR)
    traits = traits_def(Types(*FLOATS, "i8", "i16", *FLOAT8S))

    def infer_shape(self) -> Shape:
        batch, height, width, channels = with_rank(self.input, 4, "input")
        kernel, pad, stride = map(self.option, ("kernel", "pad", "stride"))
        if max(pad[:2]) >= kernel[0] or max(pad[2:]) >= kernel[1]:
            raise VerifyException(
                f"needs 'pad' {list(pad)} to be less than 'kernel' {list(kernel)}"
            )
        return batch, *_positions((height, width), kernel, pad, stride, (1, 1)), channels

    def axis_map(self) -> AxisMap:
        return AxisMap([MappedAxis({0: a}, a, is_parallel=a in (0, 3)) for a in range(4)])


@lazy_op_definition
class MaxPool2DOp(PoolOp):
    """The largest element of each window."""

    name = "tosa.max_pool2d"

    nan_mode = NAN_MODE.implied("PROPAGATE")


@lazy_op_definition
class AvgPool2DOp(PoolOp):
    """The mean of each window, in which padding does not count."""

    name = "tosa.avg_pool2d"
    INFERRED: ClassVar[tuple[str, ...]] = ("acc_type",)

    input = operand_def(TENSOR)
    input_zp = operand_def(scalar_like("input"))
    output_zp = operand_def(scalar_like("input"))
    acc_type = ACCUMULATOR.required()

    def infer_property(self, name: str) -> Attribute:
        element = element_of(self.input)
        return i32 if not is_float(element) else f16 if stored_bits(element) == 8 else f32

    def verify_(self) -> None:
        super().verify_()
        verify_zero_points(self, "input_zp", "output_zp")
        if is_float(self.acc_type) != is_float(element := element_of(self.input)):
            raise VerifyException(f"cannot sum elements of type {element} as {self.acc_type}")

    def verify_conformance(self) -> None:
        _verify_accumulator(self, self.input)
