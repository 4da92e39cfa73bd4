import json
import subprocess

import pytest

from edgeir.passes.checker import tracing
from edgeir.tools.check_patterns import main
from edgeir.tools.lit_environment import search_path

pytestmark = pytest.mark.slow

PATTERNS = """
from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import constant, pattern, pattern_pass, producer, rebuild, require

@pattern
def merge_scales(outer: tfl.MulOp):
    inner = producer(outer.lhs, tfl.MulOp)
    require(str(element_of(outer.output)) == "f32", "not f32")
    product = constant(inner.rhs) * constant(outer.rhs)
    return rebuild(outer, operands=[inner.lhs, tfl.const(product)])

@pattern
def drop_abs(op: tfl.AbsOp):
    require(str(element_of(op.output)) == "f32", "not f32")
    return producer(op.input, tfl.ReluOp).output

pattern_pass("merge-scales", merge_scales)
"""


@pytest.fixture(autouse=True)
def plugin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", search_path())
    (tmp_path / "mine.py").write_text(PATTERNS)


def test_the_saved_counterexample_fails_the_numeric_check(capsys):
    assert main(["mine.py", "--json", "--counterexamples", "out", "--effort=0.15"]) == 1
    wrong, held = json.loads(capsys.readouterr().out)["patterns"]
    assert (held["name"], held["verdict"], held["counterexample"]) == ("drop_abs", "held", None)
    assert (wrong["name"], wrong["verdict"]) == ("merge_scales", "wrong")
    command = ["edgeir-opt", wrong["counterexample"], "--inputs", wrong["inputs"], "--load=mine.py"]
    done = subprocess.run(
        [*command, "-p", "merge-scales", "--verify-numerics"], capture_output=True, text=True
    )
    assert "pattern 'merge_scales' of pass 'merge-scales' changes the result" in done.stderr


UNRULY = """
from edgeir.dialects import tfl
from edgeir.passes import pattern, producer
print("loading")

@pattern
def prints(op: tfl.AbsOp):
    print("saw", op.name)
    return producer(op.input, tfl.AbsOp).output

@pattern
def hangs(op: tfl.AbsOp):
    while op.input: pass

@pattern
def raises(op: tfl.AbsOp):
    return [op.input][1]
"""


def test_unruly_patterns_leave_the_report_whole(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(tracing, "_MOST_SECONDS", 0.2)
    (tmp_path / "unruly.py").write_text(UNRULY)
    assert main(["unruly.py", "--json", "--effort=0.01"]) == 1
    prints, hangs, raises = json.loads(capsys.readouterr().out)["patterns"]
    assert (prints["verdict"], prints["remarks"]) == ("held", ["what it printed is not shown"])
    assert hangs["reason"].endswith("after 0.2 s\nunruly.py:13: while op.input: pass")
    assert raises["reason"].endswith("out of range\nunruly.py:17: return [op.input][1]")


def test_written_tests_pass_until_a_guard_goes(tmp_path):
    assert main(["mine.py", "--only=drop_abs", "--write-tests", "t", "--effort=0.12"]) == 0
    text = (tmp_path / "t/drop_abs.mlir").read_text()
    assert "@fires" in text
    assert "not f32" in text
    assert "not the result of 'tfl.relu'" in text
    run = text.splitlines()[0].removeprefix("// RUN:").replace("%s", "t/drop_abs.mlir")
    command = ["bash", "-o", "pipefail", "-c", run.replace("%S", "t")]
    assert subprocess.run(command).returncode == 0
    faulty = PATTERNS.replace("producer(op.input, tfl.ReluOp).output", "op.input")
    (tmp_path / "mine.py").write_text(faulty)
    assert subprocess.run(command, capture_output=True).returncode != 0


SCALES = """
from edgeir.dialects import tfl
from edgeir.passes import constant, pattern, producer, rebuild, require

@pattern
def merge_scales(outer: tfl.MulOp):
    inner = producer(outer.lhs, tfl.MulOp, single_use=True)
    require(inner.fused_activation_function == "NONE", "it clamps")
    a, b = constant(inner.rhs), constant(outer.rhs)
    require(a.dtype.kind == "f", "not floats")
    return rebuild(outer, operands=[inner.lhs, tfl.const(a * b)])
"""


def test_no_later_guard_covers_for_a_dropped_one_in_a_written_test(tmp_path):
    (tmp_path / "scales.py").write_text(SCALES)
    assert main(["scales.py", "--write-tests", "t", "--effort=0.1"]) == 0
    text = (tmp_path / "t/merge_scales.mlir").read_text()
    assert "@negative_it_clamps(" in text
    run = text.splitlines()[0].removeprefix("// RUN:").replace("%s", "t/merge_scales.mlir")
    command = ["bash", "-o", "pipefail", "-c", run.replace("%S", "t")]
    assert subprocess.run(command).returncode == 0
    for right, wrong in [(", single_use=True", ""), ('== "NONE"', '!= "SIGN_BIT"'), ("a * b", "a")]:
        (tmp_path / "scales.py").write_text(SCALES.replace(right, wrong))
        assert subprocess.run(command, capture_output=True).returncode != 0, right


@pytest.mark.parametrize(
    ("name", "only"),
    [
        ("loco-to-tfl", "lower_conv"),
        ("relax-to-tfl", "lower_softmax"),
        ("tfl-legalize{avoid=squared_difference}", "squared_difference_to_mul"),
        ("tfl-simplify-transposes", "merge_transposes"),
    ],
)
def test_patterns_of_our_own_passes(name, only, capsys):
    assert main(["--pass", name, "--only", only, "--effort=0.03"]) == 0
    assert capsys.readouterr().out.startswith(f"{only}: held, fired on ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.py", "--only", "drop_ab"], "did you mean 'drop_abs'"),
        (["missing.py"], "there is no such file"),
        (["--pass", "cse"], "there is no pattern in cse"),
        (["--pass", "nothing"], "is not a registered pass"),
        (["mine.py", "--examples", "mine.py"], "mine.py:"),
        (["mine.py", "--counterexamples", "mine.py"], "mine.py"),
    ],
)
def test_mistakes(arguments, message, capsys):
    assert main(arguments) == 2
    assert message in capsys.readouterr().err
