"""What befalls every command gets one line, the usual exit status, and no partial output."""

import io
import os
import signal
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from edgeir.tools import run
from edgeir.tools.cli import arrays

PROGRAM = """// RUN: edgeir-opt %s | filecheck %s
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("../../name")
  return %0 : tensor<2xf32>
}
"""
# The arguments after the program, and the status for trouble.
COMMANDS = {
    "opt": (["-o", "out.tflite"], 1),
    "run": (["-o", "out.npz"], 1),
    "diff": (["good.mlir"], 2),
    "info": ([], 1),
    "reduce": (["--test", "true", "-o", "out.mlir"], 1),
    "update_checks": ([], 1),
}


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
NOT_PROGRAMS = {
    "pointer.tflite": (LFS_POINTER, "a Git LFS pointer, not the file itself; run 'git lfs pull'"),
    "m.onnx": (b"\x08\x07\x12\x07pytorch\x1a\x032.1", "an ONNX model; convert it"),
    "onnx.tflite": (b"\x08\x0a\x3a\x05\x12\x03net", "an ONNX model; convert it"),
    "m.h5": (b"\x89HDF\r\n\x1a\n\0\0", "such as a Keras model; convert it"),
    "m.keras": (zipped({"metadata.json": "{}", "config.json": "{}"}), "a Keras model; convert it"),
    "m.pt": (zipped({"m/data.pkl": ""}), "a PyTorch model; convert it"),
    "saved_model.pb": (b"\x08\x01\x12\x80\x01", "a TensorFlow SavedModel; convert it"),
    "hands.task": (bytes(2) + zipped({"detector.tflite": "TFL3"}), ".task bundle; unzip it"),
    "task.tflite": (zipped({"TF_LITE_PREFILL_DECODE": "", "METADATA": ""}), ".task bundle"),
    "chat.litertlm": (b"LITERTLM\1\0\0\0", "a .litertlm bundle; take its .tflite models out"),
    "chat.tflite": (b"LITERTLM\1\0\0\0", "a .litertlm bundle"),
    "m.mlirbc": (b"ML\xefR\rMLIR22.1\0", "MLIR bytecode; print it as text"),
    "bytecode.mlir": (b"ML\xefR\rMLIR22.1\0", "MLIR bytecode"),
    "x.npz": (zipped({"x.npy": ""}), "NumPy arrays; give it with --inputs"),
    "empty.tflite": (b"", "the input is empty"),
    ".": (None, "Is a directory"),
    "gone.mlir": (None, "No such file"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.mlir").write_text(PROGRAM)


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("name", NOT_PROGRAMS)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_that_is_no_program(command, name, capfd):
    (content, cause), (flags, trouble) = NOT_PROGRAMS[name], COMMANDS[command]
    if content is not None:
        Path(name).write_bytes(content)
    before = files()
    assert import_module(f"edgeir.tools.{command}").main([name, *flags]) == trouble
    out, err = capfd.readouterr()
    assert (out, err.count("\n"), files()) == ("", 1, before)
    assert err.startswith(f"{name}: error: ")
    assert cause in err


def process(command, *arguments, prelude="", stdout=subprocess.PIPE):
    """The status and the messages of a command, which must leave the files as they were."""
    before = files()
    code = (
        f"import os, signal, sys\n{prelude}\nfrom edgeir.tools.command import {command} as c\nc()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert not done.stdout
    assert files() == before
    return done.returncode, done.stderr


def signal_on(event, subject, name):
    """Code that sends a signal when Python announces an event."""
    is_due = f"event == {event!r} and {subject!r} in str(arguments[0])"
    send = f"os.kill(os.getpid(), signal.{name})"
    return f"sys.addaudithook(lambda event, arguments: {is_due} and {send})"


def test_ctrl_c_during_start_up():
    prelude = signal_on("import", "numpy._core", "SIGINT")
    assert process("run", "good.mlir", prelude=prelude) == (130, "interrupted\n")


@pytest.mark.parametrize(
    ("name", "ending"), [("SIGINT", (130, "interrupted\n")), ("SIGTERM", (143, ""))]
)
def test_a_signal_leaves_no_draft(name, ending):
    prelude = signal_on("os.rename", "draft", name)
    assert process("opt", "good.mlir", "-o", "good.mlir", prelude=prelude) == ending


TERMINATING = """
import os, signal
from edgeir.dialects import tfl
from edgeir.passes import pattern

@pattern
def slow(op: tfl.NegOp):
    os.kill(os.getpid(), signal.SIGTERM)
"""


def test_sigterm_is_not_blamed_on_the_pattern_that_runs():
    Path("slow.py").write_text(TERMINATING)
    assert process("check_patterns", "slow.py", prelude="sys.dont_write_bytecode = True") == (
        143,
        "",
    )


@pytest.mark.parametrize("command", ["run", "diff"])
def test_a_name_that_the_locale_cannot_print(command):
    Path("good.mlir").write_text(PROGRAM.replace("../../name", "größe"), "utf-8")
    code = f"from edgeir.tools.command import {command} as c; c()"
    arguments = ["good.mlir"] * (2 if command == "diff" else 1)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([sys.executable, "-c", code, *arguments], env=environment)
    assert rb"gr\xf6\xdfe" in out


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    status, err = process("opt", "good.mlir", stdout=writer)
    os.close(writer)
    assert (status, err) == (141, "error: the pipe was closed before all was written\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_not_taken_for_a_difference():
    with Path("/dev/full").open("w") as full:
        status, err = process("diff", "good.mlir", "good.mlir", stdout=full)
    assert (status, err) == (2, "error: cannot write the output: No space left on device\n")


def test_a_disk_that_fills_up_keeps_the_old_file():
    Path("out.npz").write_text("old")
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    prelude += "; sys.dont_write_bytecode = True"
    ending = process("run", "good.mlir", "-o", "out.npz", prelude=prelude)
    assert ending == (1, "out.npz: error: cannot write the file: File too large\n")


@pytest.mark.parametrize("name", ["../up", "/root", "a/../../up", "C:up", "..\\up", "a\0/b"])
def test_a_name_in_a_model_is_no_path_out_of_an_archive(name):
    arrays.save_arrays("out.npz", [name, "scope/kept"], [np.ones(1)] * 2)
    assert zipfile.ZipFile("out.npz").namelist() == ["arr_0.npy", "scope/kept.npy"]


def test_intermediates_are_stored_under_safe_names():
    assert run.main(["good.mlir", "--dump-intermediates", "all.npz"]) == 0
    assert zipfile.ZipFile("all.npz").namelist() == ["arr_0.npy"]


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("unpickled",)


@pytest.mark.parametrize(("name", "save"), [("in.npy", np.save), ("in.npz", np.savez)])
def test_inputs_are_never_unpickled(name, save, capfd):
    save(name, np.array([MakesAFolder()]))
    assert run.main(["good.mlir", "--inputs", name]) == 1
    assert capfd.readouterr().err.startswith(f"{name}: error: cannot read the arrays")
    assert not Path("unpickled").exists()


def damaged_archive(method):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        archive.writestr("x.npy", header((2,)) + bytes(8))
    return stream.getvalue()[:50] + b"\xff" * 10 + stream.getvalue()[60:]


def header(shape):
    stream = io.BytesIO()
    fields = {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, fields)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LFS_POINTER, "Git LFS pointer"),
        (b"", "empty"),
        (damaged_archive(zipfile.ZIP_LZMA), "cannot read the arrays"),
        (damaged_archive(zipfile.ZIP_DEFLATED), "cannot read the arrays"),
        (damaged_archive(zipfile.ZIP_BZIP2), "cannot read the"),
        (header((2**50,)), "cannot read the arrays"),
        (zipped({"x.npy": header((2**70,))}), "cannot read the arrays"),
        (zipped({"x.npy": header((500,)) + bytes(2000)}), "the limit is 1000"),
    ],
)
def test_inputs_that_are_no_arrays_or_too_large(content, cause, capfd, monkeypatch):
    monkeypatch.setattr(arrays, "MAX_UNZIPPED_BYTES", 1000)
    Path("in.npz").write_bytes(content)
    assert run.main(["good.mlir", "--inputs", "in.npz"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert cause in line
