"""Plain recurrent layers and SVDF, and what LSTMs share with them.

That is weights of floats or of 8 bits, and running a cell over time.
"""

from collections.abc import Callable, Mapping

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.floats import tanh
from edgeir.dialects.core.kernels.matmul import exact_product
from edgeir.dialects.tfl.kernels.common import is_quantized, scale_and_zero_point
from edgeir.dialects.tfl.kernels.encoding import Encoding, product_scale, scaling_by
from edgeir.dialects.tfl.kernels.hybrid import quantize_rows, signed_weights
from edgeir.dialects.tfl.ops.recurrent import BidirectionalOp, RecurrentOp

Tensors = Mapping[str, Array]
"""The arrays of an op's operands by name, without those that are absent."""
Cell = Callable[[Tensors], Array]
"""One step: reads an `input`, and maybe an `aux_input`, of one row for each batch."""

ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "NONE": lambda x: x,
    "RELU": lambda x: np.maximum(x, 0),
    "RELU_N1_TO_1": lambda x: x.clip(-1, 1),
    "RELU6": lambda x: x.clip(0, 6),
    "TANH": tanh,
    "SIGN_BIT": lambda x: np.signbit(x).astype(x.dtype),
}


def operands_of(op: RecurrentOp) -> dict[str, SSAValue]:
    names = (name for name, _ in op.get_irdl_definition().operands)
    return {name: getattr(op, name) for name in names if op.has(name)}


def require_types(op: RecurrentOp, **dtypes: type) -> None:
    for name, dtype in dtypes.items():
        if dtype_of_value(value := getattr(op, name)) != dtype:
            raise Unsupported(f"'{name}' with elements of type {element_of(value)}")


class Weights:
    """The weights of an op on floats. Those of 8 bits make it hybrid."""

    def __init__(self, op: RecurrentOp) -> None:
        operands = operands_of(op)
        weights = {name: value for name, value in operands.items() if name.endswith("weights")}
        self._scales = {
            name: scale_and_zero_point(value)[0]
            for name, value in weights.items()
            if dtype_of_value(value) in (np.int8, np.uint8)
        }
        require_types(op, **{name: np.float32 for name in operands if name not in self._scales})
        self._asymmetric: bool = op.option("asymmetric_quantize_inputs")

    def as_floats(self, tensors: Tensors, name: str) -> Array:
        weights = tensors[name]
        return signed_weights(weights) * self._scales[name] if name in self._scales else weights

    def product(self, x: Array, tensors: Tensors, name: str) -> Array:
        """Each row times the named matrix, for which a vector may give just the diagonal."""
        weights = tensors[name]
        if weights.ndim == 1:
            return np.asarray(x * self.as_floats(tensors, name))
        if name not in self._scales:
            return np.asarray(x @ weights.T)
        steps, scales = quantize_rows(x, asymmetric=self._asymmetric)
        sums = exact_product(steps, signed_weights(weights)).astype(np.float32)
        return np.asarray(sums * (scales * self._scales[name]))


def saturated(x: Array, dtype: type[np.int8 | np.int16]) -> Array:
    """Wide integers, brought within the range of a narrow type."""
    return x.clip(np.iinfo(dtype).min, np.iinfo(dtype).max)


def clipped(x: Array, limit: float) -> Array:
    """Clip to a limit on either side of zero. A limit of 0 means no clipping."""
    return x.clip(-limit, limit) if limit > 0 else x


def state_of(tensors: Tensors, name: str) -> Array:
    """A view to overwrite, with one row for each batch."""
    return tensors[name].reshape(len(tensors["input"]), -1)


def _naming(op: RecurrentOp, rank: int) -> Callable[..., Tensors]:
    names = [name for name, _ in op.get_irdl_definition().operands]
    # State that is no variable lasts for one run.
    borrowed = [names[index] for index in op.STATE if not is_variable(op.operands[index])]

    def name(*arrays: Array | None) -> Tensors:
        tensors = {name: a for name, a in zip(names, arrays, strict=False) if a is not None}
        if tensors["input"].ndim != rank:
            raise ValueError(f"it needs 'input' of rank {rank}, not {tensors['input'].ndim}")
        return tensors | {name: tensors[name].copy() for name in borrowed}

    return name


def _scan(op: RecurrentOp, cell: Cell, tensors: Tensors, direction: int = 1) -> Array:
    axis = op.sequence_axes().index("steps")
    inputs = {n: np.moveaxis(tensors[n], axis, 0) for n in ("input", "aux_input") if n in tensors}
    outputs = [
        cell({**tensors, **{name: x[step] for name, x in inputs.items()}})
        for step in range(len(inputs["input"]))[::direction]
    ]
    return np.stack(outputs[::direction], axis)


def one_step(op: RecurrentOp, cell: Cell) -> Execute:
    name = _naming(op, rank=2)
    return lambda *arrays: cell(name(*arrays))


def over_sequence(op: RecurrentOp, cell: Cell) -> Execute:
    name = _naming(op, rank=3)
    return lambda *arrays: _scan(op, cell, name(*arrays))


def both_ways(op: BidirectionalOp, forward: Cell, backward: Cell) -> Execute:
    name = _naming(op, rank=3)
    has_aux_weights = any(name.startswith("bw_aux") for name in operands_of(op))
    # LiteRT's batch-major RNN overlooks an `aux_input` without weights.
    is_overlooked = isinstance(op, tfl.BidirectionalSequenceRnnOp) and not op.option("time_major")
    is_separate = op.has("aux_input") and not has_aux_weights and not is_overlooked
    bw_input = "aux_input" if is_separate else "input"

    def execute(*arrays: Array | None) -> Array | list[Array]:
        tensors = name(*arrays)
        outputs = [
            _scan(op, forward, tensors),
            _scan(op, backward, {**tensors, "input": tensors[bw_input]}, direction=-1),
        ]
        return np.concatenate(outputs, -1) if op.option("merge_outputs") else outputs

    return execute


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


def svdf_scales(op: tfl.SvdfOp) -> tuple[float, float]:
    """The factors from sums over features to the state, and from sums over time to the result."""
    values = op.input, op.feature_weights, op.activation_state, op.time_weights, op.output
    source, features, state, time, target = map(Encoding.of, values)
    return product_scale(source, features, state), product_scale(state, time, target)


def _integer_svdf(op: tfl.SvdfOp) -> Cell:
    """LiteRT leaves the activation to the range of the result."""
    require_types(op, input=np.int8, feature_weights=np.int8, output=np.int8)
    require_types(op, time_weights=np.int16, activation_state=np.int16)
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    to_state, to_output = map(scaling_by, svdf_scales(op))

    def step(tensors: Tensors) -> Array:
        sums = exact_product(source.steps(tensors["input"]), tensors["feature_weights"])
        features = saturated(to_state(sums), np.int16)
        units = _filter_over_time(op, tensors, features, tensors["time_weights"].astype(np.int64))
        return target.store(to_output(units.astype(np.int32)))

    return step


@kernel
def svdf(op: tfl.SvdfOp) -> Execute:
    return one_step(op, _integer_svdf(op) if is_quantized(op.input) else _float_svdf(op))
