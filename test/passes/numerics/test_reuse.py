"""What the numeric check takes over from pass to pass is what it would compute afresh."""

from functools import partial

import numpy as np
import pytest
from xdsl.dialects.builtin import StringAttr, f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core.evaluation import kernel
from edgeir.dialects.core.evaluation.input_sets import input_sets
from edgeir.dialects.core.evaluation.kernel import _plugin_kernels
from edgeir.dialects.core.evaluation.reuse import KernelCache, ReusingEvaluator
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.kernels import weighted_sum
from edgeir.passes import NumericCheck, random_graph, run_pipeline
from edgeir.passes.numerics.baseline import Baseline
from edgeir.passes.numerics.correspondence import Trial, run_trials
from edgeir.passes.numerics.records import Records
from edgeir.passes.numerics.snapshot import Snapshot
from support import long_networks
from support.ir import function

ROW = tensor_type(f32, [4, 300])
WEIGHTS = np.random.default_rng(0).normal(0, 1, (300, 300)).astype(np.float32)


def bits(trials):
    return [
        {v: a if a is None else (a.dtype, a.shape, a.tobytes()) for v, a in trial.values.items()}
        for trial in trials
    ]


class Runs:
    """Runs a function again and again, with reuse and without."""

    def __init__(self, module):
        self.function, self.cache = entry_function(module), KernelCache()
        self.inputs = list(input_sets(self.function, count=2))

    def __call__(self):
        self.cache = KernelCache(inherited=self.cache.entries)
        reused = run_trials(self.function, self.inputs, partial(ReusingEvaluator, self.cache))
        assert bits(reused) == bits(run_trials(self.function, self.inputs))
        return [trial.outputs[0] for trial in reused]

    def op(self, kind):
        return next(op for op in self.function.walk() if isinstance(op, kind))


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_every_value_has_the_same_bits_after_every_pass(seeds, monkeypatch):
    def run(self, function, inputs):
        trials = reusing(self, function, inputs)
        compared.append(bits(trials) == bits(run_trials(function, inputs)))
        return trials

    reusing, compared = Baseline.run, []
    monkeypatch.setattr(Baseline, "run", run)
    for seed in seeds:
        run_pipeline(random_graph(seed), "tfl-optimize", instrumentations=[NumericCheck()])
    assert compared
    assert all(compared)


def test_an_unchanged_program_is_not_computed_again():
    runs = Runs(function(lambda x: tfl.tanh(tfl.fully_connected(x, WEIGHTS, None)), ROW))
    assert all(a is b for a, b in zip(runs(), runs(), strict=True))


def test_a_change_reaches_no_further_than_it_changes_bits():
    runs = Runs(function(lambda x: tfl.exp(tfl.tanh(tfl.abs(tfl.square(x)))), ROW))
    before = runs()
    runs.op(tfl.TanhOp).operands = runs.op(tfl.SquareOp).results
    assert runs()[0] is before[0]


def test_a_property_that_changes_in_place():
    runs = Runs(function(lambda x: tfl.tanh(tfl.add(x, x)), ROW))
    assert runs()[0].min() < 0
    runs.op(tfl.AddOp).properties["fused_activation_function"] = StringAttr("RELU")
    assert runs()[0].min() == 0


def test_a_zero_that_changes_its_sign_in_place():
    runs = Runs(function(lambda x: tfl.div(np.float32(1), tfl.mul(tfl.abs(x), np.float32(0))), ROW))
    assert runs()[0].min() == np.inf
    runs.op(tfl.MulOp).rhs.owner.properties |= tfl.const(np.float32(-0.0)).owner.properties
    assert runs()[0].max() == -np.inf


def test_weights_that_the_kernel_has_packed_and_that_change_in_place():
    element = quantized(i8, [0.5], [0])

    def weights(number):
        return tfl.const(np.full((2, 2), number, np.int8), element)

    def body(x):
        return tfl.fully_connected(x, weights(1), None, result_type=element)

    runs = Runs(function(body, tensor_type(element, [4, 2])))
    assert runs()[0].any()
    runs.op(tfl.FullyConnectedOp).filter.owner.properties |= weights(0).owner.properties
    assert not runs()[0].any()


def test_a_product_that_comes_to_be_quantised_further_on():
    def body(x):
        y = tfl.fully_connected(x, WEIGHTS, None)
        return y, tfl.neg(y), tfl.dequantize(tfl.quantize(x, result_type=quantized(i8, [0.5], [0])))

    runs = Runs(function(body, ROW))
    before = runs()
    runs.op(tfl.QuantizeOp).operands = runs.op(tfl.NegOp).results
    assert runs()[0] is not before[0]


def test_a_plugin_that_overwrites_its_buffer(monkeypatch):
    buffer, factor = np.zeros((4, 300), np.float32), np.ones(1, np.float32)

    def scale(op: tfl.AbsOp):
        return lambda x: np.multiply(x, factor, out=buffer)

    monkeypatch.setitem(_plugin_kernels, tfl.AbsOp, [])
    kernel(scale)
    main, cache = entry_function(function(lambda x: tfl.neg(tfl.abs(x)), ROW)), KernelCache()
    for factor[0] in (1, 2):
        (result,) = ReusingEvaluator(cache).run(main, np.ones_like(buffer))
        assert (result == -factor).all()


@pytest.mark.slow
def test_a_rewrite_of_a_product_does_not_search_the_whole_function(monkeypatch):
    def visits(ops):
        seen, pipeline = [], "tfl-propagate-transposes,tfl-fuse-affine"
        monkeypatch.setattr(weighted_sum, "_quantizes", lambda op: seen.append(op))
        run_pipeline(long_networks.float_tfl(ops), pipeline, instrumentations=[NumericCheck()])
        return len(seen)

    assert 0 < visits(400) <= 2.5 * visits(200)


def test_a_rewrite_looks_only_at_the_calls_of_its_own_function():
    class Unread(dict):
        def __contains__(self, value):
            raise AssertionError("the values of another function were searched")

    x, y, new = (tfl.const(np.float32(n)) for n in range(3))
    own, other = ("f", 0, Trial([], [], {x: 0})), ("g", 0, Trial([], [], Unread({y: 1})))
    records = Records([other, own])
    with records.extending("f", own[2]):
        own[2].values[new] = 2
    assert records.having([x]) == records.having([new, x]) == [own]


def test_a_program_that_no_pass_changes_is_not_run(monkeypatch):
    runs = []
    monkeypatch.setattr(Baseline, "run", lambda *arguments: runs.append(arguments))
    run_pipeline(function(tfl.tanh, ROW), "cse,canonicalize", instrumentations=[NumericCheck()])
    assert not runs


@pytest.mark.parametrize("seed", range(4))
def test_a_baseline_that_is_made_late_is_that_of_the_program_as_it_was(seed):
    module = random_graph(seed)
    late, early = Snapshot(module, seed, None), Baseline(seed=seed).add_all(module)
    run_pipeline(module, "tfl-fuse-activations,tfl-simplify-reshapes,fold-constants,cse")
    assert bits(late.baseline.trials["main"]) == bits(early.trials["main"])
    assert late.baseline.kernels.entries.keys() == early.kernels.entries.keys()
