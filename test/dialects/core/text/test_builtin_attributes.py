"""Attributes of unknown dialects, and distinct ones, print as mlir-opt prints them."""

import pytest

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import parse_source, to_text
from edgeir.dialects.registry import new_context
from support.mlir_opt import mlir_opt, needs_mlir_opt

FORMS = [
    '#acme<"a > b">',
    "#acme<>",
    "#acme<1, [2, (3) -> 4]>",
    "#acme<%x @ `>",
    '#acme<"x"> : i32',
    "#acme.mode<1> : tensor<2xf32>",
    '!acme<"a type">',
    'tensor<2x!acme<"element">>',
    "[distinct[0]<1.500000e+00 : f32>, distinct[1]<distinct[2]<>>, distinct[2]<>]",
]


def parse(value, allow_unregistered=True):
    source = Source("m.mlir", f"module attributes {{x.v = {value}}} {{}}")
    return parse_source(new_context(allow_unregistered=allow_unregistered), source)


@pytest.mark.parametrize("form", FORMS)
def test_a_form_prints_as_it_was_written(form):
    assert f"{{x.v = {form}}}" in to_text(parse(form))


@needs_mlir_opt
def test_mlir_opt_prints_the_same():
    ours = to_text(parse(f"[{', '.join(FORMS)}]"))
    assert (
        mlir_opt(ours, "--mlir-print-local-scope").split() == ours.removeprefix("builtin.").split()
    )


def test_distinct_attributes_differ_by_number():
    first, other, again = parse("[distinct[4]<1>, distinct[5]<1>, distinct[4]<1>]").attributes[
        "x.v"
    ]
    assert first == again != other


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("[distinct[0]<1>, distinct[0]<2>]", r"1:55: error: distinct\[0\] already refers to"),
        ("distinct[0]<" * 2000, "nested too deeply"),
        ('#acme<"open', "1:\\d+: error: unterminated string"),
        ('#acme<"x">', "unknown attribute '#acme' .--allow-unregistered-dialect"),
    ],
    ids=["redefined", "deep", "open", "unregistered"],
)
def test_a_fault_is_located(value, message):
    with pytest.raises(DiagnosticError, match=message):
        parse(value, allow_unregistered="unknown" not in message)
