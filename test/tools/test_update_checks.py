import re
import shutil
import subprocess
from itertools import cycle

import pytest

from edgeir.tools.lit_environment import search_path
from edgeir.tools.update_checks import main

FILECHECKS = {
    "python": shutil.which("filecheck", path=search_path()),
    "llvm": shutil.which("FileCheck-22") or shutil.which("/usr/lib/llvm-22/bin/FileCheck"),
}

SMALL = """\
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
"""

RUNS = {
    "CHECK": ["-p", "cse"],
    "GENERIC": ["--print-op-generic", "--mlir-print-debuginfo"],
}
AWKWARD = """\
// RUN: edgeir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect \\
// RUN:   -p 'cse' | filecheck %s
// RUN: edgeir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect \\
// RUN:   --print-op-generic --mlir-print-debuginfo | FileCheck --check-prefix GENERIC %s

// -----

module attributes {tfl.description = "{{braces}} [[x]] {[[ %0 // func.func"} {
  // Über.
  func.func @"größe"(%run: tensor<2x2xi32>, %generic: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %0 = "tfl.pseudo_const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}>
      : () -> tensor<2x2xi32> loc("größe")
    %1 = tfl.sub %run, %0 {fused_activation_function = "NONE"} : tensor<2x2xi32>
    %2 = tfl.sub %1, %generic {fused_activation_function = "NONE"} : tensor<2x2xi32>
    return %2 : tensor<2x2xi32>
  }

  func.func private @declared(i32) -> i32
}

// -----

func.func @f() {
  // expected-error @+1 {{undefined}}
  return %missing : i32
}

// -----

func.func @f(%0: i32, %1: i32) -> i32 {
  %2:2 = "my.loop"(%0) ({
  ^bb0(%3: i32, %4: i32):
    "my.yield"(%4, %1) : (i32, i32) -> ()
  }, {
  ^bb0(%3: i32):
    "my.yield"(%3) : (i32) -> ()
  }) : (i32) -> (i32, i32)
  return %2#1 : i32
}

// -----

"my.graph"() ({
  "my.jump"()[^bb2] : () -> ()
^bb1:
  "my.user"(%0) : (i32) -> ()
^bb2:
  %0 = "my.top"() : () -> i32
  "my.jump"()[^bb1] : () -> ()
}) : () -> ()

// -----

func.func @f() -> tensor<1xi8> {
  %0 = "tfl.pseudo_const"() <{value = dense_resource<blob> : tensor<1xi8>}> : () -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

{-# dialect_resources: { builtin: { blob: "0x0100000007" } } #-}
"""


def opt(*arguments):
    program = shutil.which("edgeir-opt", path=search_path())
    return subprocess.check_output([program, *map(str, arguments)], text=True)


def without_checks(text):
    return re.sub(r"(?m)^ *// (CHECK|GENERIC)[-A-Z]*:.*\n", "", text)


@pytest.fixture(params=FILECHECKS)
def accepts(request):
    """Whether one of the two FileChecks accepts an output."""
    if (program := FILECHECKS[request.param]) is None:
        pytest.skip("LLVM's FileCheck is not installed")

    def accepts(test, output, prefix="CHECK"):
        command = [program, str(test), f"--check-prefix={prefix}"]
        result = subprocess.run(command, input=output, capture_output=True, text=True)
        assert result.returncode in (0, 1), result.stderr
        print(result.stderr)
        return result.returncode == 0

    return accepts


@pytest.fixture
def write(tmp_path):
    def write(text):
        test = tmp_path / "a test.mlir"
        test.write_bytes(text.encode())
        return test

    return write


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """The updated test, and what each prefix checks."""
    test = tmp_path_factory.mktemp("awkward") / "awkward.mlir"
    test.write_text(AWKWARD, "utf-8")
    assert main([str(test)]) == 0
    common = ["--split-input-file", "--verify-diagnostics", "--allow-unregistered-dialect"]
    return test, {prefix: opt(test, *common, *flags) for prefix, flags in RUNS.items()}


@pytest.mark.parametrize("prefix", RUNS)
def test_the_checks_pass(awkward, accepts, prefix):
    test, outputs = awkward
    assert accepts(test, outputs[prefix], prefix)


def test_the_checks_pass_when_values_are_renamed(awkward, accepts):
    test, outputs = awkward
    assert accepts(test, re.sub(r"(?<!\[\[ )%(\w+)", r"%v\1", outputs["CHECK"]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(r"tfl\.sub", "tfl.add", id="op"),
        pytest.param(r"\[3, 4\]", "[3, 5]", id="constant"),
        pytest.param(r"(%\w+), (%generic) ", r"\2, \1 ", id="operand order"),
        pytest.param(r"\(%run", "(%new: tensor<2x2xi32>, %run", id="new argument"),
        pytest.param(r"( +func.return)", r'"my.new"() : () -> ()\n\1', id="new op"),
        pytest.param(r'("my.yield"\()%\w+,', r"\1%0,", id="nested use"),
        pytest.param(r'("my.user"\()%\w+', r"\1%9", id="early use"),
        pytest.param(r"(tfl\.sub.*)", r'\1 loc("new")', id="text at the end of a line"),
        pytest.param(r"(@declared.*)", r"\1 attributes {new}", id="end of a declaration"),
        pytest.param("braces", "brackets", id="module attribute"),
        pytest.param("@declared", "@declared2", id="function name"),
        pytest.param("0x0100000007", "0x0100000008", id="resource"),
    ],
)
def test_the_checks_fail_when_the_program_changes(awkward, accepts, old, new):
    test, outputs = awkward
    changed, count = re.subn(old, new, outputs["CHECK"], count=1)
    assert count == 1
    assert not accepts(test, changed)


def test_only_checks_are_added_and_a_second_run_changes_nothing(awkward):
    test, _ = awkward
    text = test.read_text("utf-8")
    assert without_checks(text) == AWKWARD
    assert text.count("RUN:") == AWKWARD.count("RUN:")
    assert re.search(r"// Über.\n  // CHECK-LABEL: +func.func @\"gr", text)
    assert main(["--check", str(test)]) == 0


def test_old_checks_are_replaced_and_the_rest_is_kept(write, capsys):
    head = "\ufeff// RUN: edgeir-opt %s -p dce | filecheck %s\n\n// About f.\n// OTHER: stays\n"
    stale = SMALL.replace("{\n", "{ // CHECK: stale\n  //CHECK-DAG: stale\n")
    expected = """\
// CHECK:       builtin.module {
// CHECK-LABEL:   func.func @f(
// CHECK-SAME:        %[[X:.*]]: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:      %[[ABS:.*]] = "tfl.abs"(%[[X]]) : (tensor<2xf32>) -> tensor<2xf32>{{$}}
// CHECK-NEXT:      func.return %[[ABS]] : tensor<2xf32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:  }{{$}}
"""
    test = write((head + stale).replace("\n", "\r\n").rstrip())
    before = test.read_bytes()
    assert main(["--check", str(test)]) == 1
    assert f"{test}: error: the CHECK lines are out of date" in capsys.readouterr().err
    assert test.read_bytes() == before
    assert main([str(test)]) == 0
    assert test.read_bytes().decode() == (head + expected + SMALL).replace("\n", "\r\n").rstrip()


@pytest.mark.parametrize("ends", [["\r"], ["\n", "\r"], ["\r", "\r\n", "\n"]], ids=repr)
def test_any_line_end_of_the_parser_ends_a_check(write, ends):
    text = f"// RUN: edgeir-opt %s \\\n// RUN: | filecheck %s\n// Old.\n// CHECK: old\n{SMALL}"
    usual = write(text)
    assert main([str(usual)]) == 0
    expected = usual.read_bytes().splitlines()
    test = write("".join(map(str.__add__, text.splitlines(), cycle(ends))))
    assert main([str(test)]) == 0
    assert test.read_bytes().splitlines() == expected


def test_a_removed_function_must_stay_away(write, tmp_path, accepts):
    kept = "func.func @kept() {\n  func.return\n}\n"
    (tmp_path / "after.mlir").write_text(kept)
    test = write(f"// RUN: edgeir-opt %S/after.mlir | filecheck %s\n{SMALL}{kept}")
    assert main([str(test)]) == 0
    assert accepts(test, f"builtin.module {{\n{kept}}}\n")
    assert not accepts(test, f"builtin.module {{\n{SMALL}{kept}}}\n")


def test_an_expectation_stays_beside_its_line(write, tmp_path):
    (tmp_path / "other.mlir").write_text(SMALL)
    tail = "// expected-remark @+1 {{seen}}\n" + SMALL
    test = write(f"// RUN: edgeir-opt %S/other.mlir | filecheck %s\n{tail}")
    assert main([str(test)]) == 0
    assert test.read_text().endswith("// CHECK-NEXT:  }{{$}}\n" + tail)


def test_roundtrip_and_temporary_files(write, tmp_path, accepts):
    test = write(
        "// RUN: %roundtrip\n"
        "// RUN: edgeir-opt %s -p cse -o %t.mlir\n"
        "// RUN: edgeir-opt %t.mlir | filecheck %s --check-prefix=CSE\n" + SMALL
    )
    assert main([str(test)]) == 0
    assert list(tmp_path.iterdir()) == [test]
    output = opt(test, "-p", "cse")
    assert accepts(test, output, "CSE")
    assert not accepts(test, output, "CHECK")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("touch %S/made | filecheck %s", "it runs 'touch'"),
        ("not edgeir-opt %s | filecheck %s", "it runs 'not'"),
        ("edgeir-opt %s 2>&1 | filecheck %s", "'>&' needs a shell"),
        ("edgeir-opt %s; touch %S/made", "';' needs a shell"),
        ("edgeir-opt %x | filecheck %s", "'%x' has an unknown substitution"),
        ("edgeir-opt %s | filecheck %S/other", "another file"),
        ("edgeir-opt %s | filecheck %s --match-full-lines", "'--match-full-lines' is not"),
        ("edgeir-opt %s | filecheck %s --check-prefixes=A,B", "more than one prefix"),
        ("edgeir-opt '%s | filecheck %s", "no closing quotation"),
        ("", "it has no command"),
    ],
)
def test_other_run_lines_are_skipped(write, tmp_path, capsys, command, reason):
    test = write(f"\n// RUN: {command}\n{SMALL}")
    assert main([str(test)]) == 1
    warning, *_, error = capsys.readouterr().err.splitlines()
    assert warning.startswith(f"{test}:2:4: warning: skipping this RUN line") and reason in warning
    assert error.startswith(f"{test}: error: no RUN line has the form")
    assert list(tmp_path.iterdir()) == [test]


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        (["edgeir-opt %s -p nonsense | filecheck %s"], "1:4: error: edgeir-opt exits with status"),
        (["edgeir-opt %s -o %t | filecheck %s"], "1:4: error: this prints nothing"),
        (["edgeir-opt %s --emit tflite | filecheck %s"], "1:4: error: this prints a binary"),
        (["edgeir-opt %s \\"], "1:4: error: this RUN line ends in"),
        (
            ["edgeir-opt %s | filecheck %s", "edgeir-opt %s -p cse | filecheck %s"],
            "2:4: error: two commands print different programs",
        ),
    ],
)
def test_a_failure_leaves_the_file_alone(write, capsys, commands, message):
    text = "".join(f"// RUN: {command}\n" for command in commands) + "// CHECK: old\n" + SMALL
    test = write(text)
    assert main([str(test)]) == 1
    assert f"{test}:{message}" in capsys.readouterr().err
    assert test.read_text() == text


def test_a_missing_file_does_not_stop_the_others(write, tmp_path, capsys):
    test = write("// RUN: edgeir-opt %s | filecheck %s")
    assert main([str(tmp_path / "missing.mlir"), str(test)]) == 1
    assert "missing.mlir: error: cannot read the file" in capsys.readouterr().err
    assert test.read_text().splitlines()[1] == "// CHECK:       builtin.module {"


@pytest.mark.parametrize(
    "flag", ["", "--output-split-marker '// +'", "'--output-split-marker=// +'"]
)
def test_parts_between_other_markers_get_their_own_lines(write, flag):
    run = f"// RUN: edgeir-opt %s '--split-input-file=// @@' {flag} | filecheck %s\n"
    test = write(
        f"{run}module attributes {{a.first}} {{}}\n// @@\nmodule attributes {{a.second}} {{}}\n"
    )
    assert main([str(test)]) == 0
    first, second = test.read_text().split("\n// @@\n")
    assert (first.count("a.first"), second.count("a.second")) == (2, 2)


def test_compact_text_is_checked_with_its_comments_and_aliases(write, accepts):
    test = write("""\
// RUN: edgeir-opt %s --compact | filecheck %s
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x4xf32> {
  %sides = tfl.pseudo_const dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>
  %0 = tfl.relu %x loc("a name that is long")
  %1 = tfl.pad %0, %sides
  return %1 : tensor<2x4xf32>
}
""")
    assert main([str(test)]) == 0
    output = opt(test, "--compact")
    assert accepts(test, output)
    assert not accepts(test, output.replace("is long", "has changed"))
    assert not accepts(test, output.replace("pad %0", "pad %x"))
    assert main([str(test), "--check"]) == 0
