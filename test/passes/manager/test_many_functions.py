"""Work on one function of many costs no walk of the others, and gives what such a walk would."""

import cProfile
import pstats
from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import CallOp, FuncOp

from edgeir.dialects import tfl
from edgeir.dialects.core.symbols import SymbolUses, symbol_name
from edgeir.passes import Pass, Pipeline, run_pipeline
from edgeir.passes.manager import pass_manager
from edgeir.passes.manager.siblings import Census
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from support.wide_networks import ROW, branch, named_function, weights

NESTED = "func.func(tfl-simplify-arithmetic,tfl-fuse-biases,tfl-fuse-activations)"


def functions(count, body=lambda x, n: tfl.tanh(tfl.add(branch(x, n), 0.0))):
    return ModuleOp([named_function(f"f{n}", lambda x, n=n: body(x, n), ROW) for n in range(count)])


def calling(callees):
    """Function n calls those of `callees[n]`. Only the first is public."""
    module = functions(len(callees), lambda x, n: tfl.tanh(x))
    for function, numbers in zip(module.ops, callees, strict=True):
        end = function.get_return_op()
        for number in numbers:
            end.parent.insert_op_before(call := CallOp(f"f{number}", end.operands, [ROW]), end)
            end.operands = call.results
        if function.prev_op:
            function.sym_visibility = StringAttr("private")
    return module


def chain(count):
    return calling([*([n] for n in range(1, count)), []])


@pytest.mark.parametrize(
    "make, pipeline, checks, size",
    [
        (functions, NESTED, [], 4),
        (chain, "inline", [], 10),
        pytest.param(functions, NESTED, [NumericCheck], 3, marks=pytest.mark.slow),
    ],
)
def test_the_calls_grow_with_the_functions(make, pipeline, checks, size):
    def calls(count):
        module, profile = make(count), cProfile.Profile()
        profile.runcall(run_pipeline, module, pipeline, instrumentations=[c() for c in checks])
        return pstats.Stats(profile).total_calls

    calls(2)  # This loads the passes.
    assert calls(10 * size) <= 10.5 * calls(size)


def test_recursive_symbols_are_those_that_reach_themselves():
    rng = np.random.default_rng(0)
    for _ in range(20):
        uses = SymbolUses(calling([rng.integers(8, size=rng.integers(3)) for _ in range(8)]))
        assert uses.recursive() == {f for f in uses.symbols.values() if f in uses.reachable([f])}


def run_on_functions(module, action, **options):
    @dataclass(frozen=True)
    class Act(Pass):
        name, anchor = "act", FuncOp.name

        def run(self, op, shared):
            action(op)

    run_pipeline(module, Pipeline(steps=[Pipeline(FuncOp.name, [Act()])]), **options)


@pytest.fixture
def trusted(monkeypatch):
    monkeypatch.setattr(pass_manager, "_is_ours", lambda step: True)


def names(op):
    return [op.name]


def replace_tanh(function, build=tfl.LogisticOp):
    old = function.get_return_op().prev_op
    new = build.create(operands=old.operands, result_types=old.result_types)
    old.parent.insert_op_before(new, old)
    old.results[0].replace_all_uses_with(new.results[0])
    old.parent.erase_op(old)


def test_a_census_sees_the_changes_to_earlier_functions(trusted):
    def count_and_change(function):
        seen.append(Census(names, module)["tfl.tanh"])
        replace_tanh(function)

    seen, module = [], functions(4)
    run_on_functions(module, count_and_change)
    assert seen == [4, 3, 2, 1]


def test_a_census_sees_what_a_users_pass_did_to_another_function():
    def count_and_change(function):
        seen.append(Census(names, module)["tfl.tanh"])
        if function is module.body.block.first_op:
            replace_tanh(module.body.block.last_op)

    seen, module = [], functions(3)
    run_on_functions(module, count_and_change)
    assert seen == [3, 2, 2]


def test_a_fault_in_a_late_function_is_found(trusted):
    def spoil_the_last(function):
        replace_tanh(function, tfl.TanhOp if function.next_op else tfl.LogisticOp)

    with pytest.raises(NumericDifference) as raised:
        run_on_functions(functions(4), spoil_the_last, instrumentations=[NumericCheck()])
    assert raised.value.finding.function == "f3"


def test_a_users_pass_that_spoils_another_function_is_found():
    def spoil_the_first(function):
        replace_tanh(function, tfl.TanhOp)
        if symbol_name(function) == "f3":
            replace_tanh(module.body.block.first_op)

    module = functions(4)
    with pytest.raises(NumericDifference) as raised:
        run_on_functions(module, spoil_the_first, instrumentations=[NumericCheck()])
    assert raised.value.finding.function == "f0"


def test_decompositions_take_the_least_free_numbers():
    def norms(x, n):
        for seed in range(4):
            mean = tfl.mean(tfl.mul(x, x), [1], keep_dims=True)
            x = tfl.mul(tfl.mul(x, tfl.rsqrt(tfl.add(mean, 1e-6))), weights(seed, 12))
        return x

    run_pipeline(module := functions(1, norms), "tfl-outline-composites")
    stem = symbol_name(module.body.block.first_op.next_op)
    (module := functions(1, norms)).body.block.add_op(named_function(f"{stem}_1", tfl.tanh, ROW))
    run_pipeline(module, "tfl-outline-composites")
    added = [symbol_name(op) for op in module.ops][2:]
    assert added == [stem, f"{stem}_0", f"{stem}_2", f"{stem}_3"]
