"""The shape rules of the recurrent ops, against the shapes that LiteRT's kernels give."""

from itertools import product

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import compatible, shape_of, tensor_type
from support import litert
from support.ir import function, to_tflite

BATCH, STEPS, FEATURES, AUX = 2, 5, 3, 7
FLAGS = (False, True)


def zeros(*shape):
    return np.zeros(shape, np.float32)


def sequence(time_major, features=FEATURES):
    return (STEPS, BATCH, features) if time_major else (BATCH, STEPS, features)


def result_shapes(module):
    return [shape_of(type) for type in module.ops.first.function_type.outputs]


def check(body, *shapes):
    module = function(body, *(tensor_type(f32, shape) for shape in shapes))
    actual = [out.shape for out in litert.run(to_tflite(module), *(zeros(*s) for s in shapes))]
    assert result_shapes(module) == actual
    for hide in (lambda shape: [None] * len(shape), lambda shape: None):
        vague = function(body, *(tensor_type(f32, hide(shape)) for shape in shapes))
        assert all(map(compatible, result_shapes(vague), actual))


def rnn_cell(units):
    return [zeros(units, FEATURES), zeros(units, units), zeros(units), zeros(BATCH, units)]


def gates(*shape, cifg=False):
    return [None if cifg else zeros(*shape), zeros(*shape), zeros(*shape), zeros(*shape)]


def lstm_cell(cells, outputs=None, cifg=False, peephole=False, diagonal=False):
    """The weights and the state of a cell, which projects if `outputs` is given."""
    width = outputs or cells
    weights = [
        *gates(cells, FEATURES, cifg=cifg),
        *gates(*((cells,) if diagonal else (cells, width)), cifg=cifg),
        *(gates(cells, cifg=cifg)[:3] if peephole else [None] * 3),
        *gates(cells, cifg=cifg),
        *([zeros(outputs, cells), zeros(outputs)] if outputs else [None, None]),
    ]
    return weights, [zeros(BATCH, width), zeros(BATCH, cells)]


def test_rnn():
    check(lambda x: tfl.rnn(x, *rnn_cell(4)), (BATCH, FEATURES))


@pytest.mark.parametrize("time_major", FLAGS)
def test_sequence_rnn(time_major):
    check(
        lambda x: tfl.unidirectional_sequence_rnn(x, *rnn_cell(4), time_major=time_major),
        sequence(time_major),
    )


@pytest.mark.parametrize(
    ("time_major", "merge", "aux"), list(product(FLAGS, FLAGS, ["none", "weighted", "backward"]))
)
def test_bidirectional_rnn(time_major, merge, aux):
    def body(x, aux_input):
        return tfl.bidirectional_sequence_rnn(
            x,
            *rnn_cell(4),
            *rnn_cell(6),
            None if aux == "none" else aux_input,
            *([zeros(4, AUX), zeros(6, AUX)] if aux == "weighted" else [None, None]),
            time_major=time_major,
            merge_outputs=merge,
        )

    check(body, sequence(time_major), sequence(time_major, AUX if aux == "weighted" else FEATURES))


@pytest.mark.parametrize(("rank", "has_bias"), list(product([1, 3], FLAGS)))
def test_svdf(rank, has_bias):
    bias = zeros(12 // rank) if has_bias else None
    check(
        lambda x: tfl.svdf(x, zeros(12, FEATURES), zeros(12, 5), bias, zeros(BATCH, 60), rank=rank),
        (BATCH, FEATURES),
    )


@pytest.mark.parametrize(
    ("outputs", "cifg", "peephole", "norm"), list(product([None, 6], FLAGS, FLAGS, FLAGS))
)
def test_lstm(outputs, cifg, peephole, norm):
    weights, state = lstm_cell(4, outputs, cifg, peephole)
    norms = gates(4, cifg=cifg) if norm else []
    check(lambda x: tfl.lstm(x, *weights, *state, *norms), (BATCH, FEATURES))


@pytest.mark.parametrize(
    ("time_major", "outputs", "diagonal"),
    [(False, None, False), (True, 6, False), (False, None, True)],
)
def test_sequence_lstm(time_major, outputs, diagonal):
    weights, state = lstm_cell(4, outputs, diagonal=diagonal)
    properties = {"time_major": time_major, "diagonal_recurrent_tensors": diagonal}
    check(
        lambda x: tfl.unidirectional_sequence_lstm(x, *weights, *state, **properties),
        sequence(time_major),
    )


@pytest.mark.parametrize(("time_major", "merge", "aux"), list(product(FLAGS, FLAGS, FLAGS)))
def test_bidirectional_lstm(time_major, merge, aux):
    # LiteRT checks the backward cell against the sizes of the forward one.
    (fw, fw_state), (bw, bw_state) = lstm_cell(4, 6), lstm_cell(4, 6, peephole=True)

    def body(x, aux_input):
        extra = [aux_input, *gates(4, AUX), *gates(4, AUX)] if aux else [None] * 9
        return tfl.bidirectional_sequence_lstm(
            x, *fw, *bw, *fw_state, *bw_state, *extra, time_major=time_major, merge_outputs=merge
        )

    check(body, sequence(time_major), sequence(time_major, AUX))


def test_basic_lstm():
    check(
        lambda x: tfl.basic_lstm(x, zeros(BATCH, 4), zeros(16, 7), zeros(16), zeros(BATCH, 4)),
        (BATCH, FEATURES),
    )
