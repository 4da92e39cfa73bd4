"""Resized models against LiteRT: a batch against single runs, a shape against a model built so."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import STRING
from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.dialects.core.staging import stage
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.interface import Signature, set_io_names, set_signatures
from edgeir.dialects.tfl.ops.opaque import BYTES
from edgeir.passes import run_pipeline
from edgeir.passes.fuzzing import random_graph
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.batches import assert_batch_matches, assert_shapes_are_true, is_refusal
from support.compare import assert_same, random_array
from support.ir import from_tflite, function, op_names, parse, to_tflite
from support.operator_cases import CASES, Dice, one_op_model


def weights(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def model(body, *shapes):
    return function(body, *(tensor_type(f32, shape) for shape in shapes))


def after(module, pipeline, check=True):
    """The changed copy, and the warnings."""
    module = module.clone()
    with collect_diagnostics() as warnings:
        run_pipeline(module, pipeline, instrumentations=[NumericCheck()] if check else [])
    return module, [warning.message for warning in warnings]


def inputs_for(shapes, seed=0):
    rng = np.random.default_rng(seed)
    return [random_array(rng, shape, np.float32) for shape in shapes]


def conv(x, **options):
    channels = shape_of(x)[-1]
    return tfl.conv_2d(x, weights(4, 3, 3, channels), weights(4), padding="SAME", **options)


def lstm(x, time_major=False):
    batch, features = shape_of(x)[int(time_major)], shape_of(x)[2]
    gates = [weights(3, features) * k for k in (1, 2, 3, 4)] + [weights(3, 3)] * 4
    state = [np.zeros((batch, 3), np.float32) for _ in range(2)]
    rest = [None] * 3 + [weights(3)] * 4 + [None] * 2
    return tfl.unidirectional_sequence_lstm(x, *gates, *rest, *state, time_major=time_major)


def attention(x, mask):
    heads = tfl.reshape(tfl.transpose(tfl.reshape(x, [1, 5, 2, 3]), [0, 2, 1, 3]), [2, 5, 3])
    scores = tfl.add(tfl.batch_matmul(heads, heads, adj_y=True), mask)
    mixed = tfl.batch_matmul(tfl.reshape(tfl.softmax(scores), [2, 5, 5]), heads)
    return tfl.reshape(tfl.transpose(tfl.reshape(mixed, [1, 2, 5, 3]), [0, 2, 1, 3]), [1, 5, 6])


def dilated(x):
    extra = [-(size + 4) % 2 for size in shape_of(x)[1:3]]
    blocks = tfl.space_to_batch_nd(x, [2, 2], [[2, 2 + e] for e in extra])
    filtered = tfl.conv_2d(blocks, weights(4, 3, 3, 2), weights(4), padding="VALID")
    return tfl.batch_to_space_nd(filtered, [2, 2], [[0, e] for e in extra])


def upsampled(x):
    n, h, w, _ = shape_of(x)
    shape = [n, 2 * h + 1, 2 * w + 1, 3]
    return tfl.transpose_conv(
        shape, weights(3, 3, 3, 2), x, padding="VALID", stride_h=2, stride_w=2
    )


def sequence_first(x):
    merged = tfl.reshape(tfl.transpose(x, [1, 0, 2]), [5, 6])
    return tfl.transpose(tfl.reshape(tfl.add(merged, weights(5, 6)), [5, 1, 6]), [1, 0, 2])


def shared_target(x):
    target = tfl.const(np.array([1, 6], np.int32))
    return tfl.add(tfl.reshape(x, target), tfl.reshape(tfl.neg(tfl.const(weights(6))), target))


def by_batch_size(x):
    count = tfl.slice(tfl.shape(x), [0], [1])
    return tfl.div(x, tfl.cast(count, result_type=f32))


BATCHES = {
    "flatten": (
        lambda x: tfl.fully_connected(tfl.reshape(conv(x), [1, -1]), weights(3, 48)),
        (1, 3, 4, 2),
    ),
    "implicit flatten": (lambda x: tfl.fully_connected(x, weights(3, 12)), (1, 3, 4)),
    "attention": (attention, (1, 5, 6), (1, 1, 1, 5)),
    "batch inside a merged axis": (sequence_first, (1, 5, 6)),
    "shared target": (shared_target, (1, 2, 3)),
    "dilated": (dilated, (1, 5, 6, 2)),
    "transposed convolution": (upsampled, (1, 3, 4, 2)),
    "volume": (
        lambda x: tfl.conv_3d_transpose(
            [1, 2, 3, 3, 2],
            weights(2, 2, 2, 2, 3),
            tfl.conv_3d(x, weights(2, 2, 2, 2, 3), padding="VALID"),
            padding="VALID",
        ),
        (1, 2, 3, 3, 2),
    ),
    "slice": (lambda x: tfl.slice(x, [0, 1], [1, 2]), (1, 4)),
    "strided slice": (
        lambda x: tfl.strided_slice(
            x, [0, 0, 1], [1, 0, 2], [1, 1, 1], ellipsis_mask=2, shrink_axis_mask=4
        ),
        (1, 2, 3, 4),
    ),
    "class token": (
        lambda x: tfl.concatenation([tfl.const(weights(1, 1, 3)), x], axis=1),
        (1, 2, 3),
    ),
    "fill": (lambda x: tfl.concatenation([tfl.fill([1, 2], np.float32(7)), x], axis=1), (1, 3)),
    "broadcast": (lambda x: tfl.broadcast_to(x, [1, 5, 3]), (1, 1, 3)),
    "tile": (lambda x: tfl.tile(x, [1, 2]), (1, 3)),
    "squeeze": (lambda x: tfl.expand_dims(tfl.softmax(tfl.squeeze(x)), 0), (1, 2, 1, 3)),
    "norm over a leading 1": (lambda x: tfl.sub(x, tfl.mean(x, [0, 2], keep_dims=True)), (1, 5, 6)),
    "gather": (lambda x: tfl.gather(x, [[2, 0]], axis=1), (1, 3, 2)),
    "size of the batch": (by_batch_size, (1, 3)),
    "old batch of 2": (
        lambda x: tfl.reshape(
            tfl.add(tfl.reshape(x, [6, 2]), np.tile(weights(3, 2), (2, 1))), [2, 6]
        ),
        (2, 3, 2),
    ),
}


@pytest.mark.parametrize("name", BATCHES)
def test_batch_gives_the_single_results(name):
    body, *shapes = BATCHES[name]
    original = model(body, *shapes)
    input_sets = [inputs_for(shapes, seed) for seed in range(5)]
    singles = [litert.run(to_tflite(original), *inputs) for inputs in input_sets]
    module = original
    # There and back, each time from what the step before has made.
    for size, runs in ("4", [4]), ("dynamic", [1, 5]), ("3", [3]), ("1", [1]), ("-1", [5]):
        module, warnings = after(module, f"tfl-set-batch{{size={size}}}", check=size == "4")
        assert warnings == []
        for run in runs:
            assert_batch_matches(to_tflite(module), input_sets, singles, run)


@pytest.mark.parametrize("time_major", [False, True])
def test_each_sample_has_its_own_state(time_major):
    axis = int(time_major)
    shape = (4, 1, 2) if time_major else (1, 4, 2)
    original = model(lambda x: lstm(x, time_major), shape)
    batched, _ = after(original, f"tfl-set-batch{{size=3 axes={axis}}}")
    together = litert.load(to_tflite(batched))
    apart = [litert.load(to_tflite(original)) for _ in range(3)]
    for call in range(2):
        samples = inputs_for([shape] * 3, call)
        singles = [litert.call(each, x)[0] for each, x in zip(apart, samples, strict=True)]
        (got,) = litert.call(together, np.concatenate(samples, axis))
        assert_same(got, np.concatenate(singles, axis))


@pytest.mark.parametrize("size", ["4", "dynamic"])
@pytest.mark.parametrize("from_file", [False, True])
def test_batch_passes_through_control_flow(size, from_file):
    original = parse((Path(__file__).parent / "Inputs/batch_control_flow.mlir").read_text())
    if from_file:
        original = from_tflite(to_tflite(original))
    input_sets = [inputs_for([(1, 6)], seed) for seed in range(4)]
    singles = [litert.run(to_tflite(original), *inputs) for inputs in input_sets]
    batched, warnings = after(original, f"tfl-set-batch{{size={size}}}")
    assert warnings == []
    assert_batch_matches(to_tflite(batched), input_sets, singles, 4)
    # The branches still share a function; the composite, which has no batch, has its own.
    assert len(batched.ops) == len(original.ops) + 1


def flattened_and_back(x):
    n, h, w, c = shape_of(x)
    tokens = tfl.softmax(tfl.reshape(x, [n, h * w, c]))
    return conv(tfl.reshape(tokens, [n, h, w, c]))


def pyramid(x):
    _, h, w, _ = shape_of(x)
    fine, coarse = conv(x), conv(x, stride_h=2, stride_w=2)
    return tfl.add(fine, tfl.resize_nearest_neighbor(coarse, [h, w]))


def context(x):
    _, h, w, _ = shape_of(x)
    mean = tfl.average_pool_2d(x, filter_height=h, filter_width=w, padding="VALID")
    return tfl.concatenation([x, tfl.resize_bilinear(mean, [h, w])], axis=3)


def sized(build):
    return lambda x: build(x, *shape_of(x))


# Each is built for the shape of its input, so building it anew gives the expected model.
SHAPES = {
    "anchors": sized(lambda x, n, h, w, c: tfl.reshape(conv(x), [n, h * w * 2, 2])),
    "flattened and back": flattened_and_back,
    "pyramid": pyramid,
    "doubled": sized(lambda x, n, h, w, c: tfl.resize_bilinear(conv(x), [2 * h, 2 * w])),
    "corners": sized(
        lambda x, n, h, w, c: tfl.resize_bilinear(
            conv(x), [3 * h - 2, 3 * w - 2], align_corners=True
        )
    ),
    "transposed convolution": upsampled,
    "slice": sized(lambda x, n, h, w, c: tfl.slice(x, [0, 1, 0, 1], [n, h - 1, w, 1])),
    "strided slice": sized(
        lambda x, n, h, w, c: tfl.strided_slice(x, [0, 0, 0, 0], [n, h, w, 1], [1, 2, 1, 1])
    ),
    "broadcast": sized(
        lambda x, n, h, w, c: tfl.broadcast_to(tfl.mean(x, [1], keep_dims=True), [n, h, w, c])
    ),
    "tile": sized(lambda x, n, h, w, c: tfl.tile(tfl.mean(x, [1], keep_dims=True), [1, h, 1, 2])),
    "fill": sized(
        lambda x, n, h, w, c: tfl.concatenation(
            [tfl.abs(x), tfl.fill([n, h, w, 1], np.float32(1))], axis=3
        )
    ),
    "uniform constant": sized(lambda x, n, h, w, c: tfl.mul(x, np.tile(weights(2), (1, h, w, 1)))),
    "partly computed shape": sized(
        lambda x, n, h, w, c: tfl.reshape(
            x, tfl.concatenation([tfl.slice(tfl.shape(x), [0], [1]), np.int32([h, w * c])], axis=0)
        )
    ),
    "global pool": context,
    "dilated": dilated,
}


@pytest.mark.parametrize("name", SHAPES)
def test_new_shape_gives_what_a_model_built_for_it_gives(name):
    original = model(SHAPES[name], (1, 6, 6, 2))

    def assert_as_built(module, shape):
        inputs = inputs_for([shape])
        (expected,) = litert.run(to_tflite(model(SHAPES[name], shape)), *inputs)
        assert_same(*assert_shapes_are_true(to_tflite(module), *inputs), expected)

    resized, warnings = after(original, "tfl-set-input-shape{shapes=3x9x4x2}")
    assert_as_built(resized, (3, 9, 4, 2))
    assert ["cannot take the shape [3, 9, 4, 2]" in warning for warning in warnings] == [True]
    if name == "dilated":
        with pytest.raises(DiagnosticError, match="dynamic"):
            after(original, "tfl-set-input-shape{shapes=1x?x?x2}")
        return
    dynamic, warnings = after(original, "tfl-set-input-shape{shapes=1x?x-1x2}")
    assert warnings == []
    assert_as_built(dynamic, (1, 9, 4, 2))
    static, warnings = after(dynamic, "tfl-set-input-shape{shapes=1x5x8x2}")
    assert warnings == []
    assert_as_built(static, (1, 5, 8, 2))
    assert len(op_names(static)) == (1 if "computed" in name else len(op_names(original)))


@pytest.mark.parametrize(("mode", "least"), [("REFLECT", 4), ("SYMMETRIC", 3)])
def test_an_axis_stays_long_enough_to_be_mirrored(mode, least):
    original = model(lambda x: tfl.mirror_pad(x, [[0, 0], [3, 3]], mode=mode), (1, 9))
    module, _ = after(original, f"tfl-set-input-shape{{shapes=1x{least}}}", check=False)
    (x,) = inputs_for([(1, least)])
    assert_same(*litert.run(to_tflite(module), x), np.pad(x, [(0, 0), (3, 3)], mode.lower()))
    with pytest.raises(DiagnosticError, match="cannot mirror 3 elements"):
        after(original, f"tfl-set-input-shape{{shapes=1x{least - 1}}}")


def test_default_sizes_are_those_of_a_run():
    dynamic, _ = after(model(pyramid, (2, 6, 6, 2)), "tfl-set-input-shape{shapes=?x?x8x2}")
    interpreter = litert.load(to_tflite(dynamic))
    stated = [
        (d["shape"].tolist(), d["shape_signature"].tolist())
        for d in interpreter.get_tensor_details()
    ]
    litert.call(interpreter, *inputs_for([(2, 6, 8, 2)]))
    real = [d["shape"].tolist() for d in interpreter.get_tensor_details()]
    assert [shape for shape, _ in stated] == real[: len(stated)]
    assert ([2, 3, 4, 4], [-1, -1, 4, 4]) in stated


def test_a_new_first_axis_is_checked_as_a_batch():
    _, warnings = after(
        model(attention, (1, 5, 6), (1, 1, 1, 5)), "tfl-set-input-shape{shapes=3x5x6,3x1x1x5}"
    )
    assert warnings == []


def test_heads_that_are_merged_with_the_batch_are_parted_again():
    def heads(x):
        steps, batch, _ = shape_of(x)
        merged = tfl.transpose(tfl.reshape(x, [steps, batch * 4, 2]), [1, 0, 2])
        return tfl.sum(tfl.reshape(merged, [batch, 4, steps, 2]), [1])

    resized, _ = after(model(heads, (5, 3, 8)), "tfl-set-input-shape{shapes=7x2x8}")
    inputs = inputs_for([(7, 2, 8)])
    expected = litert.run(to_tflite(model(heads, (7, 2, 8))), *inputs)
    assert_same(*litert.run(to_tflite(resized), *inputs), *expected)


def test_each_sample_streams_through_its_own_variable():
    original = parse((Path(__file__).parent / "Inputs/batch_streaming.mlir").read_text())
    together = litert.load(to_tflite(after(original, "tfl-set-batch{size=3}")[0]))
    apart = [litert.load(to_tflite(original)) for _ in range(3)]
    for call in range(3):
        samples = inputs_for([(1, 1)] * 3, call)
        singles = [litert.call(each, x)[0] for each, x in zip(apart, samples, strict=True)]
        assert_same(*litert.call(together, np.concatenate(samples)), np.concatenate(singles))
    with pytest.raises(DiagnosticError, match="the batch cannot be dynamic"):
        after(original, "tfl-set-batch{size=dynamic}")


def test_random_graphs_are_batched_rightly_or_refused():
    batched = 0
    for seed in range(40):
        original = random_graph(seed)
        main = entry_function(original)
        if len(main.args) > 1 or not shape_of(main.args[0]):
            continue
        try:
            module, _ = after(original, "tfl-set-batch{size=5}", check=False)
        except DiagnosticError as refusal:
            assert is_refusal(refusal), seed
            continue
        input_sets = [random_inputs(main, run, default_sizes=True) for run in range(5)]
        singles = [litert.run(to_tflite(original), *inputs) for inputs in input_sets]
        assert_batch_matches(to_tflite(module), input_sets, singles, 5)
        batched += 1
    assert batched >= 10


def varied(x, axis, rng):
    """Other samples. Integers may be indices, so they only change places."""
    if axis is None:
        return x
    if x.dtype.kind == "f":
        return rng.uniform(0.1, 2, x.shape).astype(x.dtype)
    return rng.random(x.shape) < 0.5 if x.dtype.kind == "b" else rng.permuted(x, axis=axis)


def test_each_operator_takes_a_batch_rightly_on_any_axis_or_refuses():
    batched = set()
    for name, turn in product(CASES, range(3)):
        dice, rng = Dice(f"{name} {turn}"), np.random.default_rng(turn)
        original, examples = one_op_model(name, *CASES[name](dice), declare=tuple)
        if not (sizes := [size for x in examples for size in x.shape]):
            continue
        old = dice.choice(sizes)
        axes = [
            dice.choice([axis for axis, size in enumerate(x.shape) if size == old] or [None])
            for x in examples
        ]
        listed = ",".join(str(axis).lower() for axis in axes)
        size = dice.choice([2 * old, "dynamic"])
        try:
            module, _ = after(original, f"tfl-set-batch{{size={size} axes={listed}}}", check=False)
        except DiagnosticError as refusal:
            assert is_refusal(refusal), name
            continue

        input_sets = [examples, [varied(x, a, rng) for x, a in zip(examples, axes, strict=True)]]
        singles = [litert.run(to_tflite(original), *inputs) for inputs in input_sets]
        assert_batch_matches(to_tflite(module), input_sets, singles, 2 * old, axes)
        batched.add(name)
    assert len(batched) > 80


NAMES = ["a,b:0", "x=1; y/z"]


@pytest.mark.parametrize(
    "shapes",
    ["2x3,2x1", '"x=1; y/z=2x1","a,b:0=2x3"', "left=2x3,right=2x1", "#1=2x1,#0=2x3"],
)
def test_inputs_go_by_position_or_by_any_name(shapes):
    original = model(tfl.add, (1, 3), (1, 1))
    main = entry_function(original)
    set_io_names(main, NAMES, ["sum"])
    set_signatures(main, [Signature("add", (("left", 0), ("right", 1)), (("sum", 0),))])
    module, _ = after(original, f"tfl-set-input-shape{{shapes={shapes} signature=add}}")
    details = litert.load(to_tflite(module)).get_input_details()
    assert {d["name"]: d["shape"].tolist() for d in details} == {NAMES[0]: [2, 3], NAMES[1]: [2, 1]}


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("tfl-set-batch{size=0}", "a size must be from 1"),
        ("tfl-set-batch{size=4 axes=-1}", "an axis must be a number"),
        ("tfl-set-batch{size=4 axes=2}", "input #0 has no axis 2"),
        ("tfl-set-batch{size=4 axes=none}", "no input has an axis for a batch"),
        ("tfl-set-batch{size=4 signature=other}", "there is no signature called 'other'"),
        ("tfl-set-input-shape{shapes=1xx3}", "'1xx3' is not a shape"),
        ("tfl-set-input-shape{shapes=1,3}", "write shapes=1x3"),
        ("tfl-set-input-shape{shapes=1x3,3}", "is for 2 of the inputs, but @main has 1"),
        ("tfl-set-input-shape{shapes=3}", "cannot change its rank to 1"),
        ("tfl-set-input-shape{shapes=imgae=1x3}", "did you mean 'image'"),
        ("tfl-set-input-shape{shapes=a,image=1x3}", "all inputs by name or all by position"),
    ],
)
def test_bad_options_are_explained(pipeline, message):
    original = model(tfl.abs, (1, 3))
    set_io_names(entry_function(original), ["image"], ["result"])
    with pytest.raises(DiagnosticError, match=message):
        after(original, pipeline)


@pytest.mark.parametrize(
    ("original", "hint"),
    [
        (model(lambda x, y: (x, y), (7, 2, 3), (2, 7)), "if the batch is 2 now, add axes=1,0"),
        (model(lambda x: tfl.reshape(x, [2, 3]), (6,)), "taken to have a batch of 6 now"),
    ],
)
def test_a_batch_that_is_not_on_the_first_axis_gets_a_hint(original, hint):
    with pytest.raises(DiagnosticError, match=hint):
        after(original, "tfl-set-batch{size=4}")


@litert.needs_current_kernels
@pytest.mark.parametrize("size", [4, "dynamic"])
def test_the_custom_ops_of_mediapipe_take_a_batch(size):
    def custom(code, options, shapes, *operands):
        op = tfl.CustomOp.create(
            operands=operands,
            result_types=[tensor_type(f32, shape) for shape in shapes],
            properties={
                "custom_code": STRING.encode(code),
                "custom_option": BYTES.encode(np.array(options, "<i4").tobytes()),
            },
        )
        return stage(op).results

    def body(x):
        window, small = [2] * 5 + [0] * 5, (1, 2, 2, 2)  # VALID, with sizes and strides of 2
        pooled = custom("MaxPoolingWithArgmax2D", window, [small, small], x)
        (x,) = custom("MaxUnpooling2D", window, [(1, 4, 4, 2)], *pooled)
        constants = tfl.const(weights(2, 2, 2, 2)), tfl.const(weights(2))
        (x,) = custom("Convolution2DTransposeBias", [1, 2, 2], [(1, 8, 8, 2)], x, *constants)
        return tfl.reshape(x, [1, 128])

    def run(module, x):  # only XNNPACK has these ops
        return litert.call(litert.with_default_kernels(to_tflite(module)), x)[0]

    original, (batch,) = model(body, (1, 4, 4, 2)), inputs_for([(4, 4, 4, 2)])
    module, _ = after(original, f"tfl-set-batch{{size={size}}}", check=False)
    assert_same(run(module, batch), np.concatenate([run(original, x[None]) for x in batch]))


def joined_with_a_constant(x):
    return tfl.concatenation([x, np.ones((1, 4, 2), np.float32)], axis=1)


@pytest.mark.parametrize("body", [lstm, joined_with_a_constant])
@pytest.mark.parametrize(
    "pipeline", ["tfl-set-batch{size=2147483647}", "tfl-set-input-shape{shapes=2147483647x4x2}"]
)
def test_a_batch_that_cannot_fit_in_memory(body, pipeline):
    with pytest.raises(DiagnosticError, match="is too large; the limit is 268435456 elements"):
        after(model(body, (1, 4, 2)), pipeline)


def test_an_unrolled_lstm_takes_a_batch():
    original, sets = model(lstm, (1, 5, 2)), [inputs_for([(1, 5, 2)], seed) for seed in range(4)]
    unroll = "tfl-legalize{avoid=unidirectional_sequence_lstm}"
    module, _ = after(original, f"{unroll},tfl-set-batch{{size=4}}")
    singles = [litert.run(to_tflite(original), *inputs) for inputs in sets]
    assert_batch_matches(to_tflite(module), sets, singles, 4)


@pytest.mark.parametrize(
    ("scale", "factor"),
    [
        (lambda total: tfl.mul(total, 1 / 9), 1 / 20),
        (lambda total: tfl.div(tfl.reshape(total, [2]), 9.0), 1 / 20),
        (lambda total: tfl.mul(total, 1 / 7), 1 / 7),
    ],
)
def test_only_a_sum_divided_by_its_count_stays_an_average(scale, factor):
    original = model(lambda x: scale(tfl.sum(x, [1, 2])), (1, 3, 3, 2))
    module, warnings = after(original, "tfl-set-input-shape{shapes=1x4x5x2}", check=False)
    (x,) = inputs_for([(1, 4, 5, 2)])
    (y,) = litert.run(to_tflite(module), x)
    assert_same(y.ravel(), x.sum((0, 1, 2)) * np.float32(factor))
    assert warnings == []


def test_an_average_over_a_dynamic_size_gets_a_warning():
    original = model(lambda x: tfl.mul(tfl.sum(x, [1]), 1 / 3), (1, 3))
    _, (warning,) = after(original, "tfl-set-input-shape{shapes=1x?}")
    assert "keeps the factor 0.3333, though a count of 3 has changed" in warning
