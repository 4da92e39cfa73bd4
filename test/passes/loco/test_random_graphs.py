"""Random graphs give the same results in our interpreter and, once lowered, in LiteRT."""

import pytest
from xdsl.dialects.func import ReturnOp
from xdsl.ir import BlockArgument

from edgeir.dialects import loco, tfl
from edgeir.passes import run_pipeline
from support import litert
from support.compare import assert_same, evaluate
from support.ir import op_names, to_tflite
from support.loco_graphs import RandomGraph

SEEDS = range(24)
LOWER, EXO = "loco-to-tfl{all-reductions}", "exo{all-reductions}"


def assert_all_same(outputs, expected):
    for got, right in zip(outputs, expected, strict=True):
        assert_same(got, right, tolerance=1e-4)


def lowered(graph, pipeline):
    module = graph.module.clone()
    run_pipeline(module, pipeline)
    outputs = litert.run(to_tflite(module), graph.input)
    assert_all_same(outputs, evaluate(graph.module, graph.input))
    return module


def test_the_graphs_hold_every_node():
    seen = {type(op) for seed in SEEDS for op in RandomGraph(seed).module.walk()}
    assert len(list(loco.Loco.operations)) == 38 - len(["Pull", "Push"])
    assert set(loco.Loco.operations) - seen == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_any_layouts(seed):
    graph = RandomGraph(seed)
    lowered(graph, LOWER)
    lowered(graph, EXO)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_nhwc_needs_no_transpose(seed):
    assert "transpose" not in op_names(lowered(RandomGraph(seed, "NHWC"), EXO))


@pytest.mark.parametrize("seed", SEEDS[8:])
def test_nchw_needs_transposes_only_at_inputs_and_outputs(seed):
    for op in lowered(RandomGraph(seed, "NCHW"), EXO).walk():
        if isinstance(op, tfl.TransposeOp):
            is_last = all(isinstance(use.operation, ReturnOp) for use in op.output.uses)
            assert is_last or isinstance(op.input, BlockArgument)


@pytest.mark.parametrize("seed", [120, 121, 122])
def test_reordering_converges_among_mixed_layouts(seed):
    lowered(RandomGraph(seed), f"fixpoint(loco-reorder-decodes,canonicalize,cse),{LOWER}")


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_set_layout(seed):
    graph = RandomGraph(seed)
    expected = evaluate(graph.module, graph.input)
    options = "feature=NCHW filter=OIHW depthwise-filter=CMHW matrix=WH"
    run_pipeline(graph.module, f"loco-set-layout{{{options}}}")
    layouts = {op.option("layout") for op in graph.module.walk() if "layout" in op.properties}
    assert "NCHW" in layouts
    assert layouts <= {"NCHW", "OIHW", "CMHW", "WH"}
    assert_all_same(evaluate(graph.module, graph.input), expected)
