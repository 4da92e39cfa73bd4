"""Circle's kernels, fusions and decompositions, against LiteRT, onert and plain loops."""

from functools import partial

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.companions import circle
from edgeir.passes import run_pipeline
from support import litert, onert
from support.compare import assert_same, evaluate, random_array
from support.ir import function, op_names, to_circle, to_tflite

EPSILON = 0.25  # large enough to show where it is added
NHWC, NCW = (2, 3, 5, 4), (2, 3, 6)
needs_onert = pytest.mark.skipif(not onert.IS_INSTALLED, reason="onert is not installed")


def arrays(*shapes, seed=0):
    rng = np.random.default_rng(seed)
    return [random_array(rng, shape, np.float32) for shape in shapes]


def program(body, *inputs):
    return function(body, *(tensor_type(f32, array.shape) for array in inputs))


def circle_ops(module):
    return [op.name for op in module.walk() if op.name.startswith("circle.")]


def assert_computes(body, inputs, expected):
    """The kernel gives `expected`, and so does LiteRT after decomposition."""
    module = program(body, *inputs)
    assert_same(evaluate(module, *inputs)[0], expected)
    run_pipeline(module, "circle-decompose")
    assert_same(litert.run(to_tflite(module), *inputs)[0], expected)


@pytest.mark.parametrize(("activation", "bounds"), [("NONE", (-99, 99)), ("RELU6", (0, 6))])
@pytest.mark.parametrize("are_constant", [False, True])
@pytest.mark.parametrize(
    ("shape", "axis", "size"), [(NHWC, 3, 4), (NHWC, 3, 1), (NCW, 1, 3), (NCW, 1, 1)]
)
def test_instance_norm(shape, axis, size, are_constant, activation, bounds):
    x, gamma, beta = arrays(shape, [size], [size])
    expected = np.empty_like(x)
    for n, c in np.ndindex(shape[0], shape[axis]):
        plane = np.moveaxis(x, axis, 1)[n, c]
        normal = (plane - plane.mean()) / np.sqrt(plane.var() + EPSILON)
        np.moveaxis(expected, axis, 1)[n, c] = normal * gamma[c % size] + beta[c % size]
    norm = partial(circle.instance_norm, epsilon=EPSILON, fused_activation_function=activation)
    if are_constant:
        assert_computes(lambda x: norm(x, gamma, beta), [x], expected.clip(*bounds))
    else:
        assert_computes(norm, [x, gamma, beta], expected.clip(*bounds))


@pytest.mark.parametrize(("shape", "size"), [(NHWC, 4), (NCW, 6), (NCW, 1), ((2, 3), 3)])
def test_rms_norm(shape, size):
    x, gamma = arrays(shape, [size])
    expected = np.apply_along_axis(
        lambda row: row / np.sqrt(row @ row / len(row) + EPSILON) * gamma, -1, x
    )
    assert_computes(partial(circle.rms_norm, epsilon=EPSILON), [x, gamma], expected)


@pytest.mark.parametrize("table", [NHWC, (1, 1, 5, 4), (4,)])
@pytest.mark.parametrize(
    ("mode", "pairs"), [("GPT_NEOX", [(0, 2), (1, 3)]), ("GPT_J", [(0, 1), (2, 3)])]
)
def test_rope(mode, pairs, table):
    x, sin, cos = inputs = arrays(NHWC, table, table)
    expected = np.empty_like(x)
    for a, b in pairs:
        expected[..., a] = x[..., a] * cos[..., a] - x[..., b] * sin[..., a]
        expected[..., b] = x[..., a] * sin[..., b] + x[..., b] * cos[..., b]
    assert_computes(partial(circle.rope, mode=mode), inputs, expected)


@needs_onert
def test_rope_on_onert():
    inputs = arrays(NHWC, (1, 1, 1, 4), (1, 1, 1, 4))  # onert reads one row of each table
    module = program(circle.rope, *inputs)
    assert_same(evaluate(module, *inputs)[0], onert.run(to_circle(module), *inputs)[0])


SQUARES = [tfl.square, lambda x: tfl.mul(x, x), lambda x: tfl.pow(x, 2.0)]
QUOTIENTS = [
    lambda x, y: tfl.mul(x, tfl.rsqrt(y)),
    lambda x, y: tfl.mul(tfl.rsqrt(y), x),
    lambda x, y: tfl.div(x, tfl.sqrt(y)),
    lambda x, y: tfl.div(x, tfl.pow(y, 0.5)),
]


def fused(body, shape, name):
    """The program as one op, which computes what LiteRT does for the formula."""
    (x,) = arrays(shape, seed=1)
    module = program(body, x)
    (expected,) = litert.run(to_tflite(module), x)
    run_pipeline(module, f"circle-fuse-{name.replace('_', '-')}")
    assert (circle_ops(module), op_names(module)) == ([f"circle.{name}"], [])
    assert_same(evaluate(module, x)[0], expected)
    return module, x, expected


INSTANCES = pytest.mark.parametrize(
    ("shape", "axes", "channels"), [(NHWC, [-2, 1], (1, 1, 1, 4)), (NCW, [2], (3, 1))]
)


@INSTANCES
@pytest.mark.parametrize("square", SQUARES)
@pytest.mark.parametrize("quotient", QUOTIENTS)
def test_fuse_centered_instance_norm(shape, axes, channels, square, quotient):
    gamma, beta, factor = arrays(channels, channels, ())

    def body(x):
        centered = tfl.sub(x, tfl.mean(x, axes, keep_dims=True))
        variance = tfl.mean(square(centered), axes, keep_dims=True)
        normal = quotient(centered, tfl.add(EPSILON, variance))
        return tfl.relu6(tfl.mul(factor, tfl.add(tfl.mul(normal, gamma), beta)))

    fused(body, shape, "instance_norm")


@INSTANCES
@pytest.mark.parametrize("has_gamma", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_fuse_affine_instance_norm(shape, axes, channels, has_gamma, seed):
    gamma, beta = arrays(channels, channels)
    rng = np.random.default_rng(seed)

    def shuffled(build, a, b, **options):
        return build(a, b, **options) if rng.random() < 0.5 else build(b, a, **options)

    def body(x):
        mean = tfl.mean(x, axes, keep_dims=True)
        variance = tfl.mean(shuffled(tfl.squared_difference, x, mean), axes, keep_dims=True)
        gain = tfl.rsqrt(shuffled(tfl.add, variance, EPSILON))
        gain = shuffled(tfl.mul, gain, gamma) if has_gamma else gain
        scaled, shift = shuffled(tfl.mul, x, gain), tfl.sub(beta, shuffled(tfl.mul, mean, gain))
        return shuffled(tfl.add, scaled, shift, fused_activation_function="RELU")

    fused(body, shape, "instance_norm")


def rms_formula(square, quotient, gamma):
    def body(x):
        power = tfl.mean(square(x), [-1], keep_dims=True)
        return tfl.mul(gamma, quotient(x, tfl.add(power, EPSILON)))

    return body


@pytest.mark.parametrize("shape", [NHWC, NCW])
@pytest.mark.parametrize("square", SQUARES)
@pytest.mark.parametrize("quotient", QUOTIENTS)
def test_fuse_rms_norm(shape, square, quotient):
    fused(rms_formula(square, quotient, *arrays(shape[-1:])), shape, "rms_norm")


@needs_onert
@pytest.mark.parametrize(("shape", "size"), [(NHWC, 4), (NCW, 1)])
def test_fused_rms_norm_on_onert(shape, size):
    body = rms_formula(tfl.square, QUOTIENTS[0], *arrays([size]))
    module, x, expected = fused(body, shape, "rms_norm")
    assert_same(onert.run(to_circle(module), x)[0], expected)
