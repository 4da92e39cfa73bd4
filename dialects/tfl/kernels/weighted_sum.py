"""The arithmetic of convolutions and matrix products: float, hybrid or quantised.

Such an op is a bilinear `Product` of its input and weights, followed by a bias and an activation.
Integers go through the same product as floats, in a type that is wide enough to be exact.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import prod

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core import Array, constant_array, element_of, is_float, present, storage_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Evaluator, Unsupported
from edgeir.dialects.core.graph import post_order
from edgeir.dialects.core.kernels import fixed_point
from edgeir.dialects.core.kernels.matmul import Matmul, exact_dtype, matmul_in_order
from edgeir.dialects.tfl.kernels.common import (
    fused_activation,
    is_quantized,
    scale_and_zero_point,
    scales_and_zero_points,
)
from edgeir.dialects.tfl.kernels.hybrid import quantize_rows, signed_weights
from edgeir.dialects.tfl.ops.base import HasActivation
from edgeir.dialects.tfl.ops.quantization import FakeQuantOp, QuantizeOp
from edgeir.dialects.tfl.ops.window import WindowOp

Product = Callable[[Array, Array], Array]
"""The product of an input and weights. It gives a new array, with the output channels last."""
WeightedSum = Callable[[Product, Array, Array, Array | None], Array]
"""Takes the product, the input, the weights and the bias."""

_HYBRID_EXTENT = 255
_BAND_ELEMENTS = 1 << 15


class Rescaling(Enum):
    """How LiteRT brings integer sums to the result's scale. It varies by op and by type."""

    FIXED_POINT = auto()
    WIDE_FIXED_POINT = auto()
    """Fixed-point rescaling of 64-bit sums."""
    DOUBLE = auto()
    ZERO = auto()


@dataclass(frozen=True)
class IntegerSum:
    """How a quantised layer computes."""

    input_zero: int
    weight_zero: int
    scales: Array
    """From a sum to steps of the result, in doubles: one for each channel, or one for all."""
    rescaling: Rescaling
    output_zero: int


@dataclass(frozen=True)
class Layer:
    """An op that sums the products of an input and weights."""

    op: Operation
    input: SSAValue
    weights: SSAValue
    channel_axis: int
    """The axis of the weights that has the output channels."""

    def __post_init__(self) -> None:
        for operand in filter(present, self.op.operands):
            dtype = dtype_of_value(operand)
            if dtype.kind == "c" or dtype == np.uint64:
                raise Unsupported(f"an operand of {element_of(operand)}")

    @property
    def is_float(self) -> bool:
        return self._kinds == "fff"

    @property
    def is_hybrid(self) -> bool:
        return self._kinds in ("fif", "fuf")

    @property
    def has_one_scale(self) -> bool:
        return not np.ptp(scales_and_zero_points(self.weights)[0])

    @property
    def _kinds(self) -> str:
        values = (self.input, self.weights, self.op.results[0])
        return "".join(dtype_of_value(value).kind for value in values)

    def matmul(self, evaluator: Evaluator) -> Matmul:
        """BLAS, unless floats go on to be quantised, where a last bit can become a whole step."""
        in_order = self.is_float and is_quantized_later(self.op, evaluator)
        return matmul_in_order if in_order else np.matmul

    def float_sum(self) -> WeightedSum:
        activate = self._activation()
        return lambda product, x, weights, bias: activate(biased(product(x, weights), bias))

    def hybrid_sum(self, *, asymmetric: bool, scales_in_turn: bool = False) -> WeightedSum:
        """The input is quantised as it comes, with a scale for each row, or each image of a batch.

        With `scales_in_turn`, sums are multiplied by each scale and not by their product.
        """
        weight_scales, _ = scales_and_zero_points(self.weights)
        if dtype_of_value(self.weights).itemsize > 1:
            raise self._unsupported()
        pack, activate = self._packer(signed_weights, _HYBRID_EXTENT), self._activation()

        def compute(product: Product, x: Array, weights: Array, bias: Array | None) -> Array:
            row_axes = x.ndim - 1 if isinstance(self.op, WindowOp) else 1
            outer, weights = x.shape[:-row_axes], pack(weights)
            rows = x.reshape(*outer, prod(x.shape[-row_axes:]))
            steps, scales = quantize_rows(rows, asymmetric=asymmetric)
            sums = product(steps.reshape(x.shape).astype(weights.dtype, copy=False), weights)
            sums, scales = sums.astype(np.float32), scales.reshape(outer + (1,) * row_axes)
            if scales_in_turn:
                return activate(biased(sums * weight_scales * scales, bias))
            return activate(biased(sums * (weight_scales * scales), bias))

        return compute

    def integer_sum(self, rescaling: Rescaling, *, symmetric: bool = False) -> IntegerSum:
        """With `symmetric`, the zero point of the weights is ignored."""
        if "f" in self._kinds or not all(map(is_quantized, (self.input, self.weights))):
            raise self._unsupported()
        if any(is_float(element_of(operand)) for operand in self.op.operands):
            raise Unsupported("a bias of floats for sums of integers")
        input_scale, input_zero = scale_and_zero_point(self.input)
        weight_scales, weight_zeros = scales_and_zero_points(self.weights)
        output_scale, output_zero = scale_and_zero_point(self.op.results[0])
        if not output_scale > 0:
            raise Unsupported(f"a result with the scale {output_scale}")
        scales = weight_scales.astype(np.float64) * input_scale / output_scale
        weight_zero = 0 if symmetric or len(weight_zeros) > 1 else int(weight_zeros[0])
        return IntegerSum(input_zero, weight_zero, scales, rescaling, output_zero)

    def quantized_sum(self, how: IntegerSum) -> WeightedSum:
        """Sums of integers, brought to the result's scale."""
        input_zero, weight_zero, output_zero = how.input_zero, how.weight_zero, how.output_zero
        rescale = _rescaler(how.rescaling, how.scales)
        limits = np.iinfo(dtype_of_value(self.input))
        extent = max(limits.max - input_zero, input_zero - limits.min)
        pack = self._packer(lambda weights: weights.astype(np.int32) - weight_zero, extent)
        activate, dtype = self._activation(), dtype_of_value(self.op.results[0])

        def compute(product: Product, x: Array, weights: Array, bias: Array | None) -> Array:
            weights = pack(weights)
            sums = product(np.subtract(x, input_zero, dtype=weights.dtype), weights)
            result = np.empty(sums.shape, dtype)
            for band, target in zip(_bands(sums), _bands(result), strict=True):
                steps = rescale(biased(band.astype(np.int64), bias))
                steps += output_zero
                target[...] = activate(steps)
            return result

        return compute

    def _packer(self, decode: Callable[[Array], Array], extent: int) -> Callable[[Array], Array]:
        """Gives weights a type in which products with inputs up to `extent` add up exactly."""

        def pack(weights: Array) -> Array:
            weights = decode(weights)
            others = tuple(np.delete(np.arange(weights.ndim), self.channel_axis))
            heaviest = np.abs(weights, dtype=np.int32).sum(others, np.int64).max(initial=0)
            return weights.astype(exact_dtype(int(heaviest) * extent))

        if (constant := constant_array(self.weights)) is None:
            return pack
        packed = pack(constant)
        return lambda _: packed

    def _activation(self) -> Callable[[Array], Array]:
        if isinstance(self.op, HasActivation):
            return fused_activation(self.op)
        if (dtype := dtype_of_value(self.op.results[0])).kind == "f":
            return lambda x: x.astype(dtype, copy=False)
        return lambda x: x.clip(np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)

    def _unsupported(self) -> Unsupported:
        values = (self.input, self.weights, self.op.results[0])
        kinds = ("quantised " * is_quantized(v) + str(storage_of(element_of(v))) for v in values)
        return Unsupported("an input of {}, weights of {} and a result of {}".format(*kinds))


def biased(sums: Array, bias: Array | None) -> Array:
    if bias is not None:
        sums += bias.ravel()
    return sums


def _bands(array: Array) -> list[Array]:
    """A few rows of channels at a time, so that their 64-bit form stays in the cache."""
    rows = array.reshape(prod(array.shape[:-1]), array.shape[-1])
    height = _BAND_ELEMENTS // (array.shape[-1] + 1) + 1
    return [rows[top : top + height] for top in range(0, len(rows), height)]


def _rescaler(rescaling: Rescaling, scales: Array) -> Callable[[Array], Array]:
    if rescaling is Rescaling.ZERO:
        return np.zeros_like
    if rescaling is Rescaling.DOUBLE:
        return lambda sums: fixed_point.round_half_away(sums * scales)
    multipliers, shifts = fixed_point.quantize_multiplier(scales)
    if rescaling is Rescaling.WIDE_FIXED_POINT:
        return lambda sums: fixed_point.multiply_wide_accumulator(sums, multipliers, shifts)
    return fixed_point.scaler(multipliers, shifts)


def is_quantized_later(op: Operation, evaluator: Evaluator) -> bool:
    """Whether the input of a quantising op in its block depends on the op's first result.

    The search goes forwards, so it costs nothing for the new ops of a rewrite, which lead nowhere.
    """
    leads_there: dict[Operation, bool] = evaluator.state.setdefault(is_quantized_later, {})

    def users(values: Sequence[SSAValue]) -> list[Operation]:
        found = (use.operation for value in values for use in value.uses)
        return [user for user in found if user.parent is op.parent is not None]

    def open_users(each: Operation) -> list[Operation]:
        if each not in leads_there and _quantizes(each):
            leads_there[each] = True
        return [] if each in leads_there else users(each.results)

    first_users = users(op.results[:1])
    for each in post_order(first_users, open_users):
        if each not in leads_there:
            leads_there[each] = any(map(leads_there.get, users(each.results)))
    return any(map(leads_there.get, first_users))


def _quantizes(op: Operation) -> bool:
    """Hybrid ops quantise too."""
    return isinstance(op, (QuantizeOp, FakeQuantOp)) or any(map(is_quantized, op.operands[1:]))
