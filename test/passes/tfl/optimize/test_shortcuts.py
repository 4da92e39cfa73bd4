"""Where the optimiser spares itself work, it decides as the plain way does."""

from itertools import combinations

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.dialects.tfl.versions import is_newer_than, version_of
from edgeir.passes import run_pipeline
from edgeir.passes.analysis import wide_values
from edgeir.passes.fuzzing.generator import random_graph
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.optimize import signed_zeros
from edgeir.passes.tfl.optimize.transposes import costs, region
from edgeir.passes.tfl.optimize.transposes.cut import source_side
from support import litert
from support.ir import function, op_names, to_text, to_tflite
from support.wide_networks import WIDE_GRAPHS


def declines(question, *arguments):
    try:
        question(*arguments)
    except Declined:
        return True
    return False


def test_version_limits():
    for op in (op for seed in range(25) for op in random_graph(seed).walk()):
        version = version_of(op)
        assert [is_newer_than(op, n) for n in range(17)] == [version > n for n in range(17)]


def random_region(rng):
    """Ops between transposes, at sizes for which time and overhead both count."""
    steps = (
        tfl.tanh,
        lambda x: tfl.transpose(x, rng.permutation(4)),
        lambda x: tfl.mean(x, [int(rng.integers(4))], keep_dims=True),
        lambda x: tfl.mul(x, tfl.sum(x, [int(rng.integers(4))], keep_dims=True)),
        lambda x: tfl.slice(x, [0] * 4, [int(rng.integers(1, n + 1)) for n in shape_of(x)]),
        lambda x: tfl.concatenation([x, tfl.neg(x)], axis=int(rng.integers(4))),
    )

    def body(x):
        values = [tfl.transpose(x, [0, 3, 1, 2])]
        for _ in range(6):
            values.append(steps[rng.integers(len(steps))](values[-int(rng.integers(1, 3)) :][0]))
        return [value for value in values if not value.uses]

    return function(body, tensor_type(f32, rng.choice([1, 3, 16, 64], 4).tolist()))


def cut_with_every_op_timed(moves, layouts):
    overhead = costs.overhead_near(next(iter(layouts)))
    edges = [
        (list(region._sides(value, perm, moves)), costs.cost(value, perm).total(overhead))
        for value, perm in layouts.items()
    ]
    slowdowns = {op: costs.slowdown(op, move.order) for op, move in moves.items()}
    edges += [([id(op), region._OLD], time) for op, time in slowdowns.items() if time > 0]
    chosen = source_side(edges, region._NEW, region._OLD)
    plan = {op: move for op, move in moves.items() if id(op) in chosen}
    before, after = (
        [each.total(overhead) for each in found if each.ops]
        for found in (region._costs_before(plan), region._costs_after(plan))
    )
    is_quicker = sum(after) + max(sum(map(slowdowns.get, plan)), 0) < sum(before)
    return plan.keys() if is_quicker and len(after) <= len(before) else None


@pytest.mark.slow
def test_layouts_are_those_of_a_cut_with_every_op_timed():
    plans, rng = [], np.random.default_rng(0)
    for _ in range(40):
        for op in random_region(rng).walk():
            if isinstance(op, tfl.TransposeOp):
                perm = tuple(np.argsort(op.permutation).tolist())
                moves, layouts = region._flood(op, op.output, perm)
                is_declined = declines(region._best_of, moves, layouts)
                plans.append(None if is_declined else region._best_of(moves, layouts).keys())
                assert plans[-1] == cut_with_every_op_timed(moves, layouts)
    assert 10 < sum(map(bool, plans)) < len(plans) - 10


def test_a_cut_is_the_smallest_of_the_cheapest():
    rng = np.random.default_rng(0)
    sides = [{0, *inner} for count in range(5) for inner in combinations(range(2, 6), count)]
    for _ in range(60):
        edges = [(rng.integers(6, size=rng.integers(5)).tolist(), int(w)) for w in range(8)]
        prices = [
            sum(weight for nodes, weight in edges if len({node in side for node in nodes}) == 2)
            for side in sides
        ]
        assert {*range(6)} & {*source_side(edges, 0, 1)} == sides[np.argmin(prices)]


def test_signs_of_zeros_are_seen_as_by_a_search_from_each_value():
    rng = np.random.default_rng(0)
    steps = (tfl.add, tfl.mul, lambda x, _: tfl.abs(x), lambda x, y: tfl.neg(tfl.atan2(x, y)))

    def body(x):
        values = [x, tfl.atan2(x, x)]
        for step in rng.choice(steps, 8, p=[0.3, 0.3, 0.3, 0.1]):
            values.append(step(*(values[i] for i in rng.integers(len(values), size=2))))
        return values[-1]

    answers = []
    for _ in range(15):
        for value in (v for op in function(body, tensor_type(f32, [2])).walk() for v in op.results):
            ops = reachable(signed_zeros._users(value), signed_zeros._next_users)
            answers.append(any(map(signed_zeros._may_show_sign, ops)))
            assert declines(signed_zeros.require_unseen_zero_sign, value) == answers[-1]
    assert len(set(answers)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_each_slice_finds_its_part(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(0, 4, 8).tolist()
    owners = np.repeat(range(len(sizes)), sizes)
    ranges = [(start, stop) for stop in range(len(owners) + 1) for start in range(stop)[-3:]]

    def body(*parts):
        joined = tfl.concatenation(parts)
        return [tfl.neg(tfl.slice(joined, [start], [stop - start])) for start, stop in ranges]

    module = function(body, *(tensor_type(f32, [size]) for size in sizes))
    run_pipeline(module, "tfl-simplify-slices{enable-patterns=slice_of_concatenation}")
    block = module.body.block.first_op.body.block
    for (start, stop), result in zip(ranges, block.last_op.operands, strict=True):
        piece = result.op.input
        source = piece if piece in block.args else piece.op.input
        assert (source is block.args[owners[start]]) == (owners[start] == owners[stop - 1])
    parts = [rng.normal(size=size).astype(np.float32) for size in sizes]
    for (start, stop), got in zip(ranges, litert.run(to_tflite(module), *parts), strict=True):
        np.testing.assert_array_equal(got, -np.concatenate(parts)[start:stop])


def test_every_layer_of_a_wide_product_takes_its_scale():
    module = WIDE_GRAPHS["layers_of_scale"](70)
    run_pipeline(module, "tfl-fold-scales")
    assert "mul" not in op_names(module)


@pytest.mark.slow
@pytest.mark.parametrize("graph", WIDE_GRAPHS)
def test_asking_once_about_a_wide_value_changes_no_result(graph, monkeypatch):
    texts = []
    for many in (2, 1000):
        monkeypatch.setattr(wide_values, "_MANY_USES", many)
        run_pipeline(module := WIDE_GRAPHS[graph](6), "tfl-optimize")
        texts.append(to_text(module))
    assert texts[0] == texts[1]
