"""Random operands for ops that sum the products of an input and weights."""

from dataclasses import dataclass
from math import prod

import numpy as np
from xdsl.dialects.builtin import IntegerType, Signedness, f32, i8, i16, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support.compare import random_array
from support.models import options, quantization

i4, u8 = IntegerType(4), IntegerType(8, Signedness.UNSIGNED)
CLAMPS = ["NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"]
TELLING_SCALES = 0.01452, 0.019684, 0.0262
"""Of an input, weights and a result. Rounding the product of the first two to a `float32` changes
the multiplier, even in its 15-bit form."""


@dataclass(frozen=True)
class Scheme:
    input: object
    weights: object
    bias: object
    per_channel: bool = False


SCHEMES = {
    "float": Scheme(f32, f32, f32),
    "uint8": Scheme(u8, u8, i32),
    "int8": Scheme(i8, i8, i32),
    "int8 per channel": Scheme(i8, i8, i32, per_channel=True),
    "int8 by int4": Scheme(i8, i4, i32, per_channel=True),
    "int16": Scheme(i16, i8, i64),
    "int16 per channel": Scheme(i16, i8, i64, per_channel=True),
    "int16 with int32 bias": Scheme(i16, i8, i32, per_channel=True),
    "int16 by int4": Scheme(i16, i4, i64, per_channel=True),
    "int16 by int16": Scheme(i16, i16, i64),
    "hybrid": Scheme(f32, i8, f32),
    "hybrid per channel": Scheme(f32, i8, f32, per_channel=True),
    "hybrid int4": Scheme(f32, i4, f32, per_channel=True),
}


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def sizes(rng, count, most, least=1):
    return rng.integers(least, most, count, endpoint=True).tolist()


def random_window(rng, axes="hw", dilated=True):
    """The options, the window's sizes, and input lengths that it fits."""
    window, strides = sizes(rng, len(axes), 3), sizes(rng, len(axes), 3)
    dilations = sizes(rng, len(axes), 2 if dilated else 1)
    options = {"padding": pick(rng, ["SAME", "VALID"])}
    options |= {f"stride_{axis}": stride for axis, stride in zip(axes, strides, strict=True)}
    if dilated:
        options |= {f"dilation_{a}_factor": d for a, d in zip(axes, dilations, strict=True)}
    spans = (np.array(window) - 1) * dilations + 1
    least = spans if options["padding"] == "VALID" else 1
    return options, window, rng.integers(least, spans + 6).tolist()


def stops(options, window, lengths, axes):
    """The lengths that the convolution gives, of which the transposed one is the gradient."""
    for axis, size, length in zip(axes, window, lengths, strict=True):
        if options["padding"] == "VALID":
            length -= (size - 1) * options.get(f"dilation_{axis}_factor", 1)
        yield -(-length // options[f"stride_{axis}"])


def transposed(build, shape):
    return lambda x, weights, bias, **options: build(shape, weights, x, bias, **options)


def _scales(rng, extent, storage, count=1):
    """Powers of two half of the time, since they make sums fall on ties."""
    exponents = np.round(np.log2(extent)) - storage.bitwidth + rng.uniform(-1, 1, count)
    return (2 ** (exponents.round() if rng.random() < 0.5 else exponents)).astype(np.float32)


def activation_element(rng, storage, extent=4):
    """A type for real numbers that span about `extent`."""
    if storage == f32:
        return f32
    zero_point = 0 if storage == i16 else int(rng.integers(-60, 60)) + 128 * (storage == u8)
    return quantized(storage, _scales(rng, extent, storage), [zero_point])


class RandomLayer:
    def __init__(self, rng, scheme, input_shape, weights_shape, channel_axis):
        self.rng, self.scheme = rng, SCHEMES[scheme]
        self.channels = weights_shape[channel_axis]
        self.input_element = activation_element(rng, self.scheme.input)
        self.input_type = tensor_type(self.input_element, input_shape)
        self.input = random_array(rng, input_shape, dtype_of(self.input_element))
        depth = prod(weights_shape) / self.channels
        self.result_element = activation_element(rng, self.scheme.input, 8 * depth**0.5)
        self.weights_element = storage = self.scheme.weights
        self.weights_array = random_array(rng, weights_shape, dtype_of(storage))
        if storage == f32:
            return
        count = self.channels if self.scheme.per_channel else 1
        axis = channel_axis % len(weights_shape) if count > 1 else None
        zero_points = [int(rng.integers(100, 156)) if storage == u8 else 0] * count
        self.weights_element = quantized(
            storage, _scales(rng, 2, storage, count), zero_points, axis
        )
        if storage != u8:
            most = 2 ** (storage.bitwidth - 1) - 1
            self.weights_array = rng.integers(-most, most, weights_shape, dtype_of(storage), True)

    def weights(self):
        return tfl.const(self.weights_array, self.weights_element)

    def bias(self):
        if (storage := self.scheme.bias) == f32:
            return tfl.const(random_array(self.rng, [self.channels], np.float32))
        scales = np.multiply(self.input_element.scales, self.weights_element.scales)
        element = quantized(storage, scales, [0] * len(scales), 0 if len(scales) > 1 else None)
        return tfl.const((self.rng.normal(size=self.channels) / scales).astype(np.int64), element)

    def options(self):
        """The result type, an activation, and the bias type where LiteRT would assume another."""
        options = {
            "result_type": self.result_element,
            "fused_activation_function": pick(self.rng, CLAMPS),
        }
        if (self.scheme.input, self.scheme.bias) == (i16, i32):
            options["quantized_bias_type"] = i32
        return options


def blockwise_weights(rng, graph, rows, depth, block=32):
    """An int4 tensor of a `support.models` graph, with a float16 scale for each block."""
    scales = graph.constant(rng.uniform(0.1, 1, (rows, depth // block)), "float16")
    details = options("BlockwiseQuantization", scales=scales, zeroPoints=-1, blockSize=block)
    packed = random_array(rng, [rows * depth // 2], np.uint8)
    return graph.tensor([rows, depth], "INT4", packed, quantization=quantization(details=details))
