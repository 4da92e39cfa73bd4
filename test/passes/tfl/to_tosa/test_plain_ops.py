"""Ops on floats and plain integers, and those that move any type, give LiteRT's results in TOSA."""

import re
from math import inf, nan

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.tfl.targets import LITERT
from edgeir.passes import run_pipeline
from support import litert, mlir_opt, tosa_tools
from support.compare import random_array
from support.exact_lowering import Case, assert_lowered_exactly, case, module_of
from support.ir import to_text, to_tflite
from support.operator_cases import CASES, Dice, Param, index_range, leaves
from support.tensors import Tensor, random_element, seeded

pytestmark = [
    pytest.mark.slow,
    tosa_tools.needs_reference_model,
    mlir_opt.needs_mlir_opt,
    litert.needs_current_kernels,
]

EVERY_TYPE = "float32 int32 int16 int8 uint8 bool qint8 quint8 qint16"
TYPES = {
    "abs neg sign square add sub mul div squared_difference add_n sum cumsum": "float32 int32",
    "ceil floor round sqrt rsqrt exp log sin cos pow mean reduce_prod": "float32",
    "relu relu6 relu_n1_to_1 relu_0_to_1 elu gelu hard_swish logistic tanh": "float32",
    "leaky_relu prelu softmax log_softmax l2_normalization": "float32",
    "floor_div floor_mod": "int32 int16 int8",
    "bitwise_xor right_shift logical_not logical_and logical_or reduce_any reduce_all": "float32",
    "equal not_equal less less_equal greater greater_equal": "float32 int32 bool",
    "maximum minimum reduce_max reduce_min arg_min topk_v2": "float32 int32 qint8 quint8",
    "reshape squeeze expand_dims transpose reverse_v2 concatenation pack unpack": EVERY_TYPE,
    "split split_v slice strided_slice dynamic_update_slice pad padv2 mirror_pad": EVERY_TYPE,
    "space_to_depth depth_to_space space_to_batch_nd batch_to_space_nd": EVERY_TYPE,
    "tile broadcast_to gather gather_nd select select_v2": EVERY_TYPE,
    "one_hot fill zeros_like": "float32 int32 bool",
}
INDEX_OPERANDS = {"gather": 1, "gather_nd": 1, "one_hot": 0}
POSITIVE = {"sqrt", "rsqrt", "log", "pow"}
DIVISIONS = {"div", "floor_div", "floor_mod"}


def tensor(values, dtype=np.float32):
    return Tensor(element_for(np.dtype(dtype)), np.array(values, dtype))


def random_case(name, type, seed):
    """A random use of an operator, with its floats in another type. Its results are joined."""
    rng, (operands, properties) = seeded(name, type, seed), CASES[name](Dice(seed))
    element = random_element(rng, type)

    def drawn(index, like):
        if index == INDEX_OPERANDS.get(name):
            return tensor(rng.integers(*index_range(name, operands, properties), like.shape), "i4")
        if like.dtype != np.float32:
            return tensor(random_array(rng, like.shape, like.dtype), like.dtype)
        array = random_array(rng, like.shape, type.removeprefix("q"))
        if name in DIVISIONS:
            array = np.where(np.isin(array, (0, -1)), array.dtype.type(3), array)
        return Tensor(element, np.asarray(np.abs(array) if name in POSITIVE else array))

    def build(*values):
        remaining = iter(values)

        def value(operand):
            if isinstance(operand, list):
                return list(map(value, operand))
            return tfl.const(operand.array) if isinstance(operand, Param) else next(remaining)

        results = getattr(tfl, name)(*map(value, operands), **properties)
        if name == "arg_min" or (name == "topk_v2" and seed % 2):
            return tfl.cast(results[1] if name == "topk_v2" else results, result_type=i32)
        return results[seed % len(results)] if isinstance(results, tuple) else results

    inputs = [(i, x) for i, x in enumerate(leaves(operands)) if isinstance(x, np.ndarray)]
    return Case(build, tuple(drawn(*each) for each in inputs))


def runs_on_litert(each):
    module, _ = module_of([each])
    is_empty = any("0" in str(r.type)[7:].split("x") for op in module.walk() for r in op.results)
    return LITERT.fits(module) and not is_empty


@pytest.mark.parametrize(
    ("name", "types"), [(name, types) for names, types in TYPES.items() for name in names.split()]
)
def test_random_uses(name, types):
    trials = enumerate(types.split() * (12 // len(types.split())))
    cases = list(filter(runs_on_litert, (random_case(name, type, seed) for seed, type in trials)))
    assert len(cases) >= 3
    assert_lowered_exactly(*cases)


LARGEST = np.finfo(np.float32).max
SPECIAL = [-inf, -3e38, -40, -3, -2.5, -1, -0.5, -1e-30, 0, 1e-30, 0.5, 1, 1.5, 2, 3, 40, 3e38, inf]


def assert_each_element_close(*cases, absolute=0):
    """Unlike a tolerance of the largest, this holds small results to their own size."""
    module, inputs = module_of(cases)
    expected = litert.run(to_tflite(module), *inputs)
    run_pipeline(module, "tfl-to-tosa")
    for got, right in zip(tosa_tools.run(module, *inputs), expected, strict=True):
        # LiteRT's reference kernel for a division stops at the largest float.
        got, right = (each.clip(-LARGEST, LARGEST) for each in (got, right))
        np.testing.assert_allclose(got, right, rtol=1e-5, atol=absolute)


def test_functions_are_right_on_their_whole_domain():
    functions = tfl.sqrt, tfl.rsqrt, tfl.log, tfl.exp, tfl.round, tfl.elu, tfl.tanh, tfl.abs
    cases = (case(each, tensor([*SPECIAL, nan])) for each in functions)
    assert_each_element_close(*cases, absolute=1e-29)


def test_activations_are_right_far_from_zero():
    x = tensor([each for each in SPECIAL if abs(each) < 1e30] + [-1e10, 1e10])
    gelus = (case(tfl.gelu, x, approximate=each) for each in (False, True))
    assert_each_element_close(*gelus, case(tfl.hard_swish, x), case(tfl.logistic, x), absolute=1e-6)


def test_powers_and_quotients_of_every_pair():
    x, y = tensor(np.c_[[*SPECIAL, nan]]), tensor([*SPECIAL, nan])
    tiny = tensor([1e-40, -3e-42, 1e-38])
    cubes = case(lambda x: tfl.pow(x, 3.0), x)
    cases = case(tfl.pow, x, y), case(tfl.div, x, y), case(tfl.div, tensor([[1e-20], [0]]), tiny)
    assert_each_element_close(*cases, cubes, absolute=1e-37)


def test_a_whole_quotient_stays_whole_when_it_is_rounded():
    divisors = np.arange(1, 200)
    x, y = tensor(np.c_[-20:20] * divisors / 2), tensor(divisors)
    roundings = tfl.floor, tfl.ceil, tfl.round, lambda q: tfl.cast(q, result_type=i32)
    assert_lowered_exactly(*(case(lambda x, y, f=f: f(tfl.div(x, y)), x, y) for f in roundings))


def test_a_whole_quotient_stays_whole_when_it_is_offset_or_compared():
    x = tensor(np.arange(1, 200))
    assert_lowered_exactly(
        case(lambda x: tfl.floor(tfl.mul(tfl.add(tfl.div(x, x), -0.5), 2.0)), x),
        case(lambda x: tfl.ceil(tfl.sub(3.0, tfl.reshape(tfl.div(x, 41.0), [-1, 1]))), x),
        case(lambda x: tfl.equal(tfl.div(x, x), 1.0), x),
        case(lambda x: tfl.less_equal(1.0, tfl.div(x, 41.0)), x),
    )


def test_the_root_of_a_square_stays_whole_when_it_is_rounded():
    x = tensor(np.arange(200) ** 2)
    roundings = tfl.floor, tfl.ceil, lambda root: tfl.cast(root, result_type=i32)
    assert_lowered_exactly(*(case(lambda x, f=f: f(tfl.sqrt(x)), x) for f in roundings))


def test_floor_division_of_floats_by_powers_of_two():
    x = tensor(np.arange(-20, 20) / 3)
    ops = tfl.floor_div, tfl.floor_mod
    assert_lowered_exactly(*(case(op, x, rhs=y) for op in ops for y in (4.0, -0.5)))


@pytest.mark.parametrize("source", ["float32", "int32", "int16", "int8", "uint8", "uint16", "bool"])
def test_casts(source):
    values = random_array(seeded(source), [200], source)
    if source in ("float32", "int32"):
        values = np.append(values * 30, np.array([-70000, 70000, 255, 256, -129, 0], source))
    targets = map(np.dtype, ("float32", "int32", "int16", "int8", "uint8", "uint16", "bool"))
    x = tensor(values, source)
    assert_lowered_exactly(*(case(tfl.cast, x, result_type=element_for(t)) for t in targets))


def test_positions_that_the_model_computes():
    x, update = tensor(np.arange(24).reshape(4, 6)), tensor(-np.arange(6).reshape(2, 3))

    def row(x, index):
        bounds = tfl.pack([index, tfl.const(0)]), tfl.pack([tfl.add(index, 1), tfl.const(0)])
        sliced = tfl.strided_slice(x, *bounds, [1, 1], begin_mask=2, end_mask=2, shrink_axis_mask=1)
        return tfl.reshape(sliced, [6])

    starts = [tensor(each, "i4") for each in ([1, 2], [-4, 9], [2, 0])]
    module, inputs = module_of(
        [
            case(lambda x, begin: tfl.slice(x, begin, [2, 3]), x, starts[0]),
            *(case(row, x, tensor(index, "i4")) for index in (2, -3)),
            *(case(tfl.dynamic_update_slice, x, update, each) for each in starts),
        ]
    )
    expected = litert.run(to_tflite(module), *inputs)
    run_pipeline(module, "tosa")
    tosa_tools.validate(module)
    for got, right in zip(tosa_tools.run(module, *inputs), expected, strict=True):
        np.testing.assert_array_equal(got, right)


def test_wide_integers_that_are_known_to_be_small():
    def body(x):
        position = tfl.arg_max(x, 1, output_type=i64, result_type=i64)
        return tfl.cast(tfl.add(tfl.mul(position, 1000), -7), result_type=f32)

    assert_lowered_exactly(case(body, tensor(seeded().normal(size=(5, 9)))))


def test_a_large_mask_survives_a_trip_through_mlir_opt():
    mask, x = seeded().random(200) < 0.5, tensor(np.arange(200))
    module, inputs = module_of([case(lambda x: tfl.select_v2(tfl.const(mask), x, -1.0), x)])
    run_pipeline(module, "tfl-to-tosa")
    assert not re.search(r'dense<"0x\w+"> : tensor<200xi1>', mlir_opt.mlir_opt(to_text(module)))
    np.testing.assert_array_equal(tosa_tools.run(module, *inputs)[0], np.where(mask, x.array, -1))


def test_lists_beyond_the_limit_of_the_level():
    module, inputs = module_of([case(lambda x: tfl.concatenation([x] * 70), tensor([1, 2]))])
    run_pipeline(module, "tfl-to-tosa")
    assert max(len(op.operands) for op in module.walk()) == 64
    np.testing.assert_array_equal(tosa_tools.run(module, *inputs)[0], [1, 2] * 70)
