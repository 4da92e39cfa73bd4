"""edgeir-info's estimated times, and its overview of a long model."""

import re

import pytest

from edgeir.tools.info.modules import module_of, slowest_modules
from edgeir.tools.info.time_tables import format_time
from support.info import Page, figures, info
from support.models import Model


def blocks(count):
    """Blocks of two layers each, of which the one in `block_7` is far larger."""
    graph = Model().graph()
    small, large = graph.input((1, 8), name="small"), graph.input((512, 512), name="large")
    for number in range(count):
        x, shape = (large, (512, 512)) if number == 7 else (small, (1, 8))
        for op in ("NEG", "EXP"):
            name = f"net/block_{number}/{op};{'fused/' * 200}"
            x = graph.op(op, [x], [graph.tensor(shape, name=name)])
    return graph.returns(graph.op("ABS", [small], [graph.tensor((1, 8))])).pack()


def section(text, title):
    return text.partition(f"\n{title}\n")[2].partition("\n\n")[0].splitlines()[1:]


def test_long_model_gets_an_overview_with_its_totals_first():
    text = info(blocks(200))
    assert len(text) < 6000
    assert "estimated time:" in "".join(text.splitlines()[:5])
    assert "one x86 core" in text
    assert {row.split()[0] for row in section(text, "Slowest layers")[:2]} == {"14", "15"}
    net, block = section(text, "Time by module")[:2]
    assert net.split()[2:] == ["400", "net"]
    assert block.split()[2:] == ["2", "block_7"]
    assert "15 of 401 layers are shown" in text


def test_max_rows_gives_the_layers_with_their_whole_names():
    assert len(section(text := info(blocks(30), "--max-rows=0"), "Layers")) == 61
    assert f"net/block_29/EXP;{'fused/' * 200}" in text


def test_page_has_the_modules():
    assert "block_7" in {text.strip() for text in Page(info(blocks(30), "--html")).texts}


def test_untimed_target_says_so():
    assert "micro was not timed" in info(blocks(1), "--target=micro")
    assert figures(blocks(1), "--target=gpu")["estimate"] == {"target": "gpu", "is_timed": False}


def test_unknown_work_is_left_out_and_said_to_be():
    text = """func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
      %0 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
      %1 = "tfl.custom"(%0) <{custom_code = "Mine"}> : (tensor<4xf32>) -> tensor<4xf32>
      return %1 : tensor<4xf32>
    }"""
    (function,) = figures(text)["functions"]
    assert [each["estimated_ns"] for each in function["layers"]] == [function["estimated_ns"], None]
    assert "without 1 of its layers" in info(text)


def test_other_dialects_have_no_time():
    text = """!x = !relax.tensor<[4], f32>
    func.func @main(%x: !x) -> !x {
      %0 = relax.exp %x : (!x) -> !x
      return %0 : !x
    }"""
    assert figures(text)["estimate"] is None
    assert not re.search("estimate", info(text))


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("model/conv_1/Relu6;model/conv_1/Conv2D", "model/conv_1/Relu6"),
        ("my.pkg.Net/torch.nn.modules.linear.Linear_fc;3", "Net/Linear_fc"),
        ("/layer1/layer1.0/Conv", "layer1/layer1.0/Conv"),
        ("serving_default_x:0", ""),
    ],
)
def test_module_of(name, module):
    assert module_of(name) == module


def test_modules_include_their_children_and_wrappers_share_a_row():
    layers = [("a/b/c", 5), ("a/b/d/e", 7), ("a/b/f", 1), ("", 2)]
    rows = [(m.depth, m.name, m.layers, m.time) for m in slowest_modules(layers, 4)]
    assert rows == [(0, "a/b", 3, 13), (1, "d/e", 1, 7), (1, "c", 1, 5), (0, "", 1, 2)]


def test_times_have_two_digits():
    times = [7, 854, 996, 12_345, 2_500_000_000]
    assert list(map(format_time, times)) == ["7 ns", "850 ns", "1 µs", "12 µs", "2.5 s"]
