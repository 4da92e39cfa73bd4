"""The cost model: amounts worked out by hand, and orders that LiteRT shows by a wide margin.

test/bench/rank_alternatives.py compares the estimates with real times.
"""

from math import inf

import numpy as np
import pytest
from bench.fit_costs import draw, non_negative_fit
from bench.one_op_cases import CASES
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.staging import Stage
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.targets import BUILT_IN, LITERT, XNNPACK
from edgeir.dialects.tfl.targets.timings import hand_over_time, rates_of
from edgeir.passes.analysis.cost import CostModel
from edgeir.passes.analysis.layers import is_step
from edgeir.passes.analysis.workload import workload_of
from support import ir


def layers(module):
    return list(filter(is_step, entry_function(module).body.block.ops))


def built(body, *shapes):
    return layers(ir.function(body, *(tensor_type(f32, shape) for shape in shapes)))


@pytest.mark.parametrize(
    ("body", "shapes", "amounts"),
    [
        (lambda x: tfl.mean(x, [2, 3]), [(1, 4, 4, 64)], {"reduced_runs": 4, "bytes": 16}),
        (lambda x: tfl.mean(x, [1, 3]), [(1, 64, 4, 4)], {"reduced_runs": 256}),
        (lambda x: tfl.sum(x, [0, 1]), [(3, 5, 7)], {"kept_runs": 15, "kept_bytes": 420}),
        (tfl.add, [(3, 5, 7), (3, 5, 7)], {"runs": 0, "broadcast_bytes": 0}),
        (tfl.add, [(3, 5, 7), (7,)], {"runs": 15, "read_bytes": 448}),
        (tfl.add, [(3, 5, 7), (3, 1, 1)], {"runs": 3}),
        (lambda x: tfl.transpose(x, [1, 0, 2, 3]), [(2, 3, 5, 7)], {"runs": 6}),
        (
            lambda x: tfl.transpose(x, [0, 3, 1, 2]),
            [(2, 3, 5, 7)],
            {"strided_runs": 14, "read_runs": 30, "tiles": 2},
        ),
        (lambda x: tfl.slice(x, [0, 0, 0], [3, 2, 7]), [(3, 5, 7)], {"runs": 3, "bytes": 168}),
        (lambda *x: tfl.concatenation(x, axis=1), [(3, 2), (3, 6)], {"runs": 6}),
        (lambda x: tfl.gather(x, [2, 0, 1], axis=-1), [(5, 3)], {"runs": 15}),
        (lambda x: tfl.gather(x, [2, 0], axis=0), [(5, 3)], {"runs": 2}),
        (
            tfl.batch_matmul,
            [(2, 3, 5), (2, 5, 7)],
            {"multiply_adds": 210, "padded_multiply_adds": 480, "matrices": 2},
        ),
    ],
)
def test_amounts(body, shapes, amounts):
    (op,) = built(body, *shapes)
    assert workload_of(op).amounts.items() >= amounts.items()


@pytest.mark.parametrize(
    ("old", "new", "shapes"),
    [
        (lambda x: tfl.mean(x, [2, 3]), lambda x: tfl.mean(x, [1, 3]), [(1, 4, 8, 64)]),
        (tfl.mul, tfl.mul, [(1, 4, 8, 64), (1, 4, 1, 1)]),
    ],
)
def test_another_order_costs_what_the_op_would_in_that_order(old, new, shapes):
    order, costs = (0, 3, 1, 2), CostModel()
    (before,) = built(old, *shapes)
    (after,) = built(new, *(tuple(shape[axis] for axis in order) for shape in shapes))
    assert costs.of(before, order) == costs.of(after) > costs.of(before)


def test_unbuilt_transpose_costs_what_a_built_one_does():
    (op,) = built(lambda x: tfl.transpose(x, [2, 0, 1]), (8, 16, 32))
    for costs in map(CostModel, BUILT_IN.values()):
        assert costs.of_transpose(f32, (8, 16, 32), (2, 0, 1)) == costs.of(op)


def test_what_a_delegate_leaves_costs_the_same_as_without_it():
    taken, left = built(lambda x: tfl.tile(tfl.batch_matmul(x, x), [2, 1]), (64, 64))
    assert CostModel(XNNPACK).of(taken) < CostModel(LITERT).of(taken)
    assert CostModel(XNNPACK).of(left) == CostModel(LITERT).of(left)


@pytest.mark.parametrize(("target", "count"), [(XNNPACK, 2), (LITERT, 0)])
def test_each_stretch_on_the_cpu_is_one_hand_over(target, count):
    ops = built(lambda x: tfl.sign(tfl.abs(tfl.sign(tfl.sign(tfl.abs(x))))), (4,))
    costs = CostModel(target)
    assert costs.total(ops) == pytest.approx(sum(map(costs.of, ops)) + count * hand_over_time())


def test_saving_of_staged_ops():
    (old,) = built(lambda x: tfl.broadcast_to(x, [64, 64]), (1, 64))
    with Stage():
        new = tfl.add(old.input, np.zeros((64, 1), np.float32))
        unknown = tfl.custom([old.input], custom_code="Mine", result_type=[new.type])
        assert CostModel().saving([old], [new.owner]) > 0
        assert CostModel().saving([old], [unknown[0].owner]) == -inf


def test_call_costs_its_callee_and_recursion_nothing():
    module = ir.parse("""!t = tensor<64xf32>
    func.func @main(%x: !t) -> !t {
      %0 = "tfl.exp"(%x) : (!t) -> !t
      %1 = func.call @twice(%0) : (!t) -> !t
      return %1 : !t
    }
    func.func private @twice(%x: !t) -> !t {
      %0 = "tfl.exp"(%x) : (!t) -> !t
      %1 = "tfl.exp"(%0) : (!t) -> !t
      %2 = func.call @twice(%1) : (!t) -> !t
      return %2 : !t
    }""")
    once, twice = CostModel().of_each(layers(module)).values()
    assert twice == 2 * once > 0


def test_weights_are_unpacked_for_free():
    weights = np.ones((4, 4), np.float16)
    unpack, _ = built(lambda x: tfl.add(x, tfl.dequantize(weights, result_type=f32)), (4, 4))
    assert CostModel().of(unpack) == 0


def test_size_beyond_any_float_has_a_finite_time():
    (op,) = built(tfl.neg, (2**62,) * 20)
    assert CostModel(LITERT).of(op) < inf


def test_rates_are_for_the_amounts_that_ops_have():
    """If this fails, run test/bench/fit_costs.py."""
    for operator, type in CASES:
        work = workload_of(draw(operator, type, 0)[1])
        assert (work.operators[0], work.type) == (operator, type)
        if operator != "transpose" and work.operators[1] != "sum":  # Their units vary by case.
            rates = rates_of(work.operators, type, is_delegated=True)
            assert set() < rates.keys() <= work.amounts.keys(), operator


def test_fit_finds_known_rates():
    amounts = np.random.default_rng(0).integers(1, 10_000, (40, 3)).astype(float)
    assert non_negative_fit(amounts, amounts @ [2, 0, 0.5]) == pytest.approx([2, 0, 0.5], abs=1e-3)
