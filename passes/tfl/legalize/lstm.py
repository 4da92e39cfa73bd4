"""LSTMs, unrolled into a few plain ops for each step."""

import math
from dataclasses import dataclass

from xdsl.dialects.builtin import f32, i8, i16
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, element_of, present, quantized, storage_of
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.tfl.ops.lstm import BIASES, GatedOp, OneWayLstm
from edgeir.passes import dims, known, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.rewrite.replacement import Rounded
from edgeir.passes.tfl.build import joined
from edgeir.passes.tfl.legalize.activations import activated
from edgeir.passes.tfl.legalize.builders import part, require_few, reshaped, stored
from edgeir.passes.tfl.legalize.scales import added, affine
from edgeir.passes.tfl.legalize.state import Variables

_VARIANCE_FLOOR = 1e-8
_GATE, _FRACTION = (quantized(i16, [2.0**-point], [0]) for point in (12, 15))
"""The types of an integer gate before and after its activation."""


@dataclass(frozen=True)
class _FloatCell:
    """One direction of an LSTM on floats, with weights of floats or of 8 bits."""

    op: GatedOp
    side: str

    def operand(self, name: str) -> SSAValue | None:
        return present(getattr(self.op, self.side + name, None))

    def needed(self, name: str) -> SSAValue:
        return known(self.operand(name), f"it has no '{name}'")

    def check(self) -> None:
        for name, _ in self.op.get_irdl_definition().operands:
            if self.op.has(name) and (element := element_of(getattr(self.op, name))) != f32:
                is_hybrid = name.endswith("weights") and storage_of(element) == i8
                require(is_hybrid, f"'{name}' has elements of type {storage_of(element)}")

    def factor(self, x: SSAValue) -> SSAValue:
        """The input or the hidden state, in the type in which it meets the weights."""
        return x

    def product(self, x: SSAValue, weights: str, bias: SSAValue | None = None) -> SSAValue:
        matrix = self.needed(weights)
        if len(dims(matrix)) == 1:  # a diagonal
            return tfl.mul(x, matrix if element_of(matrix) == f32 else _dequantized(matrix))
        asymmetric = self.op.option("asymmetric_quantize_inputs")
        return tfl.fully_connected(x, matrix, bias, asymmetric_quantize_inputs=asymmetric)

    def from_input(self, x: SSAValue, gate: str) -> SSAValue:
        is_normalized = self.operand(f"{gate}_layer_norm_coefficients") is not None
        bias = None if is_normalized else self.needed(BIASES[gate])
        return self.product(x, f"input_to_{gate}_weights", bias)

    def step(
        self, inputs: dict[str, SSAValue], hidden: SSAValue, cell: SSAValue
    ) -> tuple[SSAValue, SSAValue]:
        """The next hidden state and cell state, from the input's share of each gate."""
        activation = self.op.option("fused_activation_function")

        def gate(name: str, cell: SSAValue) -> SSAValue:
            total = tfl.add(inputs[name], self.product(hidden, f"recurrent_to_{name}_weights"))
            if self.operand(peephole := f"cell_to_{name}_weights") is not None:
                total = tfl.add(total, self.product(cell, peephole))
            if (norm := self.operand(f"{name}_layer_norm_coefficients")) is not None:
                total = tfl.add(tfl.mul(_normalized(total), norm), self.needed(BIASES[name]))
            return activated(total, activation) if name == "cell" else tfl.logistic(total)

        kept = gate("forget", cell)
        admitted = gate("input", cell) if "input" in inputs else tfl.sub(1.0, kept)
        cell = tfl.add(tfl.mul(kept, cell), tfl.mul(admitted, gate("cell", cell)))
        cell = _clipped(cell, self.op.option("cell_clip"))
        output = tfl.mul(gate("output", cell), activated(cell, activation))
        if self.operand("projection_weights") is not None:
            output = self.product(output, "projection_weights", self.operand("projection_bias"))
            output = _clipped(output, self.op.option("proj_clip"))
        return output, cell


@dataclass(frozen=True)
class _IntegerCell(_FloatCell):
    """An LSTM with inputs and weights of 8 bits, and gates and a cell state of 16."""

    def check(self) -> None:
        extras = ("projection_weights", "cell_to_forget_weights", "forget_layer_norm_coefficients")
        for name in extras:
            require(self.operand(name) is None, f"it is quantised and has '{name}'")
        require(self.operand("input_gate_bias"), "it is quantised and has no input gate")
        hidden, cell = self.needed("input_activation_state"), self.needed("input_cell_state")
        storage = [affine(value).storage_type for value in (self.op.operands[0], hidden, cell)]
        require(storage == [i8, i8, i16], "it is not quantised to i8, with a cell state of i16")

    def factor(self, x: SSAValue) -> SSAValue:
        # Only an input of 16 bits gives a sum of 16 bits.
        return tfl.quantize(x, result_type=quantized(i16, affine(x).scales, [0]))

    def product(self, x: SSAValue, weights: str, bias: SSAValue | None = None) -> SSAValue:
        return tfl.fully_connected(x, self.needed(weights), bias, result_type=_GATE)

    def step(
        self, inputs: dict[str, SSAValue], hidden: SSAValue, cell: SSAValue
    ) -> tuple[SSAValue, SSAValue]:
        hidden_type, cell_type, wide = affine(hidden), affine(cell), self.factor(hidden)

        def gate(name: str) -> SSAValue:
            total = added(inputs[name], self.product(wide, f"recurrent_to_{name}_weights"), _GATE)
            return (tfl.tanh if name == "cell" else tfl.logistic)(total, result_type=_FRACTION)

        kept = tfl.mul(gate("forget"), cell, result_type=cell_type)
        cell = added(kept, tfl.mul(gate("input"), gate("cell"), result_type=cell_type), cell_type)
        cell = _clipped(cell, self.op.option("cell_clip"))
        squashed = tfl.tanh(cell, result_type=_FRACTION)
        output = tfl.mul(gate("output"), squashed, result_type=element_of(wide))
        return tfl.quantize(output, result_type=hidden_type), cell


def _dequantized(value: SSAValue) -> SSAValue:
    return tfl.dequantize(value, result_type=f32)


def _normalized(x: SSAValue) -> SSAValue:
    centered = tfl.sub(x, tfl.mean(x, [1], keep_dims=True))
    variance = tfl.mean(tfl.mul(centered, centered), [1], keep_dims=True)
    return tfl.mul(centered, tfl.rsqrt(tfl.add(variance, _VARIANCE_FLOOR)))


def _clipped(x: SSAValue, limit: float) -> SSAValue:
    """Clip to a limit on either side of zero. A limit of 0 means no clipping."""
    element = element_of(x)
    if isinstance(element, AffineQuantizedType):
        limit = int(min(limit / element.scales[0], element.storage_range[1] + 1))
        limit = 0 if limit > element.storage_range[1] else limit
    if not limit:
        return x
    return tfl.maximum(tfl.minimum(x, stored(limit, element)), stored(-limit, element))


def _unrolled(op: GatedOp, side: str, variables: Variables) -> SSAValue:
    """The outputs of one direction, laid out like the input."""
    x, is_sequence = op.operands[0], not isinstance(op, tfl.LstmOp)
    cell = (_FloatCell if element_of(x) == f32 else _IntegerCell)(op, side)
    cell.check()
    require(len(dims(x)) == 2 + is_sequence, "its input has the wrong rank")
    require(all(op.infer_shapes() or ()), "its weights or its biases have the wrong rank")
    is_batch_major = is_sequence and not op.option("time_major")
    *outer, features = static_dims(x)
    steps, batch = (outer[::-1] if is_batch_major else outer) if is_sequence else (1, outer[0])
    require_few(steps, "steps")
    require(batch, "its batch is empty")

    states = []
    for name in ("input_activation_state", "input_cell_state"):
        tensor = cell.needed(name)
        is_own = is_variable(tensor) and tensor.has_one_use()
        require(is_own, f"'{name}' is not a variable of its own")
        width = math.prod(static_dims(tensor)) // batch
        states.append(variables.new(element_of(tensor), (batch, width)))

    hidden, memory = (start for _, start in states)
    x = cell.factor(reshaped(x, (steps * batch, features)))
    shares = {gate: cell.from_input(x, gate) for gate in op.gates(side)}
    # The steps lie side by side if the batch comes first, which leaves it an axis of its own.
    axis, stride = (1, static_dims(memory)[1]) if is_batch_major else (0, batch)
    if is_batch_major:
        shares = {gate: reshaped(share, (batch, steps * stride)) for gate, share in shares.items()}
    outputs = {}
    for step in range(steps)[:: -1 if side == "bw_" else 1]:
        bounds = step * stride, (step + 1) * stride
        inputs = {gate: part(share, axis, *bounds) for gate, share in shares.items()}
        hidden, memory = cell.step(inputs, hidden, memory)
        outputs[step] = hidden
    for (handle, _), value in zip(states, (hidden, memory), strict=True):
        tfl.assign_variable(handle, value)
    whole = joined([outputs[step] for step in range(steps)], axis)
    return reshaped(whole, (*outer, dims(hidden)[1]))


@pattern
def unroll_lstm(op: OneWayLstm, variables: Variables) -> Rounded:
    """lstm(x)  =>  the gates of each step"""
    return Rounded(_unrolled(op, "", variables), 0 if element_of(op.input) == f32 else 2)


@pattern
def unroll_bidirectional_lstm(
    op: tfl.BidirectionalSequenceLstmOp, variables: Variables
) -> list[SSAValue]:
    """bidirectional_sequence_lstm(x)  =>  the gates of each step, forwards and backwards"""
    require(not op.has("aux_input"), "it has an auxiliary input")
    require(element_of(op.input) == f32, "its input is not f32")
    outputs = [_unrolled(op, side, variables) for side in ("fw_", "bw_")]
    return [joined(outputs, 2)] if op.option("merge_outputs") else outputs
