"""Recurrent kernels, held against LiteRT over several calls, so that their state shows."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i16, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.evaluation import Evaluator, MissingKernels
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from support import ir, litert
from support.compare import assert_same, evaluate, random_array
from support.layers import u8
from support.recurrent_layers import GATES, Maker, random_lstm, random_rnn, random_svdf


def assert_calls_match(maker, module, tolerance=1e-4):
    main = module.body.block.first_op
    interpreter, evaluator = litert.load(ir.to_tflite(module)), Evaluator()
    interpreter.allocate_tensors()
    for _ in range(4):
        inputs = [random_array(maker.rng, shape_of(x), dtype_of(element_of(x))) for x in main.args]
        for detail, value in zip(interpreter.get_input_details(), inputs, strict=True):
            interpreter.set_tensor(detail["index"], value)
        interpreter.invoke()
        results = zip(evaluator.run(main, *inputs), main.function_type.outputs, strict=True)
        for (got, type), detail in zip(results, interpreter.get_output_details(), strict=True):
            assert_same(got, interpreter.get_tensor(detail["index"]), tolerance)
            assert shape_of(type) == got.shape


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("is_sequence", [False, True])
@pytest.mark.parametrize("kind", ["float", "hybrid", "integer"])
def test_lstm(kind, is_sequence, seed):
    check_lstm(Maker(kind, seed), is_sequence)


def test_an_integer_lstm_multiplies_its_scales_in_single_precision():
    maker = Maker("integer", 0)
    maker.batch, maker.steps, maker.features, maker.size = 60, 10, 16, lambda: 64
    check_lstm(maker, is_sequence=True)


def check_lstm(maker, is_sequence):
    assert_calls_match(maker, random_lstm(maker, is_sequence))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("aux", ["none", "weighted", "backward"])
@pytest.mark.parametrize("layer", ["lstm", "rnn"])
@pytest.mark.parametrize("kind", ["float", "hybrid"])
def test_bidirectional(kind, layer, aux, seed):
    maker = Maker(kind, seed)
    if (kind, layer) == ("hybrid", "rnn"):
        maker.time_major = False  # otherwise LiteRT corrupts its memory
    units, gates = maker.size(), GATES[maker.flag() :]
    outputs = units + maker.flag()
    # Otherwise LiteRT steps through its state by the width of the merged result, and past its end.
    can_merge = layer == "rnn" or maker.time_major or maker.batch == 1

    def aux_weights(used=True):
        return maker.weights(units, maker.features) if used and aux == "weighted" else None

    def body(x, aux_input=None):
        given = maker.lstm_options() if layer == "lstm" else maker.options()
        given |= {"time_major": maker.time_major, "merge_outputs": can_merge and maker.flag()}
        for side in ("fw_", "bw_"):
            if layer == "lstm":
                given |= maker.lstm_cell(gates, units, outputs, side)
                given |= {f"{side}aux_input_to_{g}_weights": aux_weights(g in gates) for g in GATES}
            else:
                given[f"{side}weights"] = maker.weights(units, maker.features)
                given[f"{side}recurrent_weights"] = maker.weights(units, units)
                given[f"{side}bias"] = maker.vector(units)
                given[f"{side}hidden_state"] = maker.state(units)
                given[f"{side}aux_weights"] = aux_weights()
        return getattr(tfl, f"bidirectional_sequence_{layer}")(x, aux_input=aux_input, **given)

    assert_calls_match(maker, ir.function(body, *[maker.input(True)] * (1 + (aux != "none"))))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("is_sequence", [False, True])
@pytest.mark.parametrize("kind", ["float", "hybrid"])
def test_rnn(kind, is_sequence, seed):
    maker = Maker(kind, seed)
    assert_calls_match(maker, random_rnn(maker, is_sequence))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", ["float", "hybrid", "integer"])
def test_svdf(kind, seed):
    maker = Maker(kind, seed)
    assert_calls_match(maker, random_svdf(maker))


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_an_integer_svdf_multiplies_its_scales_as_doubles(seed):
    maker = Maker("integer", seed)
    maker.batch, maker.features = 2000, 8
    state = maker.scaled(i16, 2**-14)

    def body(x):
        weights = maker.weights(64, 8), maker.weights(64, 2, wide=True)
        return tfl.svdf(
            x,
            *weights,
            None,
            maker.state(128, state),
            rank=1,
            result_type=maker.signal(1 / 400),
            fused_activation_function="RELU",
        )

    assert_calls_match(maker, ir.function(body, maker.input(False)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["float", "integer"])
def test_basic_lstm(kind, seed):
    maker = Maker(kind, seed)
    maker.batch *= 20
    cells, signal, state = maker.size(), f32, f32
    shape, gates = (4 * cells, maker.features + cells), f32
    if kind == "integer":
        signal = quantized(u8, [2**-7], [128])
        state, gates = (quantized(i16, [scale], [0]) for scale in (2**-11, 2**-12))

    def body(x):
        weights = maker.floats(*shape)
        if kind == "integer":
            weights = tfl.const(maker.rng.integers(256, size=shape), maker.scaled(u8, 0.01, 120))
        return tfl.basic_lstm(
            x,
            maker.state(cells, signal),
            weights,
            maker.vector(4 * cells),
            maker.state(cells, state),
            result_type=[signal, state, signal, gates],
        )

    assert_calls_match(maker, ir.function(body, tensor_type(signal, [maker.batch, maker.features])))


def accumulator(element):
    def body(x, state):
        return tfl.rnn(x, [[1.0]], [[1.0]], [0.0], state, fused_activation_function="NONE")

    return ir.function(body, *[tensor_type(element, [1, 1])] * 2)


def test_state_that_is_an_argument_is_left_alone():
    x, state = np.array([[2]], np.float32), np.array([[3]], np.float32)
    assert evaluate(accumulator(f32), x, state)[0].item() == 5
    assert state.item() == 3


def test_other_types_are_reported():
    with pytest.raises(MissingKernels, match="'input' with elements of type i32"):
        evaluate(accumulator(i32))
