"""Resized models, judged by LiteRT."""

import numpy as np

from support import litert
from support.compare import assert_same


def is_refusal(error):
    """Whether a pass has declined a model, rather than crashed or left it invalid."""
    notes = [note.message for diagnostic in error.diagnostics for note in diagnostic.notes]
    return error.__cause__ is None and not any("found after the pass" in note for note in notes)


def assert_shapes_are_true(model, *inputs):
    """Returns the outputs. Each tensor has the static sizes that the file gives it."""
    interpreter = litert.load(model)
    stated = {d["index"]: d["shape_signature"] for d in interpreter.get_tensor_details()}
    outputs = litert.call(interpreter, *inputs)
    for detail in interpreter.get_tensor_details():
        signature, real = stated.get(detail["index"], ()), detail["shape"]
        if len(signature) and detail["name"]:
            fits = len(signature) == len(real) and all((signature == -1) | (signature == real))
            assert fits, f"'{detail['name']}' is stated as {signature}, but is {real}"
    return outputs


def assert_batch_matches(model, input_sets, singles, size, axes=None):
    """A run on the first `size` samples of the sets gives what the runs on each set gave."""
    axes = axes or [0 if x.ndim else None for x in input_sets[0]]
    first = next(x.shape[a] for x, a in zip(input_sets[0], axes, strict=True) if a is not None)
    inputs = [
        arrays[0] if axis is None else np.concatenate(arrays, axis).take(range(size), axis)
        for *arrays, axis in zip(*input_sets, axes, strict=True)
    ]
    outputs = assert_shapes_are_true(model, *inputs)
    for got, *expected in zip(outputs, *singles, strict=True):
        grown = [axis for axis, n in enumerate(expected[0].shape) if got.shape[axis] != n]
        if grown or first == size:
            axis = grown[0] if grown else 0
            count = expected[0].shape[axis] * size // first
            assert_same(got, np.concatenate(expected, axis).take(range(count), axis))
        else:
            for single in expected:
                assert_same(got, single)
