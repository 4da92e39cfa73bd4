"""edgeir-opt against mlir-opt: the flags that each has, and what they do."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from edgeir.passes.manager.options import options_of
from edgeir.passes.manager.registry import own_passes
from edgeir.tools.opt import main
from edgeir.tools.opt.flags import argument_parser
from support.mlir_opt import PROGRAM, needs_mlir_opt

MANUAL = Path(__file__).parents[3] / "docs" / "guides" / "edgeir-opt.md"


@cache
def help_of(program):
    return subprocess.run([program, "--help"], capture_output=True, text=True, check=True).stdout


def flags_in(help):
    return set(re.findall(r"(?m)^  (--[\w-]+)", help))


def their_flags():
    """Without the hundreds that LLVM's library adds to any tool, the language server among them."""
    server = Path(PROGRAM).with_name(Path(PROGRAM).name.replace("-opt", "-lsp-server"))
    return flags_in(help_of(PROGRAM)) - flags_in(help_of(server))


def our_flags():
    return set(re.findall(r"--[\w-]+", argument_parser().format_help()))


def differences():
    """The flags in the column "mlir-opt" of the manual's table."""
    table = MANUAL.read_text("utf-8").partition("## Coming from mlir-opt")[2]
    cells = re.findall(r"(?m)^\| (.*?) \|", table)
    return set(re.findall(r"`(--[\w-]+)", " ".join(cells)))


@needs_mlir_opt
def test_each_flag_of_mlir_opt_is_taken_or_listed_as_a_difference():
    assert {"--split-input-file", "--mlir-timing", "--emit-bytecode"} < their_flags()
    assert their_flags() - our_flags() - differences() == set()


@needs_mlir_opt
def test_the_differences_name_no_flag_that_neither_tool_has():
    assert differences() - flags_in(help_of(PROGRAM)) - our_flags() == set()


@needs_mlir_opt
def test_a_pass_with_the_name_of_mlirs_has_its_options():
    theirs = dict(
        re.findall(r"(?m)^ {6}--([\w-]+).*\n((?:(?: {8}-| {4}=).*\n)*)", help_of(PROGRAM))
    )
    shared = theirs.keys() & own_passes().keys()
    assert {"canonicalize", "inline"} < shared
    for name in shared:
        options = set(re.findall(r"(?m)^ {8}--([\w-]+)", theirs[name]))
        assert options - options_of(own_passes()[name]()).keys() == set(), name


TWO_PARTS = '"x.a"() : () -> ()\n{}\n"x.b"() : () -> ()\n'
UNEXPECTED = '"x.a"(%missing) : (i32) -> ()\n'
UNMET = '"x.a"() : () -> () // expected-error {{never}}\n'
FUNCTION = """
func.func @f(%arg0: i32) -> (i32, i32) {
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.muli %arg0, %arg0 : i32
  return %0, %1 : i32, i32
}
"""
CALL = """
func.func @f(%arg0: i32) -> i32 {
  %0 = call @g(%arg0) : (i32) -> i32
  return %0 : i32
}
func.func private @g(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.muli %arg0, %arg0 : i32
  %2 = arith.xori %0, %1 : i32
  return %2 : i32
}
"""


def inline(options):
    return [f"--pass-pipeline=builtin.module(inline{{{options}}})"]


CASES = [
    (TWO_PARTS.format("// -----"), ["--split-input-file="], 0),
    (TWO_PARTS.format("// (cut)*"), ["--split-input-file=// (cut)*"], 0),
    (TWO_PARTS.format("// -----"), ["--split-input-file=// cut here"], 0),
    (TWO_PARTS.format("// -----"), ["--split-input-file", "--output-split-marker=// next"], 0),
    (TWO_PARTS.format("// -----"), ["--split-input-file", "--output-split-marker="], 0),
    (TWO_PARTS.format("// -----"), ["--split-input-file", "--no-implicit-module"], 0),
    (TWO_PARTS.format(""), ["--no-implicit-module"], 1),
    ("// Nothing.", ["--no-implicit-module"], 1),
    ("module {}", ["--no-implicit-module", "--symbol-dce"], 0),
    (FUNCTION, ["--no-implicit-module"], 0),
    (FUNCTION, ["--no-implicit-module=false"], 0),
    (FUNCTION, ["--no-implicit-module=1", "--cse"], 0),
    (FUNCTION, ["--no-implicit-module", "--pass-pipeline=func.func(cse)"], 0),
    (FUNCTION, ["--no-implicit-module", "--pass-pipeline=any(cse)"], 0),
    (FUNCTION, ["--no-implicit-module", "--pass-pipeline=builtin.module(cse)"], 1),
    (FUNCTION, ["--no-implicit-module", "--symbol-dce"], 1),
    (FUNCTION, ["--mlir-print-local-scope"], 0),
    (UNEXPECTED, ["--verify-diagnostics"], 1),
    (UNEXPECTED, ["--verify-diagnostics=all"], 1),
    (UNEXPECTED, ["--verify-diagnostics=only-expected"], 0),
    (UNMET, ["--verify-diagnostics=only-expected"], 1),
    (CALL, inline("default-pipeline=cse max-iterations=4"), 0),
    (CALL, inline("default-pipeline=cse max-iterations=1"), 0),
    (CALL, inline("default-pipeline=''"), 0),
    (CALL, inline("default-pipeline='' op-pipelines=func.func(cse)"), 0),
    (CALL, inline("default-pipeline='' inlining-threshold=199"), 0),
    (CALL, inline("default-pipeline='' inlining-threshold=200"), 0),
    (CALL, inline("default-pipeline=cse inlining-threshold=0"), 0),
    (CALL, inline("default-pipeline=cse inlining-threshold=4294967295"), 0),
]


def words(text):
    """Without what the manual lists as differences: prefixes, and the names of values."""
    return re.sub(r"\bbuiltin\.|\bfunc\.(?=return|call)|(?<=%)\w+", "", text).split()


@needs_mlir_opt
@pytest.mark.parametrize(("text", "flags", "status"), CASES, ids=[" ".join(c[1]) for c in CASES])
def test_both_tools_do_the_same(text, flags, status, tmp_path, capfd):
    (path := tmp_path / "in.mlir").write_text(text)
    arguments = ["--allow-unregistered-dialect", *flags, str(path)]
    theirs = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True)
    assert main(arguments) == theirs.returncode == status
    if status == 0:
        assert words(capfd.readouterr().out) == words(theirs.stdout)


@pytest.mark.parametrize("flag", ["--mlir-timing=maybe", "--verify-diagnostics=some"])
def test_a_wrong_value_is_a_usage_error(flag, capfd):
    with pytest.raises(SystemExit, match="2"):
        main([flag])
    assert f"argument {flag.partition('=')[0]}: " in capfd.readouterr().err
