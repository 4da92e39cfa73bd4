"""Transformers and recurrent models, as converters write them for one sample.

Each is built for a number of steps, so building it anew gives the expected model. LiteRT runs both.
"""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i1, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from edgeir.passes.tfl.shapes.batch.tracing import BatchTrace
from edgeir.passes.tfl.shapes.resize.tables import Tables
from support import litert
from support.batches import assert_batch_matches, assert_shapes_are_true
from support.compare import assert_same
from support.ir import from_tflite, function, op_names, parse, to_tflite

HEADS, DEPTH, WIDTH, LONGEST = 2, 4, 8, 12


def weights(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def floats(body, *shapes):
    return function(body, *(tensor_type(f32, shape) for shape in shapes))


def attended(query, key, value, bias):
    scores = tfl.add(tfl.batch_matmul(query, key, adj_y=True), bias)
    return tfl.batch_matmul(tfl.softmax(tfl.mul(scores, 0.1)), value)


def masked_transformer(steps, is_causal=False):
    """With a position table, a rotary table, and a mask that is read by `gather_nd`."""

    def body(tokens, mask):
        x = tfl.add(tfl.gather(weights(9, WIDTH), tokens), weights(1, LONGEST, WIDTH)[:, :steps])
        places = np.array([[0, step] for step in range(steps)], np.int32)
        seen = tfl.gather_nd(tfl.cast(mask, result_type=i1), places.reshape(1, 1, 1, steps, 2))
        allowed = np.tri(steps, dtype=bool) if is_causal else np.ones((steps, 1), bool)
        bias = tfl.select_v2(tfl.logical_and(allowed, seen), np.float32(0), np.float32(-1e9))
        heads = tfl.transpose(tfl.reshape(x, [1, steps, HEADS, DEPTH]), [0, 2, 1, 3])
        turned = tfl.mul(heads, weights(LONGEST, DEPTH)[:steps])
        mixed = tfl.transpose(attended(turned, turned, heads, bias), [0, 2, 1, 3])
        return tfl.reshape(mixed, [1, steps, WIDTH])

    return function(body, *[tensor_type(i32, (1, steps))] * 2)


def merged_heads(steps):
    """PyTorch's MultiheadAttention puts time first, and merges the batch with the heads."""

    def body(x):
        projected = tfl.fully_connected(x, weights(3 * WIDTH, WIDTH))
        parts = tfl.transpose(tfl.reshape(projected, [steps, 1, 3, WIDTH]), [2, 0, 1, 3])
        query, key, value = (
            tfl.transpose(tfl.reshape(part, [steps, HEADS, DEPTH]), [1, 0, 2])
            for part in tfl.unpack(parts, axis=0)
        )
        mixed = tfl.transpose(attended(query, key, value, np.float32(1)), [1, 0, 2])
        return tfl.reshape(mixed, [1, steps, WIDTH])

    return floats(body, (1, steps, WIDTH))


def unrolled(steps):
    """It ends in one number for each step, where the batch could also pass for the last axis."""

    def body(x):
        states = [np.zeros((1, 3), np.float32)]
        for row in tfl.unpack(tfl.reshape(x, [steps, 1, 3]), axis=0):
            states.append(tfl.tanh(tfl.add(tfl.fully_connected(row, weights(3, 3)), states[-1])))
        scores = tfl.fully_connected(tfl.pack(states[1:], axis=0), weights(1, 3))
        return tfl.reshape(scores, [1, steps, 1])

    return floats(body, (1, steps, 3))


def loop(steps):
    """A layer of Keras has two counters, and splices each step's state into its results."""
    rows, row, index = f"tensor<{steps}x1x3xf32>", "tensor<1x3xf32>", "tensor<i32>"
    one, three, part = "tensor<1xi32>", "tensor<3xi32>", "tensor<?x?x?xf32>"
    types = f"{index}, {index}, {rows}, {row}, {rows}"
    arguments = f"%n: {index}, %i: {index}, %all: {rows}, %h: {row}, %xs: {rows}"
    sequence = f"tensor<1x{steps}x3xf32>"
    module = parse(f"""
func.func @main(%x: {sequence}) -> {sequence} {{
  %there = arith.constant dense<[{steps}, 1, 3]> : {three}
  %back = arith.constant dense<[1, {steps}, 3]> : {three}
  %start = arith.constant dense<0> : {index}
  %empty = arith.constant dense<0.0> : {rows}
  %zero = arith.constant dense<0.0> : {row}
  %t = "tfl.reshape"(%x, %there) : ({sequence}, {three}) -> {rows}
  %r:5 = "tfl.while"(%start, %start, %empty, %zero, %t) ({{
  ^bb0({arguments}):
    %count = arith.constant dense<{steps}> : {index}
    %0 = "tfl.less"(%n, %count) : ({index}, {index}) -> tensor<i1>
    %1 = "tfl.less"(%i, %count) : ({index}, {index}) -> tensor<i1>
    %2 = tfl.logical_and %0, %1 : tensor<i1>
    "tfl.yield"(%2) : (tensor<i1>) -> ()
  }}, {{
  ^bb0({arguments}):
    %step = arith.constant dense<1> : {index}
    %vector = arith.constant dense<1> : {one}
    %open = arith.constant dense<-1> : tensor<2xi32>
    %zeros = arith.constant dense<0> : tensor<2xi32>
    %origin = arith.constant dense<0> : {three}
    %rest = arith.constant dense<-1> : {three}
    %wide = arith.constant dense<[1, 1, 3]> : {three}
    %m = tfl.add %n, %step : {index}
    %j = tfl.add %i, %step : {index}
    %0 = "tfl.gather"(%xs, %i) : ({rows}, {index}) -> {row}
    %1 = tfl.sub %0, %h : {row}
    %2 = "tfl.tanh"(%1) : ({row}) -> {row}
    %3 = "tfl.reshape"(%i, %vector) : ({index}, {one}) -> {one}
    %4 = "tfl.reshape"(%j, %vector) : ({index}, {one}) -> {one}
    %5 = "tfl.concatenation"(%3, %open) : ({one}, tensor<2xi32>) -> {three}
    %6 = "tfl.concatenation"(%4, %zeros) : ({one}, tensor<2xi32>) -> {three}
    %7 = "tfl.slice"(%all, %origin, %5) : ({rows}, {three}, {three}) -> {part}
    %8 = "tfl.slice"(%all, %6, %rest) : ({rows}, {three}, {three}) -> {part}
    %9 = "tfl.reshape"(%2, %wide) : ({row}, {three}) -> tensor<1x1x3xf32>
    %10 = "tfl.concatenation"(%7, %9, %8) : ({part}, tensor<1x1x3xf32>, {part}) -> {rows}
    "tfl.yield"(%m, %j, %10, %2, %xs) : ({types}) -> ()
  }}) : ({types}) -> ({types})
  %y = "tfl.reshape"(%r#2, %back) : ({rows}, {three}) -> {sequence}
  return %y : {sequence}
}}""")
    return from_tflite(to_tflite(module))  # which makes functions of the regions


def cached(steps):
    """The rows of a causal mask are looked up by the position at which the cache is written."""

    def body(x, cache, position):
        bias = tfl.gather(np.where(np.tri(LONGEST, steps), 0, -1e9).astype(np.float32), position)
        start = tfl.concatenation([np.zeros(1, np.int32), position, np.zeros(1, np.int32)], axis=0)
        cache = tfl.dynamic_update_slice(cache, x, start)
        return attended(x, cache, cache, tfl.reshape(bias, [1, 1, steps])), cache

    shapes = (f32, (1, 1, DEPTH)), (f32, (1, steps, DEPTH)), (i32, (1,))
    return function(body, *(tensor_type(*each) for each in shapes))


def shifted(steps):
    def body(x):
        delayed = tfl.slice(tfl.pad(x, [[0, 0], [1, 0]]), [0, 0], [1, steps])
        return tfl.add(tfl.add(x, delayed), tfl.slice(weights(1, LONGEST), [0, 0], [1, steps]))

    return floats(body, (1, steps))


def relative_bias(steps):
    """The table is computed, as T5's is, through a reshape that merges its two axes."""
    distances = np.abs(np.subtract.outer(*[np.arange(steps, dtype=np.int32)] * 2))

    def body(x):
        bias = tfl.gather(weights(LONGEST), tfl.reshape(distances, [steps * steps]))
        return attended(x, x, x, tfl.reshape(bias, [1, steps, steps]))

    return floats(body, (1, steps, DEPTH))


def every_other(steps):
    return floats(lambda x: tfl.gather(x, list(range(0, steps, 2)), axis=1), (1, steps, DEPTH))


def inputs_for(module, seed=0):
    rng, inputs = np.random.default_rng(seed), []
    for argument in entry_function(module).args:
        shape = shape_of(argument)
        if argument.type.element_type == f32:
            inputs.append(rng.normal(size=shape).astype(np.float32))
        else:  # tokens, a mask or a position, with a first entry that is not 0
            inputs.append(rng.integers(np.arange(shape[-1]) == 0, 3, shape).astype(np.int32))
    return inputs


def after(module, pipeline, *instrumentations):
    module = module.clone()
    with collect_diagnostics() as warnings:
        run_pipeline(module, pipeline, instrumentations=instrumentations)
    return module, [warning.message for warning in warnings]


def resizing(like, options=""):
    shapes = ("x".join(map(str, shape_of(argument))) for argument in entry_function(like).args)
    return f"tfl-set-input-shape{{shapes={','.join(shapes)} {options}}}"


def assert_as_built(module, built):
    inputs = inputs_for(built)
    got = assert_shapes_are_true(to_tflite(module), *inputs)
    for pair in zip(got, litert.run(to_tflite(built), *inputs), strict=True):
        assert_same(*pair)


@pytest.mark.parametrize("size", ["3", "20", "dynamic"])
@pytest.mark.parametrize("build", [masked_transformer, merged_heads, unrolled, loop])
def test_each_sample_gets_its_own_results(build, size):
    original, count = build(5), 20 if size == "20" else 3
    batched, warnings = after(original, f"tfl-set-batch{{size={size}}}")
    input_sets, single = [inputs_for(original, n) for n in range(count)], to_tflite(original)
    singles = [litert.run(single, *inputs) for inputs in input_sets]
    assert_batch_matches(to_tflite(batched), input_sets, singles, count)
    assert warnings == []


def test_the_batch_is_moved_outside_a_loop():
    batched, _ = after(loop(5), "tfl-set-batch{size=3}")
    moves = [op for op in batched.walk() if isinstance(op, tfl.TransposeOp)]
    assert [op.parent_op() for op in moves] == [entry_function(batched)] * 2


def test_the_batch_moves_between_places_that_do_not_divide_each_other():
    def body(x):
        halves, thirds = (tfl.transpose(v, [1, 0, 2]) for v in (x, tfl.reshape(x, [1, 3, 4])))
        return tfl.mul(tfl.reshape(halves, [1, 12]), tfl.reshape(thirds, [1, 12]))

    original = floats(body, (1, 2, 6))
    input_sets = [inputs_for(original, seed) for seed in range(3)]
    singles = [litert.run(to_tflite(original), *inputs) for inputs in input_sets]
    assert_batch_matches(
        to_tflite(after(original, "tfl-set-batch{size=3}")[0]), input_sets, singles, 3
    )


@pytest.mark.parametrize("size", [3, 100])
def test_a_wrong_batch_is_refused(monkeypatch, size):
    monkeypatch.setattr(BatchTrace, "is_moved", lambda *_: False)  # reshapes in place of transposes
    with pytest.raises(DiagnosticError, match="would not give each sample"):
        after(unrolled(5), f"tfl-set-batch{{size={size}}}")
    after(unrolled(5), f"tfl-set-batch{{size={size} evaluate=false}}")


def test_a_dynamic_input_is_evaluated_at_the_batch_of_the_others():
    module, _ = after(floats(tfl.add, (None, 3), (4, 3)), "tfl-set-batch{size=6}")
    assert_as_built(module, floats(tfl.add, (6, 3), (6, 3)))


@pytest.mark.parametrize("steps", [2, 8])
@pytest.mark.parametrize("build", [loop, shifted, merged_heads])
def test_a_model_without_tables_takes_any_length(build, steps):
    built = build(steps)
    module, warnings = after(build(5), resizing(built))
    assert_as_built(module, built)
    assert warnings == []


@pytest.mark.parametrize(
    ("build", "cuts"),
    [
        (masked_transformer, 2),
        (lambda steps: masked_transformer(steps, is_causal=True), 4),
        (cached, 1),
        (relative_bias, 2),
        (every_other, 1),
    ],
)
def test_tables_are_cut_only_on_request(build, cuts):
    original, built = build(10), build(5)
    module, warnings = after(original, resizing(built, "crop"))
    assert_as_built(module, built)
    assert ["keeps the first" in warning for warning in warnings] == [True] * cuts
    with pytest.raises(DiagnosticError, match="with the option 'crop'"):
        after(original, resizing(built))


def test_growing_past_a_table_names_it():
    original = masked_transformer(10)
    with pytest.raises(DiagnosticError, match=r"cannot take 11: they are operand #1 \[1, 10, 8\]"):
        after(original, resizing(masked_transformer(11), "crop"))
    with pytest.raises(DiagnosticError, match="slices up to 13 on an axis of size 12"):
        after(shifted(10), "tfl-set-input-shape{shapes=1x13 crop}")


def test_the_table_of_a_flattened_image_is_not_cut():
    original = floats(lambda x: tfl.add(tfl.reshape(x, [1, 16]), weights(1, 16)), (1, 4, 4))
    with pytest.raises(DiagnosticError, match="may be an image's rows"):
        after(original, "tfl-set-input-shape{shapes=1x2x2 crop}")


def test_a_table_is_cut_once_for_all_its_users_and_stays_for_the_others():
    def body(x, y):
        table = tfl.const(weights(1, 6))
        return tfl.mul(tfl.add(x, table), table), tfl.add(y, table)

    original = floats(body, (1, 6), (1, 6))
    module, (_,) = after(original, "tfl-set-input-shape{shapes=1x4,1x6 crop}")
    tables = [shape_of(op.results[0]) for op in module.walk() if isinstance(op, tfl.ConstOp)]
    assert sorted(tables) == [(1, 4), (1, 6)]


@pytest.mark.parametrize("build", [masked_transformer, shifted, loop])
def test_the_first_positions_are_compared(build):
    _, warnings = after(build(10), resizing(build(5), "crop"), NumericCheck())
    assert all("keeps the first" in warning for warning in warnings)


def test_a_wrong_cut_is_found(monkeypatch):
    def last(self, op, index, array, axis, size):
        return array.take(range(-size, 0), axis)

    monkeypatch.setattr(Tables, "_cut", last)
    with pytest.raises(NumericDifference):
        after(masked_transformer(10), resizing(masked_transformer(5), "crop"), NumericCheck())


def test_what_depends_on_later_positions_is_not_compared():
    crop = "tfl-set-input-shape{shapes=1x4 crop}"
    _, (warning,) = after(floats(tfl.softmax, (1, 6)), crop, NumericCheck())
    assert "not checked: all its results depend on the positions that are cut off" in warning
    both = floats(lambda x: (tfl.abs(x), tfl.softmax(x)), (1, 6))
    _, (warning,) = after(both, crop, NumericCheck())
    assert "result #1 is not compared" in warning


def test_a_loop_over_a_dynamic_length_is_named():
    _, warnings = after(loop(5), "tfl-set-input-shape{shapes=1x?x3}")
    assert sum("'tfl.less' op keeps the number 5" in warning for warning in warnings) == 2


@pytest.mark.parametrize(
    ("old", "new", "target", "doubts"),
    [((1, 1, 8), (1, 7, 8), [-1, 8], 0), ((1, 6, 2), (1, 9, 2), [2, 3, -1], 1)],
)
def test_a_reshape_uses_its_open_size(old, new, target, doubts):
    original, built = (floats(lambda x: tfl.reshape(x, target), shape) for shape in (old, new))
    module, warnings = after(original, resizing(built))
    assert_as_built(module, built)
    assert op_names(module) == ["reshape"]
    assert len(warnings) == doubts
