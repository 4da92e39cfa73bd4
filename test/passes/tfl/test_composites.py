"""The `odml.*` composites: what each claims to be, and that LiteRT computes the same."""

import numpy as np
import pytest
from flatbuffers import flexbuffers
from xdsl.dialects.builtin import f16, f32

from edgeir import run, run_pipeline
from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, shape_of
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.flatbuffer.composite_attributes import encode_attributes
from edgeir.passes import apply_patterns, outline, pattern
from support import litert
from support.ir import from_tflite, function, op_names, to_tflite


def random(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def rms_norm(x, axes=(-1,), kept=(2, 4, 1), gamma=(1, 1, 4), activation="NONE"):
    mean = tfl.add(tfl.mean(tfl.mul(x, x), axes), 0.01, fused_activation_function=activation)
    return tfl.mul(tfl.mul(x, tfl.rsqrt(tfl.reshape(mean, kept))), random(*gamma))


def layer_norm(x, axes=(0, 2), kept=(1, 4, 1)):
    """As litert-torch writes it, with the scale and the shift folded into the next layer."""
    mean = tfl.mean(x, axes)
    variance = tfl.mean(tfl.squared_difference(x, tfl.reshape(mean, (1, 4, 1))), axes)
    factor = tfl.rsqrt(tfl.add(variance, 0.01))
    shift = tfl.reshape(tfl.sub(0, tfl.mul(factor, mean)), kept)
    return tfl.add(tfl.mul(x, tfl.reshape(factor, (1, 4, 1))), shift)


def textbook_layer_norm(x):
    centred = tfl.sub(x, tfl.mean(x, -1, keep_dims=True))
    root = tfl.sqrt(tfl.add(0.01, tfl.mean(tfl.square(centred), -1, keep_dims=True)))
    return tfl.add(random(4) + 1, tfl.mul(random(4), tfl.div(centred, root)))


def group_norm(x, source=None, kept=None, weights=(1, 2, 3, 1)):
    batch, channels, *rest = shape_of(x)
    grouped = tfl.reshape(source or x, [batch, 2, 3, -1])
    mean = tfl.mean(grouped, [2, 3], keep_dims=True)
    variance = tfl.mean(tfl.mul(centred := tfl.sub(grouped, mean), centred), [2, 3])
    root = tfl.rsqrt(tfl.reshape(tfl.add(variance, 0.01), [batch, 2, 1, 1]))
    factor = tfl.mul(root, random(*weights))
    shift = tfl.add(tfl.mul(tfl.mul(mean, -1), factor), random(*weights) + 1)
    kept = kept or [batch, channels] + [1] * len(rest)
    return tfl.add(tfl.mul(x, tfl.reshape(factor, kept)), tfl.reshape(shift, kept))


def attention(q, k, v, mask=None, beta=1.0):
    scores = tfl.div(tfl.batch_matmul(q, k, adj_y=True), 3)
    return tfl.batch_matmul(tfl.softmax(tfl.add(mask, scores) if mask else scores, beta=beta), v)


def flat_attention(q, k, v, mask, rows=(2, 2, 3, 5)):
    """As litert-torch writes it, with the batch and the heads on one axis."""
    scores = tfl.reshape(tfl.mul(tfl.batch_matmul(q, k), 0.3), rows)
    return tfl.batch_matmul(tfl.reshape(tfl.softmax(tfl.add(scores, mask)), [4, 3, 5]), v)


def by_name(name, x, *others, epsilon=0.0, **attributes):
    """What a delegate computes, which never reads the decomposition."""
    if name == "odml.scaled_dot_product_attention":
        scores = np.einsum("btnh,bsnh->bnts", x, others[0]) * attributes["scale"] + sum(others[2:])
        weights = np.exp(scores) / np.exp(scores).sum(-1, keepdims=True)
        return np.einsum("bnts,bsnh->btnh", weights, others[1])
    assert all(weight.shape == x.shape[-1:] for weight in others)
    y, axes = x, -1
    if name == "odml.group_norm":
        assert attributes["channel_axis"] == x.ndim - 1
        assert ("_TENSOR_V1_reduction_axes" in attributes) == (attributes["sub_type"] == 0)
        if attributes["sub_type"] == 0:
            y, axes = x.reshape(*x.shape[:3], attributes["num_groups"], -1), (1, 2, 4)
        y = y - y.mean(axes, keepdims=True)
    y = (y / np.sqrt((y * y).mean(axes, keepdims=True) + epsilon)).reshape(x.shape)
    return y * (others[0] if others else 1) + sum(others[1:])


def outlined(body, *shapes, element=f32):
    module = function(body, *(tensor_type(element, shape) for shape in shapes))
    original = module.clone()
    run_pipeline(module, "tfl-outline-composites")
    return original, module, [op for op in module.walk() if op.name == "stablehlo.composite"]


HEADS = (2, 2, 3, 4), (2, 2, 5, 4), (2, 2, 5, 4)
FLAT = (4, 3, 6), (4, 6, 5), (4, 5, 6)
FORMS = [
    (rms_norm, [(2, 4, 4)], 2),
    (layer_norm, [(1, 4, 4)], 1),
    (textbook_layer_norm, [(3, 4)], 3),
    (group_norm, [(2, 6, 2, 4)], 3),
    (group_norm, [(1, 6, 5)], 3),
    (attention, HEADS, 3),
    (attention, [(3, 4), (5, 4), (5, 4), (5,)], 4),
    (attention, [(2, 1, 3, 4), (2, 1, 5, 4), (2, 1, 5, 4), (2, 1, 1, 5)], 4),
    (flat_attention, [*FLAT, (2, 1, 3, 5)], 4),
]


@pytest.mark.parametrize(("body", "shapes", "operands"), FORMS)
def test_a_composite_is_what_its_name_says(body, shapes, operands):
    _, module, (composite,) = outlined(body, *shapes)
    assert len(composite.inputs) == operands
    assert set(op_names(module.ops.first)) <= {"reshape", "transpose"}
    known = [constant_array(value) for value in composite.inputs]
    arrays = [
        random(*shape_of(value)) + index if array is None else array
        for index, (value, array) in enumerate(zip(composite.inputs, known, strict=True))
    ]
    attributes = flexbuffers.Loads(encode_attributes(composite.option("composite_attributes")))
    expected = by_name(composite.option("name"), *arrays, **attributes)
    module.body.block.erase_op(module.ops.first)
    del module.ops.first.properties["sym_visibility"]
    np.testing.assert_allclose(run(module, arrays)[0], expected, atol=1e-5)


@litert.needs_current_kernels
@pytest.mark.parametrize(("body", "shapes", "operands"), FORMS)
def test_litert_computes_the_same(body, shapes, operands):
    """XNNPACK runs attention with kernels of its own."""
    original, module, _ = outlined(body, *shapes)
    inputs = [random(*shape, index + 1)[..., index] for index, shape in enumerate(shapes)]
    (expected,) = litert.run(to_tflite(original), *inputs)
    for load in (litert.load, litert.with_default_kernels):
        (actual,) = litert.call(load(to_tflite(module)), *inputs)
        np.testing.assert_allclose(actual, expected, atol=1e-5)


@pytest.mark.parametrize(
    ("body", "shapes"),
    [
        (lambda x: rms_norm(x, axes=[1]), [(2, 4, 4)]),
        (lambda x: rms_norm(x, kept=(2, 1, 4)), [(2, 4, 4)]),
        (lambda x: rms_norm(x, activation="RELU6"), [(2, 4, 4)]),
        (lambda x: rms_norm(x, kept=(1, 1, 2, 4, 1)), [(1, 1, 2, 4, 4)]),
        (lambda x: rms_norm(x, gamma=[1]), [(2, 4, None)]),
        (lambda: rms_norm(tfl.const(random(2, 4, 4))), []),
        (lambda x: layer_norm(x, axes=(0, 1)), [(1, 4, 4)]),
        (lambda x: layer_norm(x, kept=(1, 1, 4)), [(1, 4, 4)]),
        (lambda x, y: group_norm(x, source=y), [(1, 6, 5), (1, 6, 5)]),
        (lambda x: group_norm(x, kept=[1, 1, 6]), [(1, 6, 6)]),
        (lambda x: group_norm(x, weights=(2, 2, 3, 1)), [(2, 6, 5)]),
        (lambda *qkv: attention(*qkv, beta=2), HEADS),
        (attention, [*HEADS[:2], (2, 2, 5, 3)]),
        (attention, [HEADS[0], (1, 2, 5, 4), (1, 2, 5, 4)]),
        (attention, [*HEADS, (3, 1)]),
        (attention, [(1, *shape) for shape in HEADS]),
        (lambda *inputs: flat_attention(*inputs, rows=(2, 2, 5, 3)), [*FLAT, (3,)]),
    ],
)
def test_near_misses_stay(body, shapes):
    assert outlined(body, *shapes)[2] == []


def test_only_f32_is_outlined():
    assert outlined(attention, *HEADS, element=f16)[2] == []


def test_a_scale_for_each_row_stays_outside():
    _, module, (composite,) = outlined(lambda x: rms_norm(x, gamma=(4, 1)), (2, 4, 4))
    assert (op_names(module.ops.first), len(composite.inputs)) == (["mul"], 1)


def test_legalize_inlines_by_name():
    _, module, _ = outlined(lambda x: textbook_layer_norm(rms_norm(x)), (2, 4, 4))
    with collect_diagnostics() as said:
        run_pipeline(module, "tfl-legalize{inline=odml.rms_norm,odml.groupnorm}")
    assert [op.option("name") for op in module.walk() if op.name == "stablehlo.composite"] == [
        "odml.group_norm"
    ]
    assert len(module.ops) == 2
    assert [each.message for each in said] == [
        "no composite is named 'odml.groupnorm'; did you mean 'odml.group_norm'?"
    ]


def test_a_custom_op_runs_here_and_is_exported_alone():
    @pattern
    def wrap(op: tfl.AbsOp):
        return outline(op, [op.input], "AcmeAbs", custom=True, order=2)

    module = function(tfl.abs, tensor_type(f32, [3]))
    apply_patterns(module, [wrap])
    run_pipeline(module, "symbol-dce")
    np.testing.assert_array_equal(run(module, [random(3)])[0], abs(random(3)))
    (main,) = from_tflite(to_tflite(module)).ops
    custom = main.body.block.first_op
    assert custom.option("custom_code") == "AcmeAbs"
    assert flexbuffers.Loads(custom.option("custom_option")) == {"order": 2}
