"""Long short-term memory on floats, with weights of floats or of 8 bits."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.floats import logistic
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.integer_lstm import integer_cell
from edgeir.dialects.tfl.kernels.recurrent import (
    ACTIVATIONS,
    Cell,
    Tensors,
    Weights,
    both_ways,
    clipped,
    one_step,
    over_sequence,
    state_of,
)
from edgeir.dialects.tfl.ops.lstm import BIASES, GatedOp, OneWayLstm

_VARIANCE_FLOOR = 1e-8


def _float_cell(op: GatedOp, side: str) -> Cell:
    weights, activation = Weights(op), ACTIVATIONS[op.option("fused_activation_function")]
    has_input_gate = "input" in op.gates(side)
    cell_clip, projection_clip = op.option("cell_clip"), op.option("proj_clip")

    def gate(name: str, tensors: Tensors, hidden: Array, cell: Array) -> Array:
        """The value of a gate, before its activation."""
        bias = tensors[side + BIASES[name]]
        norm = tensors.get(f"{side}{name}_layer_norm_coefficients")
        total = weights.product(tensors["input"], tensors, f"{side}input_to_{name}_weights")
        if norm is None:
            total += bias
        if (aux := f"{side}aux_input_to_{name}_weights") in tensors:
            total += weights.product(tensors["aux_input"], tensors, aux)
        total += weights.product(hidden, tensors, f"{side}recurrent_to_{name}_weights")
        if (peephole := f"{side}cell_to_{name}_weights") in tensors:
            total += weights.product(cell, tensors, peephole)
        if norm is None:
            return total
        deviation = np.sqrt(total.var(-1, keepdims=True) + _VARIANCE_FLOOR)
        return np.asarray((total - total.mean(-1, keepdims=True)) / deviation * norm + bias)

    def step(tensors: Tensors) -> Array:
        hidden = state_of(tensors, f"{side}input_activation_state")
        cell = state_of(tensors, f"{side}input_cell_state")
        kept = logistic(gate("forget", tensors, hidden, cell))
        admitted = logistic(gate("input", tensors, hidden, cell)) if has_input_gate else 1 - kept
        candidate = activation(gate("cell", tensors, hidden, cell))
        cell[...] = clipped(kept * cell + admitted * candidate, cell_clip)
        output: Array = logistic(gate("output", tensors, hidden, cell)) * activation(cell)
        if (projection := f"{side}projection_weights") in tensors:
            bias = tensors.get(f"{side}projection_bias", 0)
            output = clipped(weights.product(output, tensors, projection) + bias, projection_clip)
        hidden[...] = output
        return output

    return step


@kernel
def lstm(op: OneWayLstm) -> Execute:
    run = one_step if isinstance(op, tfl.LstmOp) else over_sequence
    return run(op, integer_cell(op) if is_quantized(op.input) else _float_cell(op, ""))


@kernel
def bidirectional_lstm(op: tfl.BidirectionalSequenceLstmOp) -> Execute:
    return both_ways(op, _float_cell(op, "fw_"), _float_cell(op, "bw_"))
