"""With ones for data and no padding, the sum of an op's result is the count of its products."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import loco, relax, tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.registry import new_context
from edgeir.passes.analysis.memory import VIEWS
from edgeir.passes.analysis.work import RULES, multiply_adds
from edgeir.tools.run import run
from support import litert
from support.ir import function, to_tflite


def ones(*shape):
    return np.ones(shape, np.float32)


def counted(module):
    return sum(multiply_adds(op) for op in module.walk())


VALID = {"padding": "VALID"}
TFL = {
    "conv": (
        (2, 7, 6, 3),
        lambda x: tfl.conv_2d(x, ones(5, 3, 2, 3), 0 * ones(5), stride_h=2, **VALID),
    ),
    "groups": ((1, 5, 5, 6), lambda x: tfl.conv_2d(x, ones(4, 2, 2, 3), 0 * ones(4), **VALID)),
    "depthwise": (
        (1, 5, 6, 3),
        lambda x: tfl.depthwise_conv_2d(x, ones(1, 2, 3, 6), 0 * ones(6), **VALID),
    ),
    "conv 3d": ((1, 4, 5, 6, 3), lambda x: tfl.conv_3d(x, ones(2, 3, 2, 3, 5), **VALID)),
    "transposed": (
        (1, 3, 4, 2),
        lambda x: tfl.transpose_conv([1, 7, 5, 5], ones(5, 3, 2, 2), x, stride_h=2, **VALID),
    ),
    "transposed 3d": (
        (1, 2, 3, 4, 2),
        lambda x: tfl.conv_3d_transpose([1, 3, 4, 5, 3], ones(2, 2, 2, 3, 2), x, **VALID),
    ),
    "dense": ((2, 3, 4), lambda x: tfl.fully_connected(x, ones(5, 12))),
    "dense rows": ((2, 3, 4), lambda x: tfl.fully_connected(x, ones(5, 4), keep_num_dims=True)),
    "matmul": ((2, 1, 3, 4), lambda x: tfl.batch_matmul(x, ones(5, 3, 7), adj_x=True)),
}
RELAX = {
    "conv": (
        (2, 6, 5, 7),
        lambda x: relax.conv2d(x, ones(2, 3, 3, 4), groups=2, kernel_layout="HWIO"),
    ),
    "conv 1d": ((2, 3, 7), lambda x: relax.conv1d(x, ones(4, 3, 2), out_layout="NWC")),
    "transposed": (
        (1, 4, 3, 5),
        lambda x: relax.conv2d_transpose(x, ones(4, 3, 2, 2), groups=2),
    ),
    "transposed 1d": (
        (1, 4, 3),
        lambda x: relax.conv1d_transpose(x, ones(4, 3, 2), strides=[2]),
    ),
    "matmul": ((2, 3, 4), lambda x: relax.matmul(x, ones(4))),
}
LOCO = {
    "conv": lambda x: loco.conv_2d(x, loco.filter_encode(ones(5, 3, 2, 3), layout="OHWI")),
    "transposed": lambda x: loco.transposed_conv_2d(
        x, loco.filter_encode(ones(5, 3, 2, 3), layout="OHWI")
    ),
    "depthwise": lambda x: loco.depthwise_conv_2d(
        x, loco.depthwise_filter_encode(ones(2, 3, 3, 2), layout="HWCM")
    ),
}


@pytest.mark.parametrize("case", TFL)
def test_tfl(case):
    shape, build = TFL[case]
    module = function(build, tensor_type(f32, shape))
    assert counted(module) == litert.run(to_tflite(module), ones(*shape))[0].sum()


@pytest.mark.parametrize("case", RELAX)
def test_relax(case):
    shape, build = RELAX[case]
    module = function(build, relax.tensor_type(shape, "float32"))
    assert counted(module) == run(module, [ones(*shape)])[0].sum()


@pytest.mark.parametrize("case", LOCO)
def test_loco(case):
    def build(x):
        return loco.feature_decode(LOCO[case](loco.feature_encode(x, layout="NHWC")), layout="NHWC")

    module = function(build, tensor_type(f32, (1, 5, 6, 3)))
    assert counted(module) == run(module, [ones(1, 5, 6, 3)])[0].sum()


def test_attention():
    batch, queries, keys, heads, depth, value_depth = 2, 3, 5, 4, 8, 6
    shapes = (batch, queries, heads, depth), (batch, keys, 2, depth), (batch, keys, 2, value_depth)
    module = function(relax.attention, *(relax.tensor_type(s, "float32") for s in shapes))
    assert counted(module) == batch * heads * queries * keys * (depth + value_depth)


def test_recurrence():
    def build(x):
        state = tfl.const(0 * ones(2, 5))
        return tfl.unidirectional_sequence_rnn(x, ones(5, 3), ones(5, 5), ones(5), state)

    assert counted(function(build, tensor_type(f32, (2, 7, 3)))) == 2 * 7 * (5 * 3 + 5 * 5)


def test_tables_name_real_ops():
    context = new_context()
    assert [name for name in (*RULES, *VIEWS) if context.get_optional_op(name) is None] == []
