"""Long short-term memory in integers: 8-bit inputs and weights, 16-bit gates and cell state.

A gate has 12 bits after the point before its activation, and 15 after it.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from edgeir.dialects.core import AffineQuantizedType, Array, Unsupported, element_of
from edgeir.dialects.core.kernels.fixed_point import (
    divide_towards_zero,
    multiply_by_quantized_multiplier,
    quantize_multiplier,
    rounding_shift_right,
)
from edgeir.dialects.core.kernels.matmul import exact_product
from edgeir.dialects.core.kernels.transcendental import inverse_sqrt, logistic, tanh
from edgeir.dialects.core.quant import power_of_two
from edgeir.dialects.tfl.kernels.common import scale_and_zero_point
from edgeir.dialects.tfl.kernels.encoding import Encoding
from edgeir.dialects.tfl.kernels.recurrent import (
    Cell,
    Tensors,
    clipped,
    require_types,
    saturated,
    state_of,
)
from edgeir.dialects.tfl.ops.lstm import BIASES, OneWayLstm

GATE_POINT, FRACTION_POINT = 12, 15
ONE = (1 << FRACTION_POINT) - 1
NORM_POINT = 10
"""Layer normalisation works with this many bits after the point."""
_CELL_POINTS = range(9, 16)

_Multiplier = tuple[Array, Array]


class Normalization(NamedTuple):
    least_variance: int
    """What stands in for a variance under 1."""
    to_gate: _Multiplier


class Gate(NamedTuple):
    multipliers: dict[str, _Multiplier]
    """For the products with each of its weights, by name: direct, recurrent, and any peephole."""
    normalization: Normalization | None
    activation: Array
    """A `fraction_table`."""


class Output(NamedTuple):
    """How the product of the output gate and the activated cell becomes the result."""

    to_hidden: _Multiplier
    hidden_zero: int
    to_state: _Multiplier | None = None
    """For a projection."""
    limit: int = 0


@cache
def fraction_table(function: Callable[[Array, int, int], Array], point: int) -> Array:
    """The function of each 16-bit number. A negative one indexes from the end."""
    return function(np.arange(1 << 16).astype(np.int16), FRACTION_POINT - point, 16)


def _scale(op: OneWayLstm, operand: str) -> np.float32:
    return scale_and_zero_point(getattr(op, operand))[0]


def _intermediate(op: OneWayLstm, name: str) -> tuple[np.float32, int]:
    type = op.option(name)
    if type is None or not isinstance(element := element_of(type), AffineQuantizedType):
        raise Unsupported(f"integers without a quantised '{name}'")
    return np.float32(element.scales[0]), element.zero_points[0]


def _limit(clip: float, scale: np.float32, dtype: type[np.int8 | np.int16]) -> int:
    return int(saturated(np.asarray(np.float32(clip) / scale), dtype))


def _normalized(x: Array, coefficients: Array, bias: Array, how: Normalization) -> Array:
    one, count = 1 << NORM_POINT, x.shape[-1]
    mean = divide_towards_zero(x.sum(-1, keepdims=True) * one, count)
    squares = (x * x).sum(-1, keepdims=True) * (one * one // count)
    variance = divide_towards_zero(squares - mean * mean, one * one)
    variance = np.where(variance < 1, how.least_variance, variance)
    standard = multiply_by_quantized_multiplier(x * one - mean, *inverse_sqrt(variance))
    weighted = rounding_shift_right((standard * coefficients + bias).astype(np.int32), NORM_POINT)
    return saturated(multiply_by_quantized_multiplier(weighted, *how.to_gate), np.int16)


def gate_of(op: OneWayLstm, name: str) -> Gate:
    direct, recurrent = f"input_to_{name}_weights", f"recurrent_to_{name}_weights"
    peephole, norm = f"cell_to_{name}_weights", f"{name}_layer_norm_coefficients"
    require_types(op, **{direct: np.int8, recurrent: np.int8, BIASES[name]: np.int32})
    scale, normalization = np.float32(2.0**-GATE_POINT), None
    if op.has(norm):
        scale, norm_scale = _intermediate(op, f"input_to_{name}_intermediate")[0], _scale(op, norm)
        multiplier, shift = quantize_multiplier(norm_scale)
        least_variance = max(1, int(10000 * norm_scale))
        normalization = Normalization(least_variance, (multiplier, shift + GATE_POINT))
    sources = {direct: "input", recurrent: "input_activation_state"}
    if name != "cell" and op.has(peephole):
        sources[peephole] = "input_cell_state"
    multipliers = {
        weights: quantize_multiplier(_scale(op, weights) * _scale(op, source) / scale)
        for weights, source in sources.items()
    }
    activation = fraction_table(tanh if name == "cell" else logistic, GATE_POINT)
    return Gate(multipliers, normalization, activation)


def _gate(op: OneWayLstm, name: str) -> Callable[[Tensors, Array, Array, Array], Array]:
    """A gate, as a function of the input and both states, each less its zero point."""
    multipliers, normalization, activation = gate_of(op, name)
    direct, recurrent, *peepholes = multipliers

    def compute(tensors: Tensors, x: Array, hidden: Array, cell: Array) -> Array:
        bias = tensors[BIASES[name]]
        terms = [
            exact_product(x, tensors[direct]) + (bias if normalization is None else 0),
            exact_product(hidden, tensors[recurrent]),
            *(cell * tensors[peephole] for peephole in peepholes),
        ]
        total = np.zeros_like(cell)
        for term, multiplier in zip(terms, multipliers.values(), strict=True):
            total = saturated(total + multiply_by_quantized_multiplier(term, *multiplier), np.int16)
        if normalization is not None:
            coefficients = tensors[f"{name}_layer_norm_coefficients"]
            total = _normalized(total, coefficients, bias, normalization)
        return np.asarray(activation[total])

    return compute


def output_of(op: OneWayLstm) -> Output:
    scale, zero = _intermediate(op, "effective_hidden_scale_intermediate")
    to_hidden = quantize_multiplier(np.float32(2.0 ** (-2 * FRACTION_POINT) / np.float64(scale)))
    if not op.has("projection_weights"):
        return Output(to_hidden, zero)
    state_scale = _scale(op, "input_activation_state")
    to_state = quantize_multiplier(_scale(op, "projection_weights") * scale / state_scale)
    limit = _limit(op.option("proj_clip"), _scale(op, "output"), np.int8)
    return Output(to_hidden, zero, to_state, limit)


def _output(op: OneWayLstm) -> Callable[[Tensors, Array], Array]:
    """A function that rescales the product of the output gate and the activated cell."""
    to_hidden, zero, to_state, limit = output_of(op)

    def hidden(product: Array, zero: int) -> Array:
        return saturated(multiply_by_quantized_multiplier(product, *to_hidden) + zero, np.int8)

    if to_state is None:
        return lambda _, product: hidden(product, zero)
    _, state_zero = scale_and_zero_point(op.input_activation_state)

    def project(tensors: Tensors, product: Array) -> Array:
        # Ahead of a projection, LiteRT reads the zero point with the opposite sign.
        sums = exact_product(hidden(product, -zero) + zero, tensors["projection_weights"])
        sums += tensors.get("projection_bias", 0)
        stored = multiply_by_quantized_multiplier(sums, *to_state) + state_zero
        return clipped(saturated(stored, np.int8), limit)

    return project


def cell_format(op: OneWayLstm) -> tuple[int, int]:
    """The bits after the point of the cell state, and the limit to which it is clipped."""
    cell_scale = Encoding.of(op.input_cell_state).scale
    if (point := -(power_of_two(cell_scale) or 0)) not in _CELL_POINTS:
        raise Unsupported("the scale of the cell state must be a power of two, 2^-15 to 2^-9")
    return point, _limit(op.option("cell_clip"), np.float32(cell_scale), np.int16)


def integer_cell(op: OneWayLstm) -> Cell:
    """An LSTM cell on integers. Its activation is always the hyperbolic tangent."""
    require_types(op, input=np.int8, input_activation_state=np.int8, output=np.int8)
    require_types(op, input_cell_state=np.int16)
    point, limit = cell_format(op)
    _, input_zero = scale_and_zero_point(op.input)
    _, state_zero = scale_and_zero_point(op.input_activation_state)
    gates, output = {name: _gate(op, name) for name in op.gates("")}, _output(op)

    def step(tensors: Tensors) -> Array:
        state = state_of(tensors, "input_activation_state")
        cell_state = state_of(tensors, "input_cell_state")
        x, hidden, cell = (a.astype(np.int64) for a in (tensors["input"], state, cell_state))
        inputs = tensors, x - input_zero, hidden - state_zero
        kept = gates["forget"](*inputs, cell)
        admitted = gates["input"](*inputs, cell) if "input" in gates else ONE - kept
        added = admitted * gates["cell"](*inputs, cell)
        cell = rounding_shift_right(kept * cell, FRACTION_POINT)
        cell += rounding_shift_right(added, 2 * FRACTION_POINT - point)
        cell_state[...] = cell = clipped(saturated(cell, np.int16), limit)
        activated = fraction_table(tanh, point)[cell]
        state[...] = output(tensors, gates["output"](*inputs, cell) * activated)
        return state.copy()

    return step
