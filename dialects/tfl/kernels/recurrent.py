"""Plain recurrent layers, and SVDF."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.matmul import exact_product
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import Encoding, scaling_by
from edgeir.dialects.tfl.kernels.recurrence import (
    ACTIVATIONS,
    Cell,
    Tensors,
    Weights,
    both_ways,
    one_step,
    over_sequence,
    require_types,
    saturated,
    state_of,
)
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp


def _rnn_cell(op: RecurrentOp, side: str, direct: str, recurrent: str, bias: str) -> Cell:
    weights, activation = Weights(op), ACTIVATIONS[op.option("fused_activation_function")]

    def step(tensors: Tensors) -> Array:
        state = state_of(tensors, f"{side}hidden_state")
        total = tensors[side + bias] + weights.product(tensors["input"], tensors, side + direct)
        if (aux := f"{side}aux_weights") in tensors:
            total += weights.product(tensors["aux_input"], tensors, aux)
        state[...] = output = activation(total + weights.product(state, tensors, side + recurrent))
        return output

    return step


@kernel
def rnn(op: tfl.RnnOp | tfl.UnidirectionalSequenceRnnOp) -> Execute:
    names = "input_to_input_weights", "recurrent_to_input_weights", "input_gate_bias"
    run = one_step if isinstance(op, tfl.RnnOp) else over_sequence
    return run(op, _rnn_cell(op, "", *names))


@kernel
def bidirectional_rnn(op: tfl.BidirectionalSequenceRnnOp) -> Execute:
    names = "weights", "recurrent_weights", "bias"
    return both_ways(op, _rnn_cell(op, "fw_", *names), _rnn_cell(op, "bw_", *names))


def _filter_over_time(
    op: tfl.SvdfOp, tensors: Tensors, features: Array, time_weights: Array
) -> Array:
    """Remember the newest features in place of the oldest, and give each unit's sum."""
    memory = tensors["activation_state"].reshape(len(features), *time_weights.shape)
    memory[..., :-1] = memory[..., 1:]
    memory[..., -1] = features
    filtered = (memory * time_weights).sum(-1)
    units = filtered.reshape(len(features), -1, op.option("rank")).sum(-1)
    return np.asarray(units + tensors.get("input_gate_bias", 0))


def _float_svdf(op: tfl.SvdfOp) -> Cell:
    weights, activation = Weights(op), ACTIVATIONS[op.option("fused_activation_function")]

    def step(tensors: Tensors) -> Array:
        features = weights.product(tensors["input"], tensors, "feature_weights")
        time_weights = weights.as_floats(tensors, "time_weights")
        return activation(_filter_over_time(op, tensors, features, time_weights))

    return step


def _integer_svdf(op: tfl.SvdfOp) -> Cell:
    """LiteRT leaves the activation to the range of the result."""
    require_types(op, input=np.int8, feature_weights=np.int8, output=np.int8)
    require_types(op, time_weights=np.int16, activation_state=np.int16)
    source, state, target = map(Encoding.of, (op.input, op.activation_state, op.output))
    to_state = scaling_by(source.scale * Encoding.of(op.feature_weights).scale / state.scale)
    to_output = scaling_by(state.scale * Encoding.of(op.time_weights).scale / target.scale)

    def step(tensors: Tensors) -> Array:
        sums = exact_product(source.steps(tensors["input"]), tensors["feature_weights"])
        features = saturated(to_state(sums), np.int16)
        units = _filter_over_time(op, tensors, features, tensors["time_weights"].astype(np.int64))
        return target.store(to_output(units.astype(np.int32)))

    return step


@kernel
def svdf(op: tfl.SvdfOp) -> Execute:
    return one_step(op, _integer_svdf(op) if is_quantized(op.input) else _float_svdf(op))
