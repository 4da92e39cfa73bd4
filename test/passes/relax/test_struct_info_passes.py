"""Random programs of casts and moves behave the same before and after each pass on struct info."""

import random
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import relax
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.relax.struct_info import vdevices_in
from edgeir.passes import run_pipeline
from edgeir.passes.relax import dedupe, retyping
from support.ir import function, parse, to_text
from support.wide_networks import relax_casts

DEDUPE = "relax-dedupe-struct-info"
DEVICES = "llvm", "cuda:0", "cuda:0:global", "cuda:1"
ARGUMENTS = [relax.tensor_type(shape, "float32") for shape in (["n"], ["m"], 1)]
SIZES = list(product([1, 2], [1, 2], [1, 2, 4]))


def random_program(seed, length=7):
    rng = random.Random(seed)

    def body(*tensors):
        tensors, shapes, bound = list(tensors), [], ["n", "m"]

        def dim(name):
            return rng.choice([name, name, name, f"2 * {name}", f"{name} + 1", 2])

        def cast(x):
            name = rng.choice("nmjk")
            shape = rng.choice([None, 1, [size := dim(name)], [size]])
            dtype, device = rng.choice([None, "float32"]), rng.choice([*[None] * 12, *DEVICES])
            tensors.append(relax.match_cast(x, relax.tensor_type(shape, dtype, device)))
            if isinstance(shape, list) and size != 2:
                bound.append(name)

        steps = [
            *[cast] * 4,
            lambda x: tensors.append(relax.to_vdevice(x, rng.choice(DEVICES))),
            lambda x: tensors.append(relax.concat([x, rng.choice(tensors)])),
            lambda x: tensors.append(relax.tuple_get_item(relax.tuple([x]), 0)),
            lambda x: shapes.append(relax.shape_of(x)),
            lambda x: shapes.append(relax.shape([dim(rng.choice(bound))])),
        ]
        for _ in range(length):
            with suppress(VerifyException):
                rng.choice(steps)(rng.choice([tensors[-1], rng.choice(tensors)]))
        return *shapes, rng.choice(tensors), tensors[-1]

    return function(body, *ARGUMENTS)


def outcomes(module, sizes=SIZES):
    """For each size of the arguments: the results, or None if a check fails."""
    evaluator = Evaluator()

    def outcome(lengths):
        inputs = [np.arange(size, dtype=np.float32) + 10 * i for i, size in enumerate(lengths)]
        with suppress(DiagnosticError):
            return [
                result.tolist() for result in evaluator.run(module.body.block.first_op, *inputs)
            ]

    return list(map(outcome, sizes))


def devices(module):
    return list(map(vdevices_in, module.body.block.first_op.function_type.outputs))


@pytest.mark.parametrize("pipeline", [DEDUPE, "relax-infer-struct-info", "relax-bind-symbols{n=2}"])
def test_results_and_failures_stay(pipeline):
    sizes = [lengths for lengths in SIZES if lengths[0] == 2 or "bind" not in pipeline]
    changed = passing = 0
    for seed in range(60):
        module = random_program(seed)
        expected, placement, before = outcomes(module, sizes), devices(module), to_text(module)
        try:
            run_pipeline(module, pipeline)
        except DiagnosticError:
            assert pipeline != DEDUPE, before
            assert not any(expected) or "cuda" in before, before  # all devices are the host
            continue
        after = to_text(module)
        assert outcomes(parse(after), sizes) == expected, (before, after)
        if pipeline == DEDUPE:
            assert devices(module) == placement, (before, after)
        if "bind" not in pipeline:
            run_pipeline(module, pipeline)
            assert to_text(module) == after, before
        changed += after != before
        passing += any(expected)
    assert min(changed, passing) > 15


def deduped(module):
    run_pipeline(module, DEDUPE)
    return to_text(module)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 80), marks=pytest.mark.slow)])
def test_the_outline_that_is_kept_up_gives_what_a_fresh_one_gives(seeds, monkeypatch):
    def fresh(analysis, op):
        return analysis(op.get_toplevel_object())

    expected = [deduped(random_program(seed, length=20)) for seed in seeds]
    monkeypatch.setattr(dedupe, "cached_analysis", fresh)
    assert [deduped(random_program(seed, length=20)) for seed in seeds] == expected


def test_the_work_of_deduplicating_grows_with_the_casts(monkeypatch):
    def visits(ops):
        seen.clear()
        deduped(relax_casts(ops))
        return len(seen)

    seen = []
    for owner, name in (dedupe, "dims_in"), (dedupe, "paired_dims"), (retyping, "substitute_in"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, real=real: seen.append(None) or real(*a))
    assert 0 < visits(160) <= 2.2 * visits(80)
