"""Random recurrent layers, as modules."""

import numpy as np
from xdsl.dialects.builtin import f32, i8, i16, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support import ir

GATES = ("input", "forget", "cell", "output")
# Without an activation, LiteRT's LSTM reads memory that it has not written.
LSTM_ACTIVATIONS = ("TANH", "TANH", "RELU", "RELU6", "RELU_N1_TO_1")


class Maker:
    """Random operands and options for a layer of one kind: float, hybrid or integer."""

    def __init__(self, kind, seed):
        self.kind, self.rng = kind, np.random.default_rng(seed)
        self.batch, self.steps, self.features = self.rng.integers(1, 6, 3).tolist()
        self.time_major = self.flag()

    def flag(self):
        return bool(self.rng.random() < 0.5)

    def size(self):
        return int(self.rng.integers(3, 10))

    def scaled(self, storage, scale, zero_point=0):
        return quantized(storage, [np.float32(scale * self.rng.uniform(1, 2))], [zero_point])

    def signal(self, scale=1 / 128):
        zero_point = self.rng.integers(-40, 40)
        return self.scaled(i8, scale, zero_point) if self.kind == "integer" else f32

    def input(self, is_sequence):
        leading = (self.steps, self.batch) if self.time_major else (self.batch, self.steps)
        shape = [*leading, self.features] if is_sequence else [self.batch, self.features]
        return tensor_type(self.signal(), shape)

    def floats(self, *shape):
        return tfl.const(self.rng.normal(0, 0.4, shape).astype(np.float32))

    def weights(self, *shape, wide=False):
        if self.kind == "float":
            return self.floats(*shape)
        storage, most = (i16, 32767) if wide and self.kind == "integer" else (i8, 127)
        return tfl.const(self.rng.integers(-most, most, shape), self.scaled(storage, 0.4 / most))

    def vector(self, size, storage=i32, most=3000, scale=1e-4):
        if self.kind != "integer":
            return self.floats(size)
        return tfl.const(self.rng.integers(-most, most, size), self.scaled(storage, scale))

    def state(self, size, element=f32):
        return tfl.const(np.zeros([self.batch, size], dtype_of(element)), element)

    def options(self, activations=(*LSTM_ACTIVATIONS, "NONE", "SIGN_BIT")):
        return {
            "fused_activation_function": str(self.rng.choice(activations)),
            "asymmetric_quantize_inputs": self.flag(),
        }

    def lstm_options(self):
        clips = {name: self.rng.choice([0, 0.7]) for name in ("cell_clip", "proj_clip")}
        return self.options(LSTM_ACTIVATIONS) | clips

    def lstm_cell(self, gates, cells, outputs, side="", hidden=f32, cell=f32):
        """There is a projection if `outputs` differs from `cells`."""
        operands = {}
        has_peepholes = self.flag() and (self.kind != "integer" or cells == outputs)
        for gate in GATES:
            used = gate in gates
            bias = "cell_bias" if gate == "cell" else f"{gate}_gate_bias"
            operands[bias] = self.vector(cells) if used else None
            for source, size in (("input", self.features), ("recurrent", outputs)):
                operands[f"{source}_to_{gate}_weights"] = (
                    self.weights(cells, size) if used else None
                )
            if gate != "cell":
                peephole = self.weights(cells, wide=True) if used and has_peepholes else None
                operands[f"cell_to_{gate}_weights"] = peephole
        projects = cells != outputs
        operands["projection_weights"] = self.weights(outputs, cells) if projects else None
        operands["projection_bias"] = self.vector(outputs) if projects and self.flag() else None
        operands["input_activation_state"] = self.state(outputs, hidden)
        operands["input_cell_state"] = self.state(cells, cell)
        return {side + name: value for name, value in operands.items()}


def random_lstm(maker, is_sequence):
    gates, cells, hidden = GATES[maker.flag() :], maker.size(), maker.signal()
    outputs = cells + maker.flag()
    options, cell = maker.lstm_options(), f32
    if maker.kind == "integer":
        cell = quantized(i16, [2.0 ** -maker.rng.integers(9, 16)], [0])
        inner = [maker.scaled(i16, 2**-12) for _ in GATES]
        inner.append(hidden if cells == outputs else maker.signal())
        types = [tensor_type(element, [0]) for element in inner]
        options |= dict(zip(tfl.LstmOp.INTERMEDIATES, types, strict=True))

    def body(x):
        operands = maker.lstm_cell(gates, cells, outputs, hidden=hidden, cell=cell)
        for gate in gates if maker.flag() else ():
            operands[f"{gate}_layer_norm_coefficients"] = maker.vector(cells, i16, 32767, 3e-5)
        if not is_sequence:
            return tfl.lstm(x, **operands, **options, result_type=hidden)
        return tfl.unidirectional_sequence_lstm(
            x, **operands, **options, time_major=maker.time_major, result_type=hidden
        )

    return ir.function(body, maker.input(is_sequence))


def random_rnn(maker, is_sequence):
    units, options = maker.size(), maker.options()

    def body(x):
        weights = maker.weights(units, maker.features), maker.weights(units, units)
        operands = x, *weights, maker.vector(units), maker.state(units)
        if is_sequence:
            return tfl.unidirectional_sequence_rnn(
                *operands, **options, time_major=maker.time_major
            )
        return tfl.rnn(*operands, **options)

    return ir.function(body, maker.input(is_sequence))


def random_svdf(maker):
    units, rank, memory = maker.rng.integers(1, 5, 3).tolist()
    options, state = maker.options(), f32
    if maker.kind == "integer":
        options, state = {"fused_activation_function": "RELU"}, maker.scaled(i16, 2**-11)

    def body(x):
        return tfl.svdf(
            x,
            maker.weights(units * rank, maker.features),
            maker.weights(units * rank, memory, wide=True),
            maker.vector(units, most=10**7) if maker.flag() else None,
            maker.state(units * rank * memory, state),
            rank=rank,
            result_type=maker.signal(),
            **options,
        )

    return ir.function(body, maker.input(False))
