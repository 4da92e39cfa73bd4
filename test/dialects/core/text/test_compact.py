"""The compact form loses nothing. compact.mlir shows what it looks like."""

import re
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest
from xdsl.dialects.builtin import f16, f32, f64

from edgeir.dialects import new_context
from edgeir.dialects.core import PrintOptions, Source, parse_source
from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.core.text.floats import format_shortest
from edgeir.tools.files import load, save
from support.ir import parse, to_text, to_tflite, verified

TESTS = Path(__file__).parents[3]
COMPACT = PrintOptions(compact=True)


def read(text):
    return verified(parse_source(new_context(allow_unregistered=True), Source("test.mlir", text)))


def valid_programs(folder):
    for path in sorted(folder.rglob("*.mlir")):
        for part in re.split(r"(?m)^// -----$", path.read_text("utf-8", "surrogateescape")):
            try:
                yield path, read(part)
            except DiagnosticError:
                continue


def exported(module):
    try:
        return to_tflite(module)
    except DiagnosticError as refusal:
        return refusal.diagnostics[0].message


@pytest.mark.parametrize("folder", ["dialects", "passes", "tools", "compatibility"])
def test_every_lit_input_comes_back_whole(folder):
    count = 0
    with collect_diagnostics():
        for path, module in valid_programs(TESTS / folder):
            default = to_text(module)
            again = read(to_text(module, COMPACT))
            assert to_text(again) == default, path
            assert exported(again) == exported(module), path
            count += 1
    assert count >= 5


@pytest.mark.parametrize(("type", "dtype"), [(f16, "f2"), (f32, "f4"), (f64, "f8")])
def test_floats_are_as_short_as_numpys_and_keep_their_bits(type, dtype):
    values = np.frombuffer(np.random.default_rng(0).bytes(2000), dtype)
    values = values[np.isfinite(values)]
    texts = format_shortest(values.tolist(), type)
    assert np.array(list(map(float, texts))).astype(dtype).tobytes() == values.tobytes()
    digits = [len(re.sub(r"e.*|\D", "", text).strip("0")) for text in texts]
    assert digits == [len(re.sub(r"e.*|\D", "", str(value)).strip("0")) for value in values]


@pytest.mark.parametrize(
    "options",
    [
        PrintOptions(compact=True, debuginfo=True),
        PrintOptions(compact=True, local_scope=True),
        PrintOptions(compact=True, generic=True),
    ],
)
def test_it_combines_with_other_options(options):
    module = load(TESTS / "compatibility/Inputs/0.1/tfl.mlir")
    text, shown = to_text(module, options), PrintOptions(debuginfo=options.debuginfo)
    assert to_text(parse(text), shown) == to_text(module, shown)
    assert ("\n!q0 = " in text) == options.debuginfo


def test_save_takes_compact(tmp_path):
    module = load(TESTS / "compatibility/Inputs/0.1/model.tflite")
    save(module, path := tmp_path / "model.mlir", compact=True)
    assert "= tfl.softmax %6" in path.read_text()
    assert to_tflite(load(path)) == to_tflite(module)


def test_a_plugins_op_has_the_form_too():
    context = new_context()
    context.load_dialect(
        run_path(str(TESTS.parent / "docs/examples/plugin/acme/dialect.py"))["Acme"]
    )
    text = """func.func @f(%x: tensor<3xf32>) {
      %a = acme.swish %x {beta = 1.7}
      %b = acme.swish %a {beta = 1}
      return
    }"""
    module = verified(parse_source(context, Source("test.mlir", text)))
    assert '"acme.swish"(%x) <{beta = 1.700000e+00 : f32}>' in to_text(module)
    assert "%a = acme.swish %x {beta = 1.7} -> tensor<3xf32>\n" in to_text(module, COMPACT)
    assert "%b = acme.swish %a -> tensor<3xf32>\n" in to_text(module, COMPACT)
