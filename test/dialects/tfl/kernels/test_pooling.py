from functools import partial

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i1, i8, i16, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.shapes import tensor_type
from support import litert
from support.compare import assert_matches_litert, assert_same, evaluate, random_array
from support.ir import function, to_tflite
from support.layers import CLAMPS, activation_element, pick, sizes, u8

TRIALS = 12


def check(rng, build, element, shape, tolerance=0):
    x = random_array(rng, shape, dtype_of(element))
    assert_matches_litert(function(build, tensor_type(element, shape)), x, tolerance=tolerance)


@pytest.mark.parametrize(
    ("name", "storage"),
    [(name, t) for name in ("average_pool_2d", "max_pool_2d") for t in (f32, u8, i8, i16)]
    + [("l2_pool_2d", f32)],
    ids=str,
)
def test_pool(name, storage):
    rng = np.random.default_rng(0)
    for _ in range(TRIALS):
        padding, window = pick(rng, ["SAME", "VALID"]), sizes(rng, 2, 4)
        lengths = rng.integers(window if padding == "VALID" else [1, 1], 10).tolist()
        batch, channels, stride_h, stride_w = sizes(rng, 4, 3)
        build = partial(
            getattr(tfl, name),
            padding=padding,
            filter_height=window[0],
            filter_width=window[1],
            stride_h=stride_h,
            stride_w=stride_w,
            fused_activation_function=pick(rng, CLAMPS),
        )
        check(rng, build, activation_element(rng, storage), [batch, *lengths, channels], 1e-6)


@pytest.mark.parametrize(
    ("reduction", "element"),
    [(name, t) for name in ("ADD", "MUL", "MINIMUM", "MAXIMUM") for t in (f32, i8, i32, i64)]
    + [("ALL", i1), ("ANY", i1)],
    ids=str,
)
def test_reduce_window(reduction, element):
    def reduce(constants, x):
        return tfl.reduce_window(x, *constants, reduce_function=reduction)

    rng = np.random.default_rng(1)
    for rank in (1, 2, 3, 4):
        vectors = [sizes(rng, rank, 2) for _ in range(3)]
        build = partial(reduce, [random_array(rng, [], dtype_of(element)), *vectors])
        check(rng, build, element, sizes(rng, rank, 6, least=3), 1e-6)


@pytest.mark.parametrize("radius", [0, 1, 2, 5, 20])
def test_local_response_normalization(radius):
    """The default kernel judges, as the reference one leaves out channel `c + radius`."""
    rng = np.random.default_rng(radius)
    bias, alpha, beta = rng.uniform(0.2, 2, 3).tolist()
    build = partial(
        tfl.local_response_normalization, radius=radius, bias=bias, alpha=alpha, beta=beta
    )
    module = function(build, tensor_type(f32, [2, 3, 2, 7]))
    x = random_array(rng, [2, 3, 2, 7], np.float32)
    (expected,) = litert.call(litert.with_default_kernels(to_tflite(module)), x)
    assert_same(*evaluate(module, x), expected)
