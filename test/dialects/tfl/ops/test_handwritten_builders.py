"""The hand-written builders: constants, loops, branches and composites."""

import numpy as np
import pytest
from xdsl.dialects.builtin import StringAttr, f32, i32
from xdsl.dialects.func import ReturnOp

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.dialects.core.staging import building
from edgeir.dialects.core.verify import verify
from support import litert
from support.ir import function, parse, to_tflite

VECTOR, SCALAR = tensor_type(f32, [2]), tensor_type(f32, [])
X = np.array([1, 2], np.float32)


def private(name, body, *types):
    callee = function(body, *types).ops.first
    callee.detach()
    callee.sym_name = StringAttr(name)
    return callee


def program(body, callees, *types):
    """A module with @main and the functions that it calls."""
    module = function(lambda *arguments: arguments, *types)
    block = module.ops.first.body.block
    block.erase_op(block.last_op)
    with building(block):
        results = body(*block.args)
    block.add_op(ReturnOp(*results))
    module.ops.first.update_function_type()
    module.body.block.add_ops(callees)
    verify(module)
    return module, [shape_of(result) for result in results]


def test_while_forgets_sizes_that_change():
    growing = tensor_type(f32, [None])
    cond = private("cond", lambda x: tfl.less(tfl.sum(x, [0]), 10), growing)
    body = private("body", lambda x: tfl.concatenation([x, x], axis=0), growing)
    module, shapes = program(lambda x: tfl.while_([x], cond, body), [cond, body], VECTOR)
    assert shapes == [(None,)]
    assert litert.run(to_tflite(module), X)[0].tolist() == [1, 2] * 4


@pytest.mark.parametrize(("flag", "expected"), [(-1, -X), (1, X * X)])
def test_if(flag, expected):
    branches = [private("a", tfl.neg, VECTOR), private("b", tfl.square, VECTOR)]
    module, shapes = program(
        lambda c, x: tfl.if_(tfl.less(c, 0), [x], *branches), branches, SCALAR, VECTOR
    )
    assert shapes == [(2,)]
    (output,) = litert.run(to_tflite(module), np.array(flag, np.float32), X)
    np.testing.assert_array_equal(output, expected)


def test_composite_runs_its_decomposition():
    meaning = private("meaning", tfl.neg, VECTOR)
    module, _ = program(
        lambda x: tfl.composite("my.neg", [x], meaning, version=2), [meaning], VECTOR
    )
    np.testing.assert_array_equal(litert.run(to_tflite(module), X)[0], -X)


@pytest.mark.parametrize(
    ("storage", "numbers", "held"),
    [("u8", [0, 255], "[0, -1]"), ("u4", [7, 15], "[7, -1]"), ("i4", [-8, 7], "[-8, 7]")],
)
def test_quantised_constants_are_held_signless(storage, numbers, held):
    declaration = parse(f"func.func private @f(tensor<2x!quant.uniform<{storage}:f32, 0.5>>)")
    value = tfl.const(numbers, declaration.ops.first.function_type.inputs.data[0])
    assert str(value.op.value) == f"dense<{held}> : tensor<2xi{storage[1:]}>"
    assert constant_array(value).tolist() == numbers


def test_constant_of_a_given_element_type():
    value = tfl.const([[1, 2]], i32)
    assert value.type == tensor_type(i32, [1, 2])
    assert constant_array(value).tolist() == [[1, 2]]
