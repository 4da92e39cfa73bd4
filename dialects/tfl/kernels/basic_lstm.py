"""The LSTM cell with one matrix of weights, on floats or on unsigned bytes."""

from collections.abc import Callable

import numpy as np

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute, Unsupported, kernel
from edgeir.dialects.core.kernels import floats
from edgeir.dialects.core.kernels.fixed_point import (
    multiply_with_ties_up,
    quantize_multiplier,
    rounding_shift_right,
)
from edgeir.dialects.core.kernels.matmul import exact_product
from edgeir.dialects.core.kernels.transcendental import (
    logistic,
    multiply,
    saturating_shift_left,
    tanh,
)
from edgeir.dialects.core.quant import power_of_two
from edgeir.dialects.tfl.kernels.common import is_quantized, scale_and_zero_point
from edgeir.dialects.tfl.kernels.encoding import Encoding
from edgeir.dialects.tfl.kernels.integer_lstm import FRACTION_POINT, GATE_POINT, fraction_table
from edgeir.dialects.tfl.kernels.recurrent import operands_of, require_types, saturated
from edgeir.dialects.tfl.ops.lstm import BasicLstmOp

_Cell = Callable[[Array, Array, Array, Array], tuple[Array, Array, Array]]
"""A function from the joined inputs, weights, bias and state to output, state and raw gates."""

_STATE_POINT = 11
_BYTES = Encoding(np.dtype(np.uint8), 2**-7, 128)
"""How LiteRT reads the inputs and writes the output, whatever their types say."""


def _float_cell(op: BasicLstmOp) -> _Cell:
    require_types(op, **dict.fromkeys(operands_of(op), np.float32))

    def step(x: Array, weights: Array, bias: Array, state: Array) -> tuple[Array, Array, Array]:
        gates = x @ weights.T + bias
        admit, candidate, keep, show = np.split(gates, 4, -1)
        state = floats.logistic(admit) * floats.tanh(candidate) + floats.logistic(keep) * state
        return floats.logistic(show) * floats.tanh(state), state, gates

    return step


def _integer_cell(op: BasicLstmOp) -> _Cell:
    require_types(op, data_input=np.uint8, prev_activ_input=np.uint8, weights_input=np.uint8)
    require_types(op, biases_input=np.int32, prev_state_input=np.int16)
    if power_of_two(Encoding.of(op.state_output).scale) != -_STATE_POINT:
        raise Unsupported(f"the scale of the state must be 2^-{_STATE_POINT}")
    stored = Encoding.of(op.weights_input)
    to_gates = quantize_multiplier(scale_and_zero_point(op.biases_input)[0] * (1 << GATE_POINT))
    logistics, tangents = fraction_table(logistic, GATE_POINT), fraction_table(tanh, GATE_POINT)

    def step(x: Array, weights: Array, bias: Array, state: Array) -> tuple[Array, Array, Array]:
        sums = exact_product(_BYTES.steps(x), stored.steps(weights)) + bias
        gates = saturated(multiply_with_ties_up(sums, *to_gates), np.int16)
        admit, candidate, keep, show = np.split(gates, 4, -1)
        added = multiply(logistics[admit], tangents[candidate], bits=16)
        added = rounding_shift_right(added, FRACTION_POINT - _STATE_POINT)
        state = saturated(added + multiply(logistics[keep], state, bits=16), np.int16)
        activated = tangents[saturating_shift_left(state, GATE_POINT - _STATE_POINT, bits=16)]
        output = rounding_shift_right(multiply(logistics[show], activated, bits=16), 8)
        return _BYTES.store(output), state.astype(np.int16), gates.astype(np.int16)

    return step


@kernel
def basic_lstm(op: BasicLstmOp) -> Execute:
    cell = _integer_cell(op) if is_quantized(op.data_input) else _float_cell(op)
    keeps_output, keeps_state = map(is_variable, (op.prev_activ_input, op.prev_state_input))

    def execute(x: Array, hidden: Array, weights: Array, bias: Array, state: Array) -> list[Array]:
        joined = np.concatenate([x, hidden], -1)
        output, new_state, gates = cell(joined, weights, bias, state)
        if keeps_output:
            hidden[...] = output
        if keeps_state:
            state[...] = new_state
        return [output, new_state, joined, gates]

    return execute
