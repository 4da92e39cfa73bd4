"""Which function takes --inputs."""

import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

FUNCTION = """
func.func {visibility} @{name}(%x: tensor<16xf32>) -> tensor<16xf32> {{
  %0 = "tfl.{op}"(%x) : (tensor<16xf32>) -> tensor<16xf32>
  return %0 : tensor<16xf32>
}}
"""
PLUGIN = """
from dataclasses import dataclass

from edgeir.passes import Pass, register_pass


@register_pass
@dataclass(frozen=True)
class BypassAbs(Pass):
    name = "test-bypass-abs"

    def run(self, op, shared):
        for inner in op.walk():
            if inner.name == "tfl.abs":
                inner.output.replace_all_uses_with(inner.input)
"""


@pytest.fixture
def opt(tmp_path, monkeypatch):
    """Runs a pass that is wrong for negative inputs of @main, with positive ones as --inputs."""
    monkeypatch.chdir(tmp_path)
    Path("bypass.py").write_text(PLUGIN)
    functions = ("", "first", "neg"), ("", "main", "abs"), ("private", "hidden", "neg")
    Path("m.mlir").write_text(
        "".join(FUNCTION.format(visibility=v, name=name, op=op) for v, name, op in functions)
    )
    np.save("x.npy", np.ones(16, np.float32))

    def run(*flags):
        command = "edgeir-opt m.mlir --load bypass.py -p test-bypass-abs --verify-numerics"
        return shell(f"{command} --numerics-reproducer=saved {shlex.join(flags)}")

    return run


def shell(command):
    done = subprocess.run(shlex.split(command), capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


def test_the_first_function_takes_the_inputs_with_a_warning(opt):
    status, messages = opt("--inputs=x.npy")
    assert "warning: --inputs go to the first public function, @first" in messages
    assert status == 1
    assert "result #0 of @main" in messages


def test_the_named_function_takes_the_inputs(opt):
    assert opt("--inputs=x.npy", "--function=main") == (0, "")


def test_a_reproducer_feeds_the_function_that_differs(opt):
    command = opt()[1].partition("to reproduce: ")[2]
    assert "--function=@main" in command
    status, messages = shell(command)
    assert status == 1
    assert "warning" not in messages


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--inputs=x.npy", "--function=mian"], "there is no function or signature 'mian'"),
        (["--inputs=x.npy", "--function=hidden"], "needs a public function, not @hidden"),
        (["--function=main"], "--function has no use without --inputs"),
    ],
)
def test_a_wrong_function_is_refused(opt, flags, message):
    status, messages = opt(*flags)
    assert status == 1
    assert message in messages


@pytest.mark.parametrize(
    ("file", "message"), [("absent.npy", "No such file"), ("short.npy", "tensor<16xf32>")]
)
def test_inputs_that_cannot_be_used_are_an_error(opt, file, message):
    np.save("short.npy", np.ones(3, np.float32))
    status, messages = opt(f"--inputs={file}", "--function=main")
    assert (status, "warning" in messages) == (1, False)
    assert message in messages
