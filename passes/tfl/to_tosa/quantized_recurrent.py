"""Integer LSTMs and SVDF, unrolled into the very steps of their kernels. State is a variable."""

import math
from collections.abc import Sequence

import numpy as np
from xdsl.dialects.builtin import i8, i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import Array, constant_array, present
from edgeir.dialects.core.kernels.fixed_point import quantize_multiplier
from edgeir.dialects.core.kernels.transcendental import tanh
from edgeir.dialects.tfl.kernels import integer_lstm
from edgeir.dialects.tfl.kernels.integer_lstm import FRACTION_POINT, NORM_POINT, Normalization
from edgeir.dialects.tfl.kernels.recurrent import svdf_scales
from edgeir.dialects.tfl.ops.lstm import BIASES, OneWayLstm
from edgeir.passes import known, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.legalize.builders import require_few
from edgeir.passes.tfl.to_tosa.build import (
    broadcast,
    cast,
    clamped,
    const,
    joined,
    reshaped,
    sliced,
)
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    Multiplier,
    fits_rescale,
    long_row_sums,
    rounding_shift_right,
    row_sums,
    scaled,
    scaled_result,
    shifted_left,
    shifted_right,
)
from edgeir.passes.tfl.to_tosa.matmuls import dense
from edgeir.passes.tfl.to_tosa.reciprocals import over_root
from edgeir.passes.tfl.to_tosa.steps import encoding_of, kernel_of, offset_by, only_if_quantized
from edgeir.passes.tfl.to_tosa.tables import entries_at
from edgeir.passes.tfl.to_tosa.type_conversion import converted
from edgeir.passes.tfl.to_tosa.variables import Variables, read, write
from edgeir.passes.tfl.to_tosa.weighted_sums import Factors

_INT16 = -(1 << 15), (1 << 15) - 1
_PRODUCT_EXTENT = 1 << 30
"""That of a product of two 16-bit numbers."""


def _weights(value: SSAValue | None, bits: int = 32) -> Array:
    """An absent bias is 0."""
    if (value := present(value)) is None:
        return np.zeros(1, np.int64)
    array = known(constant_array(value), "its weights are not constant")
    is_narrow = array.dtype.kind == "i" and 8 * array.itemsize <= bits
    require(is_narrow, f"its weights or biases are not signed integers of up to {bits} bits")
    return array.astype(np.int64)


def _scaled(x: SSAValue, by: Multiplier, extent: Array | int) -> SSAValue:
    """`scaled`, with room to add a 16-bit number, on its way to be saturated."""
    x = scaled(x, by, extent)
    return x if fits_rescale(by, extent) else clamped(x, -_PRODUCT_EXTENT, _PRODUCT_EXTENT)


def _scaled_sums(x: SSAValue, zero: int, weights: Array, bias: Array, by: Multiplier) -> SSAValue:
    """Rows of bytes less `zero`, times the transposed weights, plus the bias, and rescaled."""
    bias = bias - zero * weights.sum(1)
    extent = 128 * np.abs(weights).sum(1) + np.abs(bias)
    require(extent.max() <= INT32_MAX, "its sums could overflow 32 bits")
    sums = dense(Factors(x, const(weights, i8), const(bias, i32)))
    return reshaped(_scaled(sums, by, extent), [-1, len(weights)])


def _wrapping_sums(terms: SSAValue, bias: Array) -> SSAValue:
    """A matrix of the sums along the last of three axes, plus a bias. They overflow as C's do."""
    rows, columns, _ = static_dims(terms)
    last = broadcast(const(bias[:, None], i32), (rows, columns, 1))
    return reshaped(long_row_sums(joined([terms, last], 2), 16)[1], (rows, columns))


def _clipped(x: SSAValue, limits: Sequence[int], limit: int) -> SSAValue:
    return clamped(x, -limit, limit) if limit > 0 else clamped(x, *limits)


def _activated(table: Array, x: SSAValue) -> SSAValue:
    """A negative number indexes the table from its end."""
    return cast(entries_at(const(table, i16), tosa.bitwise_and(x, 0xFFFF)), i32)


def _variance(x: SSAValue, mean: SSAValue) -> SSAValue:
    """LiteRT's 64-bit difference of squares, worked out in three digits of 10 bits."""
    mask, weight = (1 << NORM_POINT) - 1, (1 << 2 * NORM_POINT) // static_dims(x)[-1]
    squares = tosa.mul(x, x)
    digits = [
        tosa.bitwise_and(squares, mask),
        tosa.bitwise_and(shifted_right(squares, NORM_POINT), mask),
        shifted_right(squares, 2 * NORM_POINT),
    ]
    low, high = tosa.bitwise_and(mean, mask), shifted_right(mean, NORM_POINT)
    mean_digits = tosa.mul(low, low), shifted_left(tosa.mul(low, high), 1), tosa.mul(high, high)
    total, *others = (
        tosa.sub(tosa.mul(row_sums(digit), weight), less)
        for digit, less in zip(digits, mean_digits, strict=True)
    )
    for digit in others:
        total = tosa.add(digit, shifted_right(total, NORM_POINT))
    return total


def _normalized(x: SSAValue, coefficients: Array, bias: Array, how: Normalization) -> SSAValue:
    rows, count = static_dims(x)
    require(count < 1 << 16 and how.least_variance <= INT32_MAX, "its norm could overflow 32 bits")
    total = row_sums(x)
    whole = tosa.intdiv(total, count)
    rest = shifted_left(tosa.sub(total, tosa.mul(whole, count)), NORM_POINT)
    mean = tosa.add(shifted_left(whole, NORM_POINT), tosa.intdiv(rest, count))
    variance = _variance(x, mean)
    variance = tosa.select(tosa.greater(variance, 0), variance, how.least_variance)
    standard = over_root(tosa.sub(shifted_left(x, NORM_POINT), mean), variance)
    weighted = _wrapping_sums(reshaped(tosa.mul(standard, coefficients), (rows, count, 1)), bias)
    weighted = rounding_shift_right(clamped(weighted, -INT32_MAX, math.inf), NORM_POINT)
    return clamped(scaled(weighted, how.to_gate, 1 << (31 - NORM_POINT)), *_INT16)


class _Cell:
    """All gates lie side by side in one matrix product, each with its own multiplier."""

    def __init__(self, op: OneWayLstm) -> None:
        self._op, self._cells = op, static_dims(op.input_to_output_weights)[0]
        self._gates = {name: integer_lstm.gate_of(op, name) for name in op.gates("")}
        self._point, self._limit = integer_lstm.cell_format(op)
        self._hidden_zero = encoding_of(op.input_activation_state).zero_point

    def _operand(self, name: str, bits: int = 32) -> Array:
        return _weights(getattr(self._op, name), bits)

    def _products(self, source: str, x: SSAValue, zero: int, bias: Array) -> SSAValue:
        names = {f"{source}_to_{name}_weights": gate for name, gate in self._gates.items()}
        weights = np.concatenate([self._operand(name) for name in names])
        by = np.repeat([gate.multipliers[name] for name, gate in names.items()], self._cells, 0)
        return _scaled_sums(x, zero, weights, bias, (by[:, 0], by[:, 1]))

    def from_input(self, rows: SSAValue) -> SSAValue:
        # A normalised gate gets its bias afterwards.
        gates = self._gates.items()
        bias = [self._operand(BIASES[name]) * (gate.normalization is None) for name, gate in gates]
        zero = encoding_of(self._op.input).zero_point
        return clamped(self._products("input", rows, zero, np.concatenate(bias)), *_INT16)

    def _gate(self, name: str, totals: SSAValue, cell: SSAValue) -> SSAValue:
        gate, start = self._gates[name], list(self._gates).index(name) * self._cells
        total = sliced(totals, {1: range(start, start + self._cells)})
        if (by := gate.multipliers.get(peephole := f"cell_to_{name}_weights")) is not None:
            term = _scaled(tosa.mul(cell, self._operand(peephole, 16)), by, _PRODUCT_EXTENT)
            total = clamped(tosa.add(total, term), *_INT16)
        if gate.normalization is not None:
            weights = map(self._operand, (f"{name}_layer_norm_coefficients", BIASES[name]))
            total = _normalized(total, next(weights), next(weights), gate.normalization)
        return _activated(gate.activation, total)

    def _output(self, product: SSAValue) -> SSAValue:
        to_hidden, zero, to_state, limit = integer_lstm.output_of(self._op)
        require(-128 <= zero < 128, "a zero point lies outside its storage type")
        # Ahead of a projection, LiteRT reads the zero point with the opposite sign.
        zero = zero if to_state is None else -zero
        x = clamped(offset_by(_scaled(product, to_hidden, _PRODUCT_EXTENT), zero), -128, 127)
        if to_state is not None:
            weights = self._operand("projection_weights", 8), self._operand("projection_bias")
            x = _scaled_sums(cast(x, i8), zero, *weights, to_state)
            x = _clipped(offset_by(x, self._hidden_zero), (-128, 127), limit)
        return cast(x, i8)

    def step(self, direct: SSAValue, hidden: SSAValue, cell: SSAValue) -> tuple[SSAValue, SSAValue]:
        recurrent = self._products("recurrent", hidden, self._hidden_zero, _weights(None))
        totals = clamped(tosa.add(direct, recurrent), *_INT16)
        kept = self._gate("forget", totals, cell)
        if "input" in self._gates:
            admitted = self._gate("input", totals, cell)
        else:
            admitted = tosa.sub(integer_lstm.ONE, kept)
        added = tosa.mul(admitted, self._gate("cell", totals, cell))
        cell = tosa.add(
            rounding_shift_right(tosa.mul(kept, cell), FRACTION_POINT),
            rounding_shift_right(added, 2 * FRACTION_POINT - self._point),
        )
        cell = _clipped(cell, _INT16, self._limit)
        activated = _activated(integer_lstm.fraction_table(tanh, self._point), cell)
        return self._output(tosa.mul(self._gate("output", totals, cell), activated)), cell


@pattern
def lower_integer_lstm(op: OneWayLstm, variables: Variables) -> SSAValue:
    """lstm(x)  =>  the gates of each step, with tables for their activations"""
    only_if_quantized(op.input)
    kernel_of(op)
    x, is_sequence = converted(op.input), not isinstance(op, tfl.LstmOp)
    require(len(static_dims(x)) == 2 + is_sequence, "its input has the wrong rank")
    *outer, features = static_dims(x) if is_sequence else (1, *static_dims(x))
    axis = op.sequence_axes().index("steps") if is_sequence else 0
    steps, batch = outer[axis], outer[1 - axis]
    require_few(steps, "steps")

    tensors = op.input_activation_state, op.input_cell_state
    hidden, cell = (reshaped(read(variables.state(each), each), (batch, -1)) for each in tensors)
    lstm, cell, outputs = _Cell(op), cast(cell, i32), []
    direct = reshaped(lstm.from_input(reshaped(x, (-1, features))), (*outer, -1))
    for step in range(steps):
        share = reshaped(sliced(direct, {axis: range(step, step + 1)}), (batch, -1))
        hidden, cell = lstm.step(share, hidden, cell)
        outputs.append(reshaped(hidden, (batch, 1, -1) if axis else (1, batch, -1)))
    for tensor, state in zip(tensors, (hidden, cell), strict=True):
        write(variables.state(tensor), reshaped(state, static_dims(tensor)))
    return reshaped(joined(outputs, axis), static_dims(op.output))


@pattern
def lower_integer_svdf(op: tfl.SvdfOp, variables: Variables) -> SSAValue:
    """svdf(x)  =>  the newest features join the state, whose weighted sums are rescaled"""
    only_if_quantized(op.input)
    kernel_of(op)
    to_state, to_output = map(quantize_multiplier, svdf_scales(op))
    weights, time_weights = _weights(op.feature_weights), _weights(op.time_weights)
    variable, (batch, units) = variables.state(op.activation_state), static_dims(op.output)
    zero = encoding_of(op.input).zero_point
    features = _scaled_sums(converted(op.input), zero, weights, _weights(None), to_state)

    memory = reshaped(cast(read(variable, op.activation_state), i32), (batch, *time_weights.shape))
    older = range(1, time_weights.shape[1])
    newest = reshaped(clamped(features, *_INT16), (batch, -1, 1))
    memory = joined([sliced(memory, {2: older}), newest], 2) if older else newest
    write(variable, memory)
    terms = reshaped(tosa.mul(memory, time_weights), (batch, units, -1))
    return scaled_result(_wrapping_sums(terms, _weights(op.input_gate_bias)), to_output, 2**31, op)


PATTERNS = (lower_integer_lstm, lower_integer_svdf)
