"""A runtime may refuse, crash or hang, and the next model still runs."""

import os
import subprocess
import sys

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

from edgeir import DiagnosticError
from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.runtimes import Runtime, RuntimeFailure, runtime, worker
from support.ir import function, parse, to_tflite

X = np.float32([1, -2, 3, -4])
NEGATION = to_tflite(function(tfl.neg, tensor_type(f32, [4])))
ENDLESS = """func.func @main(%go: tensor<i1>) -> tensor<i1> {
  %0 = "tfl.while"(%go) ({
  ^bb0(%a: tensor<i1>):
    "tfl.yield"(%a) : (tensor<i1>) -> ()
  }, {
  ^bb0(%b: tensor<i1>):
    %c = "tfl.logical_or"(%b, %b) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    "tfl.yield"(%c) : (tensor<i1>) -> ()
  }) : (tensor<i1>) -> tensor<i1>
  return %0 : tensor<i1>
}"""
both_ways = pytest.mark.parametrize("is_isolated", [True, False])


def assert_runs(name, is_isolated=True):
    calls = Runtime(name, is_isolated=is_isolated).run(NEGATION, [[X], [2 * X]])
    np.testing.assert_array_equal(calls, [[-X], [-2 * X]])


@pytest.mark.parametrize("name", worker.MODULES)
def test_each_runtime_runs(name):
    pytest.importorskip(worker.MODULES[name])
    assert_runs(name)


def test_only_xnnpack_delegates():
    counts = [Runtime(name).partitions(NEGATION) for name in ("xnnpack", "litert", "reference")]
    assert counts == [1, 0, 0]


@both_ways
def test_a_refusal(is_isolated):
    model = to_tflite(function(tfl.square, tensor_type(i32, [4])))
    with pytest.raises(RuntimeFailure, match=r"litert refuses the model: .*SQUARE"):
        Runtime("litert", is_isolated=is_isolated).run(model, [[X.astype(np.int32)]])
    assert_runs("litert", is_isolated)


@both_ways
def test_a_hang(is_isolated):
    with pytest.raises(RuntimeFailure, match=r"litert does not finish within 0\.2 seconds"):
        Runtime("litert", 0.2, is_isolated).run(to_tflite(parse(ENDLESS)), [[np.array(True)]])
    assert_runs("litert", is_isolated)


@both_ways
def test_a_crash(is_isolated):
    pytest.importorskip("tflite_micro")
    x = np.ones([2] * 6, np.float32)  # Micro aborts on a slice of more than five axes.
    model = to_tflite(function(lambda x: tfl.slice(x, [0] * 6, [1] * 6), tensor_type(f32, x.shape)))
    with pytest.raises(RuntimeFailure, match=r"micro crashes \("):
        Runtime("micro", is_isolated=is_isolated).run(model, [[x]])
    assert_runs("micro", is_isolated)


def test_the_child_lives_on_and_is_restarted():
    child = runtime._child("litert", True, os.getpid())
    assert_runs("litert")
    process = child._process
    assert_runs("litert")
    assert child._process is process
    process.kill()
    process.wait()
    assert_runs("litert")


def test_the_child_imports_neither_edgeir_nor_xdsl():
    command = [sys.executable, "-P", "-X", "importtime", worker.__file__, "litert", "isolated"]
    imports = subprocess.run(command, input=b"", capture_output=True, check=True).stderr.decode()
    packages = {line.rpartition(" ")[2].partition(".")[0] for line in imports.splitlines()}
    assert "ai_edge_litert" in packages and not packages & {"edgeir", "xdsl"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gpu", "cannot run on gpu"),
        ("xnpack", "unknown runtime 'xnpack'.*did you mean 'xnnpack'"),
        ("micro", "pip install tflite-micro"),
    ],
)
def test_a_runtime_that_is_not_there(name, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "tflite_micro", None)
    with pytest.raises(DiagnosticError, match=message):
        Runtime(name)
