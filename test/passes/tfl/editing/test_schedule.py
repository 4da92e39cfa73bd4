"""tfl-schedule-for-memory, judged by brute force on the exported file and by LiteRT."""

import random

import numpy as np
import pytest

from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.passes import run_pipeline
from support import litert
from support.info import figures, live_bytes
from support.ir import from_tflite, to_tflite
from support.models import Model, options, unpack


def scheduled(file):
    module = from_tflite(file)
    run_pipeline(module, "tfl-schedule-for-memory")
    return to_tflite(module)


def peak(file):
    return max(live_bytes(unpack(file).subgraphs[0]))


def order(file):
    graph = unpack(file).subgraphs[0]
    return [graph.tensors[op.outputs[0]].name.decode() for op in graph.operators]


class Builder:
    """Rows of floats, whose lengths a dense layer can change at will."""

    def __init__(self, seed=0):
        self.graph, self.numbers = Model().graph(), np.random.default_rng(seed)

    def length(self, tensor):
        return self.graph.table.tensors[tensor].shape[1]

    def dense(self, x, length, packed=False, **fields):
        values = self.numbers.normal(size=(length, self.length(x)))
        weights = self.graph.constant(values, "float16" if packed else "float32")
        if packed:
            weights = self.graph.op("DEQUANTIZE", [weights], [self.graph.tensor(values.shape)])
        result = self.graph.tensor((1, length), **fields)
        return self.graph.op(
            "FULLY_CONNECTED", [x, weights, -1], [result], options("FullyConnectedOptions")
        )

    def join(self, parts):
        result = self.graph.tensor((1, sum(map(self.length, parts))))
        return self.graph.op(
            "CONCATENATION", parts, [result], options("ConcatenationOptions", axis=1)
        )

    def halves(self, x):
        results = [self.graph.tensor((1, self.length(x) // 2)) for _ in range(2)]
        axis = self.graph.constant(1, "int32")
        self.graph.op("SPLIT", [axis, x], results, options("SplitOptions", numSplits=2))
        return results


def random_model(seed, op_count):
    choose, build = random.Random(seed), Builder(seed)
    graph = build.graph
    tensors = [graph.input((1, 8 * choose.randint(1, 4))) for _ in range(choose.randint(1, 2))]
    while len(graph.table.operators) < op_count:
        x, kind = choose.choice(tensors[-6:]), choose.random()
        if kind < 0.25 and build.length(x) < 200:
            tensors.append(build.join([x, choose.choice(tensors)]))
        elif kind < 0.35 and build.length(x) % 8 == 0:
            tensors += build.halves(x)
        else:
            tensors.append(build.dense(x, 4 * choose.randint(1, 12), packed=kind > 0.9))
    read = {index for op in graph.table.operators for index in op.inputs}
    outputs = [t for t in tensors[:-1] if choose.random() < (0.1 if t in read else 0.7)]
    return graph.returns(*outputs, tensors[-1]).pack()


def all_orders(pending):
    if not pending:
        yield []
    for op in pending:
        others = [other for other in pending if other is not op]
        if not any(set(op.inputs) & set(other.outputs) for other in others):
            yield from ([op, *rest] for rest in all_orders(others))


def least_peak(file):
    graph = unpack(file).subgraphs[0]
    for op in graph.operators:
        op.inputs, op.outputs = op.inputs.tolist(), op.outputs.tolist()
    peaks = []
    for operators in list(all_orders(graph.operators)):
        graph.operators = operators
        peaks.append(max(live_bytes(graph)))
    return min(peaks)


def assert_sound(file):
    """Gives the scheduled file."""
    new = scheduled(file)
    (before,), (after,) = (figures(model)["functions"] for model in (file, new))
    assert after["peak_bytes"] == peak(new) <= peak(file)
    assert after["arena_bytes"] <= before["arena_bytes"]
    assert scheduled(new) == new
    numbers = np.random.default_rng(0)
    inputs = [numbers.normal(size=x["shape"]).astype(np.float32) for x in before["inputs"]]
    for ours, theirs in zip(litert.run(new, *inputs), litert.run(file, *inputs), strict=True):
        np.testing.assert_array_equal(ours, theirs)
    return new


def test_small_graphs_get_the_least_peak():
    files = [random_model(seed, 6) for seed in range(30)]
    peaks = [peak(assert_sound(file)) for file in files]
    assert peaks == list(map(least_peak, files))
    assert sum(new < peak(file) for new, file in zip(peaks, files, strict=True)) >= 8


@pytest.mark.parametrize(("seed", "op_count"), [(0, 30), (1, 30), (3, 100)])
def test_larger_graphs_improve(seed, op_count):
    file = random_model(seed, op_count)
    assert peak(assert_sound(file)) < peak(file)


def two_branches():
    """Each branch swells and then shrinks, and they take turns."""
    build = Builder()
    x = build.graph.input((1, 4))
    wide = [build.dense(x, 64, name=f"wide {side}") for side in "ab"]
    narrow = [build.dense(y, 4, name=f"narrow {side}") for y, side in zip(wide, "ab", strict=True)]
    return build.graph.returns(*narrow)


def test_file_has_the_new_order():
    assert order(scheduled(two_branches().pack())) == ["wide a", "narrow a", "wide b", "narrow b"]


def test_wide_graph_runs_branch_by_branch():
    build = Builder()
    x = build.graph.input((1, 4))
    wide = [build.dense(x, 64) for _ in range(110)]
    file = build.graph.returns(*(build.dense(y, 1) for y in wide)).pack()
    assert peak(scheduled(file)) == 4 * (4 + 64 + 109)


def test_control_edges_hold():
    model = two_branches()
    model.metadata("model_control_dependencies", bytes([1, 1, 1, 2 * 1, 2 * 2]))  # wide b, narrow a
    new = scheduled(model.pack())
    assert order(new) == ["wide b", "narrow b", "wide a", "narrow a"]
    (edges,) = unpack(new).metadata
    assert bytes(unpack(new).buffers[edges.buffer].data) == bytes([1, 1, 1, 2 * 0, 2 * 3])


def test_edges_that_stay_in_metadata_stop_it():
    model = two_branches()
    model.metadata("model_control_dependencies", bytes([1, 1, 2, 0, 6, 0, 2]))  # not sorted
    with collect_diagnostics() as warnings:
        assert order(scheduled(model.pack())) == order(model.pack())
    assert "nothing is reordered" in str(*warnings)


def test_offline_plan_is_dropped_only_if_the_order_changes():
    model = two_branches()
    model.metadata("OfflineMemoryAllocation", np.array([1, 0, 9, *[0] * 9], np.int32))
    with collect_diagnostics() as warnings:
        new = scheduled(model.pack())
    assert "'OfflineMemoryAllocation' is now stale" in str(*warnings)
    assert not unpack(new).metadata

    operators = model.table.subgraphs[0].operators
    operators[1], operators[2] = operators[2], operators[1]
    with collect_diagnostics() as warnings:
        assert unpack(scheduled(model.pack())).metadata
    assert not warnings
