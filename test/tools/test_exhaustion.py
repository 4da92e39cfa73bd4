"""Programs that would take endless time or memory get a plain refusal from every command."""

import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from edgeir.tools.lit_environment import search_path

T = "tensor<1x4xf32>"
CALL = f"func.call @{{callee}}({{x}}) : ({T}) -> {T}"
COMPOSITE = (
    f'"stablehlo.composite"({{x}}) <{{{{name = "acme.step", decomposition = @{{callee}}}}}}> '
    f": ({T}) -> {T}"
)


def doubling(depth, call=CALL, attributes=""):
    """Functions of which each calls the next twice."""

    def function(level):
        step = call if level < depth else f'"tfl.neg"({{x}}) : ({T}) -> {T}'
        first, second = (step.format(callee=f"f{level + 1}", x=x) for x in ("%x", "%y"))
        head = f"func.func {'private' if level else ''} @f{level}(%x: {T}) -> {T} {attributes}"
        return f"{head} {{\n%y = {first}\n%z = {second}\nreturn %z : {T}\n}}\n"

    return "".join(map(function, range(depth + 1)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcome(line, program, capfd):
    Path("m.mlir").write_text(program)
    command, *flags = line.split()
    status = import_module(f"edgeir.tools.{command}").main(["m.mlir", *flags])
    return status, capfd.readouterr().err


COPIES, RUNS = "would take over 1000000 ops", "would make 1000000 calls or more"


@pytest.mark.parametrize(
    ("line", "call", "cause"),
    [
        ("opt -p inline", CALL, COPIES),
        ("opt -p ethosu-report", CALL, COPIES),
        ("opt -o m.tflite", CALL, COPIES),
        ("opt -o m.circle", CALL, COPIES),
        *(
            (line, call, cause)
            for call in (CALL, COMPOSITE)
            for line, cause in [
                ("opt -p tfl-infer-shapes", COPIES),
                ("opt -p tfl-set-batch{size=2}", COPIES),
                ("opt -p tfl-set-input-shape{shapes=1x6}", COPIES),
                ("run", RUNS),
                ("diff m.mlir", RUNS),
            ]
        ),
    ],
)
def test_calls_that_double_are_refused(line, call, cause, capfd):
    assert outcome(line, doubling(3, call), capfd)[0] == 0
    status, err = outcome(line, doubling(40, call), capfd)
    assert status != 0
    assert err.startswith("m.mlir:1:1: error: ")
    assert cause in err


@pytest.mark.parametrize(
    ("line", "program"),
    [
        ("opt -p cse", doubling(40)),
        ("info", doubling(40)),
        ("opt -p inline", doubling(40, attributes="attributes {no_inline}")),
        ("opt -o m.tflite", doubling(40, COMPOSITE)),
    ],
    ids=["cse", "info", "no_inline", "composites"],
)
def test_calls_that_are_not_followed_are_not_refused(line, program, capfd):
    assert outcome(line, program, capfd)[0] == 0


GREEDY = """
from dataclasses import dataclass
import numpy as np
from edgeir.dialects import tfl
from edgeir.passes import Pass, pattern, pattern_pass, register_pass

@pattern
def hoard(op: tfl.NegOp):
    np.empty(2**60, np.uint8)

@dataclass(frozen=True)
class Hoard(Pass):
    name = "hoarding-pass"

    def run(self, op, shared):
        bytes(2**60)

pattern_pass("hoarding-pattern", hoard)
register_pass(Hoard)
"""


@pytest.mark.parametrize("name", ["hoarding-pass", "hoarding-pattern"])
def test_a_lack_of_memory_gives_no_traceback(name):
    Path("m.mlir").write_text(doubling(0))
    Path("greedy.py").write_text(GREEDY)
    command = [shutil.which("edgeir-opt", path=search_path()), "m.mlir", "--load=greedy.py"]
    done = subprocess.run([*command, "-p", name], capture_output=True, text=True)
    assert done.returncode == 1
    assert "ran out of memory" in done.stderr
    assert "Traceback" not in done.stderr
    assert "MemoryError" not in done.stderr


def test_calls_that_double_inside_branches_are_counted_before_they_are_written(capfd):
    branch = f"""{{{{
      %r = func.call @{{callee}}({{x}}) : ({T}) -> {T}
      %n = "tfl.neg"(%r) : ({T}) -> {T}
      "tfl.yield"(%n) : ({T}) -> ()
    }}}}"""
    call = f'"tfl.if"(%c) ({branch}, {branch}) : (tensor<i1>) -> {T}'
    condition = "%c = arith.constant dense<true> : tensor<i1>\n%y ="
    status, said = outcome("opt -o m.tflite", doubling(31, call).replace("%y =", condition), capfd)
    assert status == 1
    assert f"has calls that {COPIES}" in said
