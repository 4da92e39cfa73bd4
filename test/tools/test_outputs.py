"""No command destroys a file that the user did not mean to replace."""

import mmap
import os
import shlex
import sys
import weakref
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes import (
    NumericCheck,
    NumericDifference,
    PatternPass,
    Pipeline,
    pattern,
    run_pipeline,
)
from edgeir.passes.manager.instrumentations.ir_printing import IRPrinter
from edgeir.tools import files
from edgeir.tools.files import load, save

PROGRAM = """// RUN: edgeir-opt %s | filecheck %s
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = tfl.add %x, %c {fused_activation_function = "NONE"} : tensor<2xf32> loc("added")
  return %0 : tensor<2xf32>
}
"""
RENAME = "tfl-rename{outputs=added,sum}"
CRASH = "--mlir-pass-pipeline-crash-reproducer"
DUMP = "dumps/builtin_module_no-symbol-name/0_symbol-dce.mlir"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    for name in ("m.mlir", "saved/reproducer.mlir", DUMP):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(PROGRAM)
    save(load("m.mlir"), "m.tflite")
    Path("m.net").write_bytes(Path("m.tflite").read_bytes())
    for name in ("x.npz", "saved/inputs.npz"):
        np.savez(name, np.ones(2, np.float32))
    Path("spared_plugin.py").write_text("# Weeks of work.\n")
    Path("npu.toml").write_text("max-rank = 4\n")
    Path("test.sh").write_text("#!/bin/sh\n")
    Path("test.sh").chmod(0o755)
    yield
    sys.modules.pop("spared_plugin", None)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def status(line):
    command, *arguments = shlex.split(line)
    return import_module(f"edgeir.tools.{command}").main(arguments)


def refusal(line, capfd):
    """The one line that a command prints, which must leave all files as they were."""
    before = contents()
    assert status(line) != 0
    out, err = capfd.readouterr()
    assert (out, err.count("\n"), contents()) == ("", 1, before)
    return err


def symbolic_link(path):
    Path("link").symlink_to(path)
    return "link"


def hard_link(path):
    Path("link").hardlink_to(path)
    return "link"


def detour(path):
    return f"{Path.cwd()}/saved/../{path}"


@pytest.mark.parametrize("spell", [str, symbolic_link, hard_link, detour])
@pytest.mark.parametrize(
    ("line", "victim", "role"),
    [
        ("run m.tflite -o {}", "m.tflite", "the model itself"),
        ("run m.mlir --dump-intermediates {}", "m.mlir", "the model itself"),
        ("run m.mlir --inputs x.npz -o {}", "x.npz", "the input arrays"),
        ("run m.mlir --load spared_plugin.py -o {}", "spared_plugin.py", "the plugin"),
        ("info m.mlir -o {}", "m.mlir", "the model itself"),
        ("info m.mlir --load spared_plugin -o {}", "spared_plugin.py", "the plugin"),
        ("opt m.net -o {}", "m.net", "the input"),
        ("opt ./m.mlir --emit tflite -o {}", "m.mlir", "the input"),
        ("opt m.mlir --mlir-elide-elementsattrs-if-larger 1 -o {}", "m.mlir", "the input"),
        ("opt m.mlir --verify-diagnostics -o {}", "m.mlir", "the input"),
        ("opt m.mlir --load spared_plugin.py -o {}", "spared_plugin.py", "the plugin"),
        ("opt m.mlir --verify-numerics --inputs x.npz -o {}", "x.npz", "the input arrays"),
        ("opt m.mlir -p fixpoint(tfl-legalize{target=npu.toml}) -o {}", "npu.toml", "the target"),
        (f"opt m.mlir {CRASH} {{}}", "m.mlir", "the input"),
        (f"opt m.mlir -o m.mlir {CRASH} {{}}", "m.mlir", "the input"),
        ("opt m.mlir --mlir-generate-reproducer {}", "m.mlir", "the input"),
        ("reduce m.net --test true -o {}", "m.net", "the input"),
        ("reduce m.mlir --test ./test.sh -o {}", "test.sh", "a file of --test"),
        ("reduce m.mlir --test 'true --with=npu.toml' -o {}", "npu.toml", "a file of --test"),
        ("reduce m.mlir -p tfl-legalize{target=npu.toml} -o {}", "npu.toml", "the target"),
    ],
)
def test_an_output_that_is_an_input(line, victim, role, spell, capfd):
    assert f" over {role}" in refusal(line.replace("{}", shlex.quote(spell(victim))), capfd)


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("opt saved/reproducer.mlir --verify-numerics --numerics-reproducer saved", "the input"),
        (
            "opt m.mlir --verify-numerics --inputs saved/inputs.npz --numerics-reproducer saved",
            "the input arrays",
        ),
        (
            f"opt {DUMP} -p symbol-dce --mlir-print-ir-after-all --mlir-print-ir-tree-dir dumps",
            "the input",
        ),
        ("reduce m.mlir -p cse --verify-numerics --inputs x.npz -o x", "the input arrays"),
    ],
)
def test_an_output_whose_name_follows_from_a_flag(line, role, capfd):
    assert f" over {role};" in refusal(line, capfd)


def test_a_target_that_a_reproducer_names(capfd):
    assert status("opt m.mlir -p tfl-legalize{target=npu.toml} --mlir-generate-reproducer r") == 0
    capfd.readouterr()
    assert " over the target" in refusal("opt r --run-reproducer -o npu.toml", capfd)


def test_an_input_that_comes_through_stdin(capfd, monkeypatch):
    with Path("m.mlir").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert " over the model itself" in refusal("run - -o m.mlir", capfd)


@pytest.mark.parametrize(
    "line",
    [
        "run m.mlir -o new.npz --dump-intermediates saved/../new.npz",
        "run m.mlir -o x.npz --dump-intermediates x.npz",
        "run m.mlir -o - --dump-intermediates -",
        f"opt m.mlir -o new.mlir {CRASH} ./new.mlir",
        f"opt m.mlir --mlir-generate-reproducer new.mlir {CRASH} new.mlir",
    ],
)
def test_two_outputs_on_one_path(line, capfd):
    assert "will not write" in refusal(line, capfd)


@pytest.mark.parametrize("line", ["run m.mlir -o", "info m.mlir -o", f"opt m.mlir {CRASH}"])
def test_only_a_program_replaces_a_model(line, capfd):
    assert " over a model" in refusal(f"{line} m.tflite", capfd)


def test_a_dump_from_python_spares_the_input():
    before, printer = contents(), IRPrinter(after={"symbol-dce"}, tree_dir=Path("dumps"))
    with pytest.raises(DiagnosticError, match="will not write a dump of the IR over the input"):
        run_pipeline(load(DUMP), "symbol-dce", instrumentations=[printer])
    assert contents() == before


@pattern
def drop_addend(op: tfl.AddOp):
    return op.operands[0]


class DropAddend(PatternPass):
    name = "drop-addend"
    patterns = (drop_addend,)


def difference_in(path):
    pipeline = Pipeline(steps=[DropAddend()])
    with pytest.raises(NumericDifference) as caught:
        run_pipeline(load(path), pipeline, instrumentations=[NumericCheck()])
    return caught.value


def test_a_reproducer_from_python_spares_the_input_and_read_only_files():
    before = contents()
    with pytest.raises(DiagnosticError, match="will not write the reproducer over the input"):
        difference_in("saved/reproducer.mlir").save_reproducer(Path("saved"))
    Path("saved/inputs.npz").chmod(0o444)
    with pytest.raises(PermissionError):
        difference_in("m.mlir").save_reproducer(Path("saved"))
    assert contents() == before


def test_save_puts_no_text_over_a_model():
    before = contents()
    with pytest.raises(DiagnosticError, match="will not write MLIR text over a model"):
        save(load("m.net"), "m.net")
    assert contents() == before


WRITERS = ["opt {} -o", f"opt {{}} {CRASH}", "run {} -o", "info {} -o", "reduce {} --test true -o"]


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("npu.toml", "Permission denied"),
        ("link", "Permission denied"),
        ("loop", "symbolic links"),
        ("results/", "No such file or directory"),
        ("gone/../x.npz", "No such file or directory"),
        ("x.npz/", "Not a directory"),
        ("saved", "Is a directory"),
    ],
)
def test_an_output_that_cannot_be_written_is_refused_before_parsing(line, path, cause, capfd):
    Path("npu.toml").chmod(0o444)
    symbolic_link("npu.toml")
    Path("loop").symlink_to("loop")
    Path("faulty.mlir").write_text("no program")
    message = refusal(f"{line.format('faulty.mlir')} {path}", capfd)
    assert message.startswith(f"{path}: error: cannot write the file: ")
    assert cause in message


def test_a_read_only_file_is_not_edited_in_place(capfd):
    Path("m.mlir").chmod(0o444)
    assert "read-only" in refusal("update_checks m.mlir", capfd)
    assert "read-only" in refusal("opt m.mlir -o m.mlir", capfd)
    with pytest.raises(DiagnosticError, match="read-only"):
        save(load("m.mlir"), "m.mlir")
    assert Path("m.mlir").read_text() == PROGRAM


@pytest.mark.parametrize(
    "line",
    [
        "opt m.mlir -o m.mlir",
        "opt m.net --emit tflite -o m.net",
        "opt m.net --emit mlir -o m.net",
        "reduce m.mlir --test true -o m.mlir",
        "run m.mlir -o x.npz",
        f"run m.mlir -o {os.devnull} --dump-intermediates {os.devnull}",
        "opt m.mlir --verify-numerics --numerics-reproducer not/there/yet",
        f"opt {DUMP} -p cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir dumps",
    ],
)
def test_what_is_meant_is_not_refused(line):
    assert status(line) == 0


@pytest.fixture
def mapped_files_are_locked(monkeypatch):
    """As on Windows, a file cannot be replaced while a map of it is alive."""
    maps, real_replace = weakref.WeakValueDictionary(), Path.replace

    def tracked_map(descriptor, *arguments, **options):
        maps[os.fstat(descriptor).st_ino] = map = mmap.mmap(descriptor, *arguments, **options)
        return map

    def replace(draft, target):
        if target.exists() and target.stat().st_ino in maps:
            raise PermissionError(13, "Access is denied")
        return real_replace(draft, target)

    module = SimpleNamespace(mmap=tracked_map, ACCESS_READ=mmap.ACCESS_READ)
    monkeypatch.setattr(files, "mmap", module)
    monkeypatch.setattr(Path, "replace", replace)


def edit_by_command():
    assert status(f"opt m.tflite -p {RENAME} -o m.tflite") == 0


def edit_from_python():
    model = load("m.tflite")
    run_pipeline(model, RENAME)
    save(model, "m.tflite")


@pytest.mark.parametrize("edit", [edit_by_command, edit_from_python])
@pytest.mark.parametrize("as_on_windows", [False, True])
def test_a_model_is_edited_in_place(edit, as_on_windows, request, monkeypatch):
    if as_on_windows:
        request.getfixturevalue("mapped_files_are_locked")
        monkeypatch.setattr(files, "_MAPPING_LOCKS_FILES", True)
    edit()
    interpreter = Interpreter("m.tflite")
    interpreter.allocate_tensors()
    interpreter.set_tensor(interpreter.get_input_details()[0]["index"], np.ones(2, np.float32))
    interpreter.invoke()
    (output,) = interpreter.get_output_details()
    assert (output["name"], interpreter.get_tensor(output["index"]).tolist()) == ("sum", [4, 5])


@pytest.mark.usefixtures("mapped_files_are_locked")
def test_the_simulated_lock_stops_a_mapped_model(monkeypatch):
    monkeypatch.setattr(files, "_MAPPING_LOCKS_FILES", False)
    with pytest.raises(DiagnosticError, match="Access is denied"):
        edit_from_python()
