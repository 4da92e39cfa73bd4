"""edgeir-run --runtime, and edgeir-diff with --runtime or --latency."""

import json
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

import edgeir
from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.tools import diff, run
from edgeir.tools.latency import Latency
from support.ir import function

SIGNATURES = Path(__file__).parents[2] / "docs/examples/two_signatures.mlir"
X = np.float32([1, -2, 3, -4])


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vector = tensor_type(f32, [4])
    edgeir.save(function(tfl.abs, vector), "abs.tflite")
    edgeir.save(function(lambda x: tfl.neg(tfl.atan2(tfl.abs(x), x)), vector), "diverging.mlir")
    edgeir.save(function(tfl.square, tensor_type(i32, [4])), "refused.mlir")
    np.save("x.npy", X)


@pytest.mark.parametrize("runtime", ["litert", "xnnpack", "reference", "micro"])
def test_run_takes_any_signature(runtime):
    if runtime == "micro":
        pytest.importorskip("tflite_micro")
    np.savez("in.npz", offset=np.ones(4, np.float32), vector=X)
    flags = "--function=embed", "--inputs=in.npz", f"--runtime={runtime}", "-o", "out.npz"
    assert run.main([str(SIGNATURES), *flags]) == 0
    np.testing.assert_array_equal(np.load("out.npz")["shifted"], X - 1)


def test_run_reports_a_refusal(capsys):
    assert run.main(["refused.mlir"]) == 0
    assert run.main(["refused.mlir", "--runtime=litert"]) == 1
    assert "error: litert refuses the model" in capsys.readouterr().err
    with pytest.raises(edgeir.DiagnosticError, match="litert refuses"):
        edgeir.run("refused.mlir", runtime="litert")


def test_a_runtime_has_no_profile(capsys):
    assert run.main(["abs.tflite", "--runtime=litert", "--profile"]) == 1
    assert "need the interpreter" in capsys.readouterr().err


def test_diff_compares_outputs_on_a_runtime():
    assert diff.main(["abs.tflite", "abs.tflite", "--runtime=litert"]) == 0
    assert diff.main(["abs.tflite", "diverging.mlir", "--runtime=litert"]) == 1
    assert diff.main(["refused.mlir", "refused.mlir", "--runtime=litert"]) == 2


def test_latency_counts_partitions(capsys):
    assert diff.main(["abs.tflite", "diverging.mlir", "--latency", "--json", "--inputs=x.npy"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["runtime"], report["partitions"]) == ("xnnpack", [1, 2])


def test_latency_names_the_model_that_is_refused(capsys):
    assert diff.main(["abs.tflite", "refused.mlir", "--latency", "--runtime=litert"]) == 2
    assert capsys.readouterr().err.startswith("refused.mlir:")


def test_the_ratio_is_taken_within_each_turn():
    turns = [[0.001, 0.002], [0.004, 0.004], [0.002, 0.006], [0.010, 0.040], [0.003, 0.015]]
    assert [line.split() for line in str(Latency.of("xnnpack", turns, [1, 21])).splitlines()][
        1:3
    ] == [
        ["A", "3.000", "1"],
        ["B", "6.000", "21"],
    ]
    assert str(Latency.of("micro", turns, None)).endswith(
        "B takes 3.00 times as long as A on micro; the middle half of 5 turns gave 2.00 to 4.00"
    )
