"""The tables of the targets, held against the real runtimes in both directions."""

import random
import warnings
from dataclasses import replace
from functools import cache, reduce
from importlib.metadata import version

import flatbuffers
import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from xdsl.dialects.builtin import StringAttr, f32
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.dialects.tfl.targets import LITERT, MICRO, XNNPACK
from edgeir.dialects.tfl.targets.kernel import highest_rank
from edgeir.dialects.tfl.targets.operators import all_operators
from edgeir.tools.run import run
from support import ir, litert, probes
from support.probes import CONVERSIONS, LAYERS, PROBED, TYPES, Probe

pytestmark = pytest.mark.slow

VECTOR = tensor_type(f32, [4])
needs_litert_2_4 = pytest.mark.skipif(
    not version("ai-edge-litert").startswith("2.4."), reason="the tables describe LiteRT 2.4"
)


def usual_probes():
    """Each operator with each type."""
    for operator in sorted(PROBED):
        for type in TYPES:
            if operator in ("matrix_diag", "matrix_set_diag") and type in (
                "i1",
                "f16",
                "bf16",
                "ui16",
            ):
                continue  # LiteRT takes them for floats, and overruns the heap.
            if operator in CONVERSIONS:
                yield from (Probe(operator, type, to) for to in ("f32", "i32", "qi8", "qi16"))
            elif operator in LAYERS:
                yield from (Probe(operator, type, to) for to in dict.fromkeys([type, "qi8"]))
            else:
                yield Probe(operator, type, seed=5)


def variants(probe, op):
    """The probe, with one other thing changed."""
    yield from (replace(probe, rank=rank) for rank in (4, 5, 6, 7, 9))
    yield from (replace(probe, computed=position) for position in range(len(op.operands)))
    yield from (replace(probe, seed=seed) for seed in range(10, 13))
    yield replace(probe, indices="i64")
    if probe.type[0] == "q":
        yield from (replace(probe, rescales=True), replace(probe, zero_point=-3))
    if hasattr(op, "fused_activation_function"):
        for name in "RELU6", "TANH":
            yield replace(probe, options=(("fused_activation_function", name),))


def built(candidates):
    """For each probe that is a valid op: its op, its module, its model and its inputs."""
    for probe in candidates:
        try:
            module, op, inputs = probe.build()
            yield probe, (op, module, ir.to_tflite(module), inputs)
        except (DiagnosticError, VerifyException, ValueError, IndexError):
            pass


@cache
def cases(variant_count=1200):
    usual = dict(built(usual_probes()))
    common = (probe for probe in usual if probe.type in ("f32", "qi8", "qi16"))
    others = [variant for probe in common for variant in variants(probe, usual[probe][0])]
    return usual | dict(built(random.Random(0).sample(others, min(variant_count, len(others)))))


def is_right(result, module, inputs):
    """A kernel that takes plain integers for quantised ones runs, but is of no use."""
    try:
        with warnings.catch_warnings(action="ignore"):
            expected = run(module, inputs)[0]
    except DiagnosticError:
        return False
    if result.dtype.kind in "SO":
        return True
    return np.allclose(result.ravel().astype(complex), expected.ravel().astype(complex), 0.01)


def disagreements(target, runtime, chosen):
    results = [runtime(*case[2:]) for case in chosen.values()]
    assert 100 < sum(result is not None for result in results) < len(results) - 100
    for (probe, (op, module, _, inputs)), result in zip(chosen.items(), results, strict=True):
        reason = target.why_not(op)
        if reason is None and result is None:
            yield f"{probe} is said to fit, and is refused"
        elif reason is not None and result is not None and is_right(result, module, inputs):
            yield f"{probe} runs, but {reason}"


@needs_litert_2_4
def test_litert():
    assert list(disagreements(LITERT, probes.on_litert, cases())) == []


@needs_litert_2_4
def test_xnnpack():
    assert list(disagreements(XNNPACK, probes.on_xnnpack, cases())) == []


def test_micro():
    pytest.importorskip("tflite_micro")
    # With more axes Micro overruns memory, and what it then does proves nothing.
    safe = {probe: case for probe, case in cases().items() if highest_rank(case[0]) <= 6}
    assert list(disagreements(MICRO, probes.on_micro, safe)) == []


def test_micro_loads_uncalled_functions():
    """Micro writes through a pointer that it never sets, and an address left there may be valid.

    Its planner's record of a scratch buffer follows those of the tensors. So a long entry function
    moves it past what preparing the ops has left in the arena, to where the pointer is null.
    """
    pytest.importorskip("tflite_micro")
    usual = (
        x for x in usual_probes() if x.type in ("f32", "qi8", "i1") and MICRO.takes(x.operator)
    )
    narrow = (Probe(name, "qi8", "qi4") for name in LAYERS)
    verdicts = []
    for probe, (op, other, _, _) in built([*usual, *narrow]):
        if MICRO.runs(op):
            module = ir.function(lambda x: reduce(lambda y, _: tfl.abs(y), range(100), x), VECTOR)
            function = other.body.block.detach_op(other.body.block.first_op)
            function.sym_name = StringAttr("uncalled")
            module.body.block.add_op(function)
            result = probes.on_micro(ir.to_tflite(module), [np.ones(4, np.float32)])
            verdicts.append(result is None)
            assert bool(MICRO.misfits(module)) == verdicts[-1], probe
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_micro_joins_ten_tensors():
    pytest.importorskip("tflite_micro")
    modules = [ir.function(lambda x, n=n: tfl.concatenation([x] * n), VECTOR) for n in (10, 11)]
    jobs = [(ir.to_tflite(module), [np.ones(4, np.float32)]) for module in modules]
    runs = [probes.on_micro(*job) is not None for job in jobs]
    assert [MICRO.fits(module) for module in modules] == runs == [True, False]


@needs_litert_2_4
def test_litert_has_each_operator_up_to_its_version():
    def loads(name, version):
        code = schema.OperatorCodeT()
        code.builtinCode, code.version = getattr(schema.BuiltinOperator, name.upper()), version
        code.deprecatedBuiltinCode = min(code.builtinCode, 127)
        model, builder = schema.ModelT(), flatbuffers.Builder()
        model.version, model.operatorCodes, model.buffers = 3, [code], [schema.BufferT()]
        model.subgraphs = [schema.SubGraphT()]
        model.subgraphs[0].tensors = model.subgraphs[0].operators = []
        builder.Finish(model.Pack(builder), b"TFL3")
        try:
            return bool(litert.load(builder.Output()))
        except ValueError:
            return False

    for name in sorted(all_operators() - {"custom"}):
        highest = LITERT.max_version.get(name, 0)
        assert not loads(name, highest + 1), name
        assert not highest or loads(name, highest), name


@needs_litert_2_4
def test_partitions_are_those_of_litert():
    def graph(rng):
        def body(x):
            values = [x]
            for _ in range(12):
                a, b = rng.choice(values[-3:]), rng.choice(values)
                weights = np.float16([1, 2, 3, 4])
                b = tfl.dequantize(tfl.const(weights)) if rng.random() < 0.2 else b
                values.append(rng.choice([tfl.add, tfl.mul, tfl.pow, tfl.atan2])(a, b))
            return values[1:]

        return ir.function(body, VECTOR)

    modules = [graph(random.Random(seed)) for seed in range(40)]
    counts = [Runtime("xnnpack").partitions(ir.to_tflite(module)) for module in modules]
    assert [len(XNNPACK.partitions(module)) for module in modules] == counts
    assert len(set(counts)) > 2


@pytest.mark.parametrize(
    ("build", "runs"),
    [
        (lambda x: tfl.pad(x, [[0, 0], [1, 1]]), True),
        (lambda x: tfl.pad(x, [[1, 1], [0, 0]]), False),
        (lambda x: tfl.strided_slice(x, [0, 0], [9, 2], [1, 1]), True),
        (lambda x: tfl.strided_slice(x, [1, 0], [9, 2], [1, 1]), False),
        (lambda x: tfl.reshape(x, [-1, 2, 2]), True),
        (lambda x: tfl.reshape(x, [-1, 2]), False),
    ],
)
def test_micro_trusts_stored_sizes(build, runs):
    pytest.importorskip("tflite_micro")
    module = ir.function(build, tensor_type(f32, [None, 4]))
    job = ir.to_tflite(module), [np.ones((1, 4), np.float32)]
    assert MICRO.fits(module) == (probes.on_micro(*job) is not None) == runs
