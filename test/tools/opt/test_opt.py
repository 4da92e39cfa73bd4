"""edgeir-opt's handling of files, in process."""

import os
import stat
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

from edgeir.tools.opt import main
from support import litert

PROGRAM = (Path(__file__).parent / "Inputs" / "program.mlir").read_text()
EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "reduce_mean.mlir"


@pytest.fixture
def opt(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(content, *flags, name="in.mlir"):
        if content is not None:
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return main([name, *flags]), *capfd.readouterr()

    return run


def test_the_example_computes_numpys_mean(opt):
    assert opt(EXAMPLE.read_text(), "-p", "loco-to-tfl", "-o", "mean.tflite")[0] == 0
    x = np.random.default_rng(0).normal(size=(2, 3, 4, 5)).astype(np.float32)
    (mean,) = litert.run(Path("mean.tflite").read_bytes(), x)
    np.testing.assert_allclose(mean, x.mean((1, 3), keepdims=True), atol=1e-6, strict=True)


@pytest.mark.parametrize(
    "saved",
    [
        PROGRAM.replace("\n", "\r\n").encode(),
        f"// A comment ends at a bare CR.\n{PROGRAM}".replace("\n", "\r").encode(),
        PROGRAM.encode("utf-8-sig"),
        PROGRAM.replace("  ", "\t").rstrip().encode(),
        f"// Größe\n{PROGRAM}".encode("latin-1"),
    ],
)
def test_text_as_editors_save_it_reads_the_same(opt, saved):
    assert opt(saved, name="größe 1.mlir") == opt(PROGRAM)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (None, "gone.mlir", "cannot read the file: No such file or directory"),
        (None, ".", "cannot read the file: Is a directory"),
        (b"", "in.mlir", "the input is empty"),
        (PROGRAM.encode("utf-16"), "in.mlir", "nor MLIR text in UTF-8"),
        (b"version https://git-lfs.github.com/spec/v1\n", "m.tflite", "Git LFS pointer"),
        (b"<!DOCTYPE html>", "m.tflite", "lacks the identifier 'TFL3'"),
    ],
)
def test_bad_input_gets_one_line(opt, content, name, message):
    status, out, err = opt(content, name=name)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"{name}: error: ")
    assert message in err


def test_error_shows_the_line_and_a_caret(opt):
    _, _, err = opt(f"// -----\n{PROGRAM.replace('tfl.neg', 'tfl.add')}", "--split-input-file")
    first, line, caret = err.splitlines()
    assert first.startswith("in.mlir:7:8: error: 'tfl.add' op")
    assert line[caret.index("^") :].startswith('"tfl.add"')


@pytest.mark.parametrize("output", ["in.mlir", "old.tflite"])
@pytest.mark.parametrize("flags", [["-p", "loco-to-tfl"], ["--emit=tflite"]])
def test_failure_leaves_the_output_as_it_was(opt, output, flags):
    text = EXAMPLE.read_text().replace("func = mean", "func = max")
    Path("old.tflite").write_text(text)
    assert opt(text, "-o", output, *flags)[0] == 1
    assert Path(output).read_text() == text
    assert sorted(path.name for path in Path().iterdir()) == ["in.mlir", "old.tflite"]


def test_a_model_can_be_rewritten_in_place_through_a_link_and_keeps_its_mode(opt):
    opt(PROGRAM, "-o", "m.tflite")
    Path("m.tflite").chmod(0o640)
    Path("link.tflite").symlink_to("m.tflite")
    assert opt(None, "-p", "tfl-optimize", "-o", "link.tflite", name="link.tflite")[0] == 0
    assert Path("link.tflite").is_symlink()
    assert stat.S_IMODE(Path("m.tflite").stat().st_mode) == 0o640
    assert opt(None, name="m.tflite")[1].count('"RELU"') == 2


def test_binary_never_goes_to_a_terminal(opt):
    primary, secondary = os.openpty()
    status, _, err = opt(PROGRAM, "--emit=tflite", "-o", os.ttyname(secondary))
    os.close(primary)
    os.close(secondary)
    assert status == 1
    assert "will not write binary data to a terminal" in err


def test_a_bad_part_does_not_stop_the_others(opt):
    status, out, err = opt(f"oops\n// -----\n{PROGRAM}", "--split-input-file")
    assert status == 1
    assert "in.mlir:1:1: error" in err
    assert "func.func @main" in out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "// expected-error {{boom}}",
            'in.mlir:1:4: error: expected error "boom" was not produced',
        ),
        ("oops", "in.mlir:1:1: error: unexpected error:"),
        ("// expected-error @+2 {{oops}}\noops", "was not produced"),
        ("oops // expected-warning {{oops}}", "unexpected error:"),
    ],
)
def test_verify_diagnostics_fails_on_any_mismatch(opt, text, message):
    status, _, err = opt(text, "--verify-diagnostics")
    assert status == 1
    assert message in err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--canonicalise"], "did you mean '--canonicalize'?"),
        (["--mlir-timings"], "did you mean '--mlir-timing'?"),
        (["--cse", "-p", "dce"], "give passes in one way"),
        (["--run-reproducer"], "this is not a reproducer"),
        (["--mlir-print-ir-after=cs"], "did you mean 'cse'?"),
        (["-o", "no/such/folder.mlir"], "cannot write the file: No such file or directory"),
    ],
)
def test_bad_flags_get_a_plain_message(opt, flags, message):
    status, _, err = opt(PROGRAM, *flags)
    assert status == 1
    assert message in err


def test_a_function_name_cannot_steer_the_dump_tree(opt):
    flags = "-p", "func.func(cse)", "--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir=a/tree"
    opt('func.func @"/../../../up"() { return }', *flags)
    (dump,) = Path().rglob("*cse.mlir")
    assert dump.parts[:3] == ("a", "tree", "builtin_module_no-symbol-name")


def test_flags_may_have_one_dash_as_in_mlir_opt(opt):
    expected = opt(PROGRAM, "--split-input-file", "-p", "tfl-optimize")
    assert opt(PROGRAM, "-split-input-file", "-pass-pipeline=tfl-optimize") == expected
    assert opt(PROGRAM, "-tfl-optimize") == opt(PROGRAM, "-ptfl-optimize") == expected


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flag", [str(EXAMPLE), "--list-passes"])
def test_a_full_disk_gets_no_traceback(flag):
    with Path("/dev/full").open("w") as full:
        command = [Path(sysconfig.get_path("scripts"), "edgeir-opt"), flag]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "No space left on device" in done.stderr
    assert "Traceback" not in done.stderr
