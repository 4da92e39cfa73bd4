import shlex
import sys

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.tools import opt
from edgeir.tools.files import load
from edgeir.tools.reduce import main
from support import litert
from support.ir import from_tflite, function, op_names, parse, to_text, to_tflite

PLUGIN = """
from edgeir.dialects import tfl
from edgeir.passes import pattern, pattern_pass, producer

@pattern
def forget_the_six(op: tfl.NegOp):
    return tfl.neg(tfl.relu(producer(op.input, tfl.Relu6Op).input))

@pattern
def crash(op: tfl.Relu6Op):
    raise KeyError(op.input.type)

@pattern
def other_crash(op: tfl.TanhOp):
    return op.no_such_thing

pattern_pass("reduce-test-wrong", forget_the_six)
pattern_pass("reduce-test-crash", crash)
pattern_pass("reduce-test-other", other_crash)
"""


def network(x):
    """152 ops, with one neg(relu6(...)) among them."""
    generator = np.random.default_rng(0)
    for layer in range(50):
        weights = generator.normal(size=(8, 8)).astype(np.float32)
        x = tfl.add(x, tfl.tanh(tfl.fully_connected(x, weights, None)))
        if layer == 30:
            x = tfl.neg(tfl.relu6(x))
    return x


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = function(network, tensor_type(f32, [1, 8]))
    (tmp_path / "m.tflite").write_bytes(to_tflite(module))
    (tmp_path / "m.mlir").write_text(to_text(module))
    (tmp_path / "faults.py").write_text(PLUGIN)
    return tmp_path


def contains(word):
    script = f"import sys; sys.exit({word!r} not in open(sys.argv[1]).read())"
    return shlex.join([sys.executable, "-S", "-c", script])


def test_numeric_difference(folder, capsys):
    flags = ["--load=faults.py", "-p", "reduce-test-wrong", "--verify-numerics"]
    assert main(["m.tflite", *flags, "-o", "small.tflite"]) == 0
    model = (folder / "small.tflite").read_bytes()
    assert op_names(from_tflite(model)) == ["relu6", "neg"]
    x = np.linspace(-9, 9, 8, dtype=np.float32)[np.newaxis]
    np.testing.assert_array_equal(litert.run(model, x), [-np.clip(x, 0, 6)])
    progress = capsys.readouterr().err
    assert "forget_the_six" in progress and "reduced from 152 ops to 2" in progress


def test_pass_failure_is_not_traded_for_another(capsys):
    assert main(["m.mlir", "--load=faults.py", "-p", "reduce-test-crash,reduce-test-other"]) == 0
    assert op_names(parse(capsys.readouterr().out)) == ["relu6"]


def test_command(capsys):
    assert main(["m.mlir", "--test", contains("tfl.neg")]) == 0
    assert op_names(parse(capsys.readouterr().out)) == ["neg"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--test", contains("tfl.sin")], "the test exits with 1"),
        (["--test", "./absent"], "cannot run './absent'"),
        (
            ["--test", shlex.join([sys.executable, "-c", "while True: pass"]), "--timeout=0.1"],
            "takes more than 0.1 seconds",
        ),
        (["-p", "cse"], "the pipeline does not fail on the input"),
    ],
)
def test_nothing_to_reduce(flags, message, capsys, folder):
    assert main(["m.mlir", *flags, "-o", "small.mlir"]) == 1
    assert message in capsys.readouterr().err
    assert not (folder / "small.mlir").exists()


@pytest.mark.parametrize("output", ["small.mlir", "small.tflite"])
def test_given_inputs_follow_the_cuts(output, folder):
    def body(x):  # only an input above 6e6 shows the fault
        return tfl.sin(tfl.neg(tfl.relu6(tfl.mul(tfl.abs(x), 1e-6))))

    (folder / "m.tflite").write_bytes(to_tflite(function(body, tensor_type(f32, [2]))))
    np.save("x.npy", np.float32([-1e7, 1e6]))
    flags = ["--load=faults.py", "-p", "reduce-test-wrong", "--verify-numerics"]
    assert main(["m.tflite", *flags]) == 1
    assert main(["m.tflite", *flags, "--inputs=x.npy", "-o", output]) == 0
    assert op_names(load(output)) == ["relu6", "neg"]
    np.testing.assert_allclose(list(np.load(f"{output}.npz").values()), [[10, 1]], rtol=1e-6)
    assert opt.main([output, *flags, f"--inputs={output}.npz", "--numerics-reproducer=."]) == 1


def test_what_could_not_be_checked_is_said(folder, capsys):
    (folder / "m.mlir").write_text("""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %dead = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %0 = "my.op"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }""")
    assert main(["m.mlir", "--allow-unregistered-dialect", "-p", "dce", "--verify-numerics"]) == 1
    assert "numerics of @main are not checked" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "message"), [("--timeout=1", "needs --test"), ("--inputs=x.npy", "and -o")]
)
def test_flags_that_would_have_no_effect(flag, message, capsys):
    with pytest.raises(SystemExit):
        main(["m.mlir", "-p", "cse", "--verify-numerics", flag])
    assert message in capsys.readouterr().err
