"""edgeir-info: its figures, worked out by hand, and its four forms."""

import io
import json
import re
import shutil
import sys
import zipfile

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from edgeir.passes import run_pipeline
from edgeir.tools.info import main
from support.info import Page, drawn, figures, info, weight_bytes
from support.ir import from_tflite, to_circle, to_text
from support.models import Model, options, quantization, unpack

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
NAMES = [
    "<script>",
    '"; x',
    "a\\",
    "\\N\\G\\l",
    "&lt;b&gt;",
    "[bold]x[/]",
    ":smile:",
    "{{ 1 }}",
    "é\x1b[2J",
]


def column(function, key):
    return [layer[key] for layer in function["layers"]]


def dense(graph, x, weights, length):
    result = graph.tensor((1, length))
    return graph.op("FULLY_CONNECTED", [x, weights, -1], [result], options("FullyConnectedOptions"))


def test_json_is_as_documented():
    graph = Model(description="by hand").graph()
    scale = quantization(scale=[0.5], zeroPoint=[3])
    x = graph.input((2, 4), "INT8", name="x", quantization=scale, shapeSignature=[-1, 4])
    y = graph.tensor((2, 4), name="y", shapeSignature=[-1, 4])
    model = graph.returns(graph.op("DEQUANTIZE", [x], [y], code={"version": 3}))
    model.signature("serve", graph, {"in": x}, {"out": y})
    model.metadata("min_runtime_version", b"1.5.0\0\0\0")
    file = io.BytesIO(model.pack())
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("labels.txt", "cat\ndog\n")
    both = {"shape": [None, 4], "dynamic_from": "input 0"}
    output = {"name": "y", "type": "f32", "quantization": None, **both}
    summary = figures(file.getvalue())
    time = summary["functions"][0]["estimated_ns"]
    assert 0 < time < 1000
    assert summary == {
        "format": 1,
        "description": "by hand",
        "metadata": [{"name": "min_runtime_version", "bytes": 8, "text": "1.5.0"}],
        "packed_files": [{"name": "labels.txt", "bytes": 8}],
        "target": None,
        "estimate": {"target": "xnnpack", "is_timed": True},
        "parameters": 0,
        "weight_bytes": 0,
        "ops": [{"op": "tfl.dequantize", "version": 3, "count": 1}],
        "functions": [
            {
                "name": "main",
                "public": True,
                "inputs": [{"name": "x", "type": "i8", "quantization": [0.5, 3], **both}],
                "outputs": [output],
                "signatures": [{"key": "serve", "inputs": {"in": 0}, "outputs": {"out": 0}}],
                "multiply_adds": 0,
                "peak_bytes": 8 + 32,
                "arena_bytes": 16 + 32,
                "estimated_ns": time,
                "layers": [
                    {
                        "op": "tfl.dequantize",
                        "version": 3,
                        "outputs": [output],
                        "parameters": 0,
                        "weight_bytes": 0,
                        "shares_weights": False,
                        "multiply_adds": 0,
                        "live_bytes": 8 + 32,
                        "estimated_ns": time,
                        "module": "",
                    }
                ],
            }
        ],
    }


def test_weights_count_once_and_as_they_are_stored():
    graph = Model().graph()
    x, values = graph.input((1, 4)), np.arange(16).reshape(4, 4)
    shared = graph.constant(values)
    duplicate = graph.tensor((4, 4), buffer=graph.table.tensors[shared].buffer)
    halves = graph.op("DEQUANTIZE", [graph.constant(values, "float16")], [graph.tensor((4, 4))])
    nibbles = graph.tensor(
        (4, 4), "INT4", b"12345678", quantization=quantization(scale=[1], zeroPoint=[0])
    )
    kind = schema.SparseIndexVector.Uint8Vector
    segments, indices = (options("Uint8Vector", values=v) for v in ([0, 1, 3, 3, 3], [2, 0, 1]))
    axes = [
        schema.DimensionMetadataT(denseSize=4),
        schema.DimensionMetadataT(1, 0, kind, segments, kind, indices),
    ]
    sparse = graph.tensor(
        (4, 4), data=np.float32([1, 2, 3]), sparsity=schema.SparsityParametersT([0, 1], None, axes)
    )
    for weights in (shared, shared, duplicate, halves, nibbles, sparse):
        x = dense(graph, x, weights, 4)
    file = graph.returns(
        graph.op("RESHAPE", [x, graph.constant([4], "int32")], [graph.tensor([4])])
    ).pack()
    summary = figures(file)
    (function,) = summary["functions"]
    assert column(function, "parameters") == [0, 16, 0, 0, 16, 16, 3, 0]
    assert column(function, "weight_bytes") == [0, 64, 0, 0, 32, 8, 12 + 5 + 3, 4]
    assert column(function, "shares_weights") == [False, False, True, True, *[False] * 4]
    assert column(function, "multiply_adds") == [0, *[16] * 6, 0]
    assert (summary["parameters"], summary["weight_bytes"]) == (
        51,
        weight_bytes(file, unpack(file)),
    )
    assert figures(to_circle(from_tflite(file)))["functions"] == [function]


def test_dynamic_sizes_are_traced_to_their_origin():
    text = """func.func @main(%x: tensor<4xi1>, %y: tensor<?xf32>, %s: tensor<1xi32>) {
      %0 = "tfl.where"(%x) : (tensor<4xi1>) -> tensor<?x1xi64>
      %1 = "tfl.neg"(%y) : (tensor<?xf32>) -> tensor<?xf32>
      %2 = "tfl.neg"(%0) : (tensor<?x1xi64>) -> tensor<?x1xi64>
      %3 = "tfl.shape"(%2) : (tensor<?x1xi64>) -> tensor<2xi32>
      %4 = "tfl.squeeze"(%s) : (tensor<1xi32>) -> tensor<*xi32>
      %5 = "tfl.neg"(%4) : (tensor<*xi32>) -> tensor<*xi32>
      %6 = "tfl.custom"(%5) <{custom_code = "Mine"}> : (tensor<*xi32>) -> tensor<*xi32>
      return
    }"""
    (function,) = figures(text)["functions"]
    origins = [outputs[0]["dynamic_from"] for outputs in column(function, "outputs")]
    assert origins == ["layer 0", "input 1", "layer 0", None, None, None, "layer 6"]
    assert (function["layers"][6]["op"], function["layers"][6]["multiply_adds"]) == (
        "tfl.custom Mine",
        None,
    )
    assert re.search(r"layer 0 +tfl.where +2 +i64\[\?, 1\]", info(text))


def test_calls_count_towards_their_callers():
    text = """!t = tensor<4x4xf32>
    func.func @main(%x: !t) -> !t {
      %0 = func.call @square(%x) : (!t) -> !t
      %1 = func.call @square(%0) : (!t) -> !t
      %2 = func.call @main(%1) : (!t) -> !t
      return %2 : !t
    }
    func.func private @square(%x: !t) -> !t {
      %0 = "tfl.neg"(%x) : (!t) -> !t
      %1 = "tfl.batch_matmul"(%x, %0) : (!t, !t) -> !t
      return %1 : !t
    }"""
    caller, callee = figures(text)["functions"]
    assert (caller["multiply_adds"], callee["multiply_adds"]) == (2 * 4**3, 4**3)
    assert column(caller, "live_bytes") == [3 * 64, 3 * 64, 2 * 64]


def test_relax_symbols_and_tuples():
    text = """!x = !relax.tensor<[2 * n, 8], f32>
    !half = !relax.tensor<[2 * n, 4], f32>
    func.func @main(%x: !x) -> !half {
      %0 = relax.split %x, indices_or_sections = 2, axis = 1 : (!x) -> !relax.tuple<!half, !half>
      %1 = relax.tuple_get_item %0, index = 1 : (!relax.tuple<!half, !half>) -> !half
      %w = relax.constant dense<1.0> : tensor<4x4xf32>
      %2 = relax.matmul %1, %w : (!half, !relax.tensor<[4, 4], f32>) -> !half
      return %2 : !half
    }"""
    (function,) = figures(text)["functions"]
    assert function["outputs"][0]["shape"] == ["2 * n", 4]
    assert function["outputs"][0]["dynamic_from"] == "input 0"
    assert function["multiply_adds"] == 2 * 4 * 4
    assert column(function, "live_bytes") == [128, 64, 64]


@pytest.mark.parametrize("more", ["", ",ethosu-expand-dma", ",ethosu-partition"])
def test_npu_does_the_work_of_the_convolution(more):
    graph = Model().graph()
    scale = {"quantization": quantization(scale=[1.0], zeroPoint=[0])}
    weights = graph.constant(np.ones((5, 2, 2, 3)), "int8", **scale)
    inputs = [
        graph.input((1, 4, 4, 3), "INT8", **scale),
        weights,
        graph.constant([1] * 5, "int32", **scale),
    ]
    result = graph.tensor((1, 3, 3, 5), "INT8", **scale)
    window = options("Conv2DOptions", padding=1, strideW=1, strideH=1)
    module = from_tflite(graph.returns(graph.op("CONV_2D", inputs, [result], window)).pack())
    run_pipeline(module, f"tfl-to-ethosu{more}")
    summary = figures(to_text(module))
    assert "ethosu.conv2d" in [kind["op"] for kind in summary["ops"]]
    assert summary["parameters"] == 60 + 5
    function = summary["functions"][0]
    assert (function["multiply_adds"], function["peak_bytes"]) == (9 * 60, 48 + 45)


def named_everywhere(name):
    graph = Model(description=name).graph(name)
    x, y = graph.input(name=name, shapeSignature=[-1]), graph.tensor(name=f"{name} 2")
    model = graph.returns(graph.op("CUSTOM", [x], [y], code={"customCode": name}))
    model.signature(name, graph, {name: x}, {name: y})
    model.metadata(name, name.encode())
    return model.pack()


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text(name):
    file, shown = named_everywhere(name), name.replace("\x1b", "\ufffd")
    page, plain = Page(info(file, "--html")), Page(info(named_everywhere("x"), "--html"))
    assert set(map(str, page.elements)) == set(map(str, plain.elements))
    assert {shown, f"{shown} 2", f"tfl.custom {shown}"} <= {text.strip() for text in page.texts}
    text = info(file)
    assert "\x1b" not in text
    assert f"  {shown} 2\n" in text
    assert figures(file)["functions"][0]["inputs"][0]["name"] == name


@needs_dot
def test_names_stay_text_in_the_graph():
    graph = Model().graph()
    x = graph.input(name="x")
    for name in NAMES:
        x = graph.op("CUSTOM", [x], [graph.tensor(name=name)], code={"customCode": name})
    picture = drawn(info(graph.returns(x).pack(), "--dot"))
    nodes = picture.findall(".//*[@class='node']")
    labels = [[line.text for line in node.findall("{*}text")] for node in nodes]
    shown = [name.replace("\x1b", "\ufffd") for name in NAMES]
    assert labels[1:-1] == [[f"{n}: tfl.custom {name}", name] for n, name in enumerate(shown)]
    assert len(picture.findall(".//*[@class='edge']")) == len(NAMES) + 1


def chain(count, name="t"):
    """Negations, and in their middle a pair of larger tensors."""
    graph = Model().graph()
    x = graph.input((1, 2), name=name)
    for number in range(count):
        if number == count // 2:
            x = dense(
                graph,
                dense(graph, x, graph.constant(np.ones((9, 2))), 9),
                graph.constant(np.zeros((2, 9))),
                2,
            )
        x = graph.op("NEG", [x], [graph.tensor((1, 2))])
    return graph.returns(x).pack()


def test_page_is_self_contained_and_bounded():
    page = Page(info(chain(1100), "--html", "--max-rows=10"))
    assert not {"script", "link", "img", "iframe"} & {tag for tag, _ in page.elements}
    rows = [row["id"] for row in page.all("tr") if "id" in row]
    assert len(rows) == 10
    assert {"f0-550", "f0-551"} <= set(rows)
    assert {link["href"] for link in page.all("a") if "href" in link} <= {f"#{row}" for row in rows}
    assert len(page.all("rect")) == 1102 // 2
    assert sum(bar.get("class") == "peak" for bar in page.all("rect")) == 1
    assert "The costliest 10 of 1,102 rows are shown" in "".join(page.texts)


def test_long_names_are_whole_in_a_pipe_and_brief_on_a_terminal(tmp_path, monkeypatch, capsys):
    name, path = "long/" * 100 + "end", tmp_path / "m.tflite"
    path.write_bytes(chain(2, name))
    monkeypatch.setenv("COLUMNS", "100")
    assert main([str(path)]) == 0
    piped = capsys.readouterr().out
    assert name in piped
    assert "lower bound" in piped
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main([str(path)]) == 0
    shown = re.sub(r"\x1b\[\d+m", "", capsys.readouterr().out)
    assert re.search(r"long/.*\.\.\..*/end\n", shown)
    assert max(map(len, shown.splitlines())) <= 100
    monkeypatch.setenv("COLUMNS", "70")
    assert main([str(path)]) == 0
    assert "The column 'tensor' needs a wider terminal" in capsys.readouterr().out


def test_output_file_picks_the_form_and_is_never_the_model(tmp_path, capsys):
    path = tmp_path / "m.tflite"
    path.write_bytes(chain(1))
    assert main([str(path), "-o", str(tmp_path / "m.json")]) == 0
    assert json.loads((tmp_path / "m.json").read_text())["parameters"] == 36
    assert main([str(path), "--html", "-o", str(path)]) == 1
    assert path.read_bytes() == chain(1)
    assert "over the model itself" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("func.func @f(", "m.mlir:1:"),
        ("module attributes {tfl.metadata = 1} {}", "'tfl.metadata' must be a dictionary"),
    ],
)
def test_bad_input(text, message, tmp_path, capsys):
    (tmp_path / "m.mlir").write_text(text)
    assert main([str(tmp_path / "m.mlir")]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("form", [[], ["--html"], ["--dot"]])
def test_function_without_layers(form):
    text = "func.func @same(%x: tensor<2xf32>) -> tensor<2xf32> { return %x : tensor<2xf32> }"
    assert "@same" in info(text, *form)


def test_a_huge_splat_is_measured_without_being_expanded(tmp_path):
    type = "tensor<100000x100000xf32>"
    (path := tmp_path / "splat.mlir").write_text(f"""
    func.func @main() -> {type} {{
      %0 = "tfl.pseudo_const"() <{{value = dense<1.0> : {type}}}> : () -> {type}
      return %0 : {type}
    }}""")
    assert main([str(path), "-o", str(tmp_path / "out.json")]) == 0
    assert json.loads((tmp_path / "out.json").read_text())["weight_bytes"] == 4 * 100_000**2
