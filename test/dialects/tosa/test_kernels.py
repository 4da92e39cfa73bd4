"""The kernels against Arm's reference model: integers exactly, and floats within rounding."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i16, i32

from edgeir.dialects import tosa
from edgeir.dialects.core import DiagnosticError, dtype_of
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.shapes import tensor_type
from edgeir.tools.run import run
from support import ir, tosa_tools
from support.tosa_cases import CASES, Uses, runnable_combinations
from support.tosa_tools import needs_reference_model

ROUNDS = 12


def assert_like_reference_model(module, inputs):
    returned = module.body.block.last_op.get_return_op().operands
    results = zip(returned, run(module, inputs), tosa_tools.run(module, *inputs), strict=True)
    for value, actual, expected in results:
        assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
        if actual.dtype.kind == "f":
            tolerance = 4 * np.finfo(actual.dtype).eps
            largest = np.abs(expected[np.isfinite(expected)]).max(initial=1)
            np.testing.assert_allclose(actual, expected, 0, tolerance * largest, err_msg=value.op)
        else:
            np.testing.assert_array_equal(actual, expected, err_msg=value.op)


def test_every_op_has_cases():
    others = {"cond_if", "const", "const_shape", "custom", "while_loop", "yield"}
    others |= {"variable", "variable_read", "variable_write"}
    assert {op.name.removeprefix("tosa.") for op in tosa.TOSA.operations} == {*CASES, *others}


@needs_reference_model
def test_one_use_of_each_op():
    uses = Uses(0)
    for name in CASES:
        uses.add(name, uses.pick(*runnable_combinations(name)))
    assert_like_reference_model(uses.module(), uses.inputs)


@pytest.mark.slow
@needs_reference_model
@pytest.mark.parametrize("name", CASES)
def test_op_in_all_its_types(name):
    uses = Uses(name)
    for types in runnable_combinations(name) * ROUNDS:
        uses.add(name, types)
    assert_like_reference_model(uses.module(), uses.inputs)


@needs_reference_model
@pytest.mark.parametrize("nan_mode", ["PROPAGATE", "IGNORE"])
def test_nans(nan_mode):
    def body(x, y):
        options = {"nan_mode": nan_mode}
        return [
            tosa.maximum(x, y, **options),
            tosa.minimum(x, y, **options),
            tosa.clamp(x, min_val=-1, max_val=1, **options),
            tosa.reduce_max(x, axis=2, **options),
            tosa.reduce_min(x, axis=2, **options),
            tosa.argmax(x, axis=2, **options),
            tosa.max_pool2d(x, kernel=[1, 2], pad=[0, 0, 1, 1], **options),
        ]

    rows = [[np.nan, np.nan, np.nan], [1, np.nan, 3], [np.nan, -np.inf, -np.inf], [2, 5, np.nan]]
    x = np.array(rows, np.float32).reshape(1, 4, 3, 1)
    type = tensor_type(f32, x.shape)
    assert_like_reference_model(ir.function(body, type, type), [x, x[:, ::-1].copy()])


@needs_reference_model
@pytest.mark.parametrize("start", [1, 6, 27])
def test_branch_in_a_loop(start):
    """It counts the steps of Collatz's sequence."""

    def step(n, count):
        is_odd = tosa.equal(tosa.bitwise_and(n, 1), 1)
        (following,) = tosa.cond_if(
            is_odd, [n], lambda n: tosa.add(tosa.mul(n, 3), 1), lambda n: tosa.intdiv(n, 2)
        )
        return following, tosa.add(count, 1)

    def body(n):
        return tosa.while_loop([n, tosa.const([0])], lambda n, _: tosa.greater(n, 1), step)

    module, inputs = ir.function(body, tensor_type(i32, [1])), [np.array([start], np.int32)]
    assert run(module, inputs)[1] == {1: 0, 6: 8, 27: 111}[start]
    assert_like_reference_model(module, inputs)


def test_a_variable_keeps_its_contents_from_call_to_call():
    module = ir.parse("""
        tosa.variable @sum = dense<[1.0, 2.0]> : tensor<2xf32>
        func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
          %old = tosa.variable_read @sum : tensor<2xf32>
          %new = tosa.add %old, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
          tosa.variable_write @sum, %new : tensor<2xf32>
          %again = tosa.variable_read @sum : tensor<2xf32>
          return %old, %again : tensor<2xf32>, tensor<2xf32>
        }""")
    evaluator, main, x = Evaluator(), module.body.block.last_op, np.float32([10, 20])
    np.testing.assert_array_equal(evaluator.run(main, x), [[1, 2], [11, 22]])
    np.testing.assert_array_equal(evaluator.run(main, x), [[11, 22], [21, 42]])


def test_a_variable_without_contents_cannot_be_read():
    module = ir.parse("""
        tosa.variable @v : tensor<2xf32>
        func.func @main() -> tensor<2xf32> {
          %0 = tosa.variable_read @v : tensor<2xf32>
          return %0 : tensor<2xf32>
        }""")
    with pytest.raises(DiagnosticError, match="nothing was written"):
        run(module, [])


LOWEST, HIGHEST = -(2**31), 2**31 - 1
ROWS = np.zeros((1, 3, 1), np.int32)
STEEP = np.resize(np.int16([-32768, 32767]), 513)
UNDEFINED = {
    "add": (lambda x: tosa.add(x, 1), i32, [HIGHEST - 1], [HIGHEST]),
    "sub": (lambda x: tosa.sub(x, 1), i32, [LOWEST + 1], [LOWEST]),
    "abs": (tosa.abs, i32, [LOWEST + 1], [LOWEST]),
    "negate": (tosa.negate, i32, [LOWEST + 1], [LOWEST]),
    "mul": (lambda x: tosa.mul(x, 4, 1), i32, [2**30 - 1], [2**30]),
    "division by 0": (lambda x: tosa.intdiv(1, x), i32, [1], [0]),
    "division": (lambda x: tosa.intdiv(x, -1), i32, [LOWEST + 1], [LOWEST]),
    "left shift": (lambda x: tosa.logical_left_shift(1, x), i8, [7], [8]),
    "right shift": (lambda x: tosa.arithmetic_right_shift(1, x), i32, [0], [-1]),
    "partial sum": (lambda x: tosa.reduce_sum(x, axis=0), i32, [HIGHEST, -1, 1], [HIGHEST, 1, -1]),
    "bias": (
        lambda x: tosa.conv2d(x, np.ones((1, 1, 1, 1), np.int8), [HIGHEST]),
        *(i8, [[[[0]]]], [[[[1]]]]),
    ),
    "rescale": (lambda x: tosa.rescale(x, 1, 10, result_type=i8), i32, [-512, 511], [0, 512]),
    "rescale by 16 bits": (
        lambda x: tosa.rescale(x, np.int16(8), 2, result_type=i32),
        *(i32, [2**30 - 1], [2**30]),
    ),
    "rescale's shift": (lambda x: tosa.rescale([1], 1, x, result_type=i8), i8, [62], [63]),
    "multiplier": (lambda x: tosa.rescale([1], x, 30, result_type=i8), i32, [0], [-1]),
    "gather": (lambda x: tosa.gather(ROWS, x), i32, [[0, 2]], [[0, 3]]),
    "negative index": (lambda x: tosa.gather(ROWS, x), i32, [[0]], [[-1]]),
    "scatter": (lambda x: tosa.scatter(ROWS, x, ROWS[:, :2]), i32, [[2, 1]], [[1, 1]]),
    "pow": (lambda x: tosa.pow(x, 2), f32, [0], [-1]),
    "0 ** 0": (lambda x: tosa.pow(0, x), f32, [1], [0]),
    "cast": (lambda x: tosa.cast(x, result_type=i8), f32, [np.inf], [np.nan]),
}


@pytest.mark.parametrize("name", UNDEFINED)
def test_what_is_undefined_is_an_error(name):
    body, element, *pair = UNDEFINED[name]
    last_defined, undefined = (np.array(each, dtype_of(element)) for each in pair)
    module = ir.function(body, tensor_type(element, undefined.shape))
    run(module, [last_defined])
    with pytest.raises(DiagnosticError, match=r"cannot run on these inputs: .*TOSA"):
        run(module, [undefined])


def test_a_table_that_is_too_steep_is_an_error():
    module = ir.function(lambda x: tosa.table(x, STEEP), tensor_type(i16, [1]))
    with pytest.raises(DiagnosticError, match="a step of the table is 65535"):
        run(module, [np.int16([1])])


def test_windows_must_fit_a_dynamic_size():
    type = tensor_type(f32, [1, None, 2, 1])
    module = ir.function(lambda x: tosa.max_pool2d(x, kernel=[2, 2], stride=[2, 2]), type)
    assert run(module, [np.ones((1, 4, 2, 1), np.float32)])[0].shape == (1, 2, 1, 1)
    with pytest.raises(DiagnosticError, match="do not fit a size of 5"):
        run(module, [np.ones((1, 5, 2, 1), np.float32)])
