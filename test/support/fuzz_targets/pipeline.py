"""Pipeline text: what parses must print as text that parses to the same."""

import re

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes.manager.options import format_value, options_of
from edgeir.passes.manager.pipeline_parser import parse_pipeline
from edgeir.passes.manager.registry import BUILT_IN, find_pass
from support.mutation import Target

_SHAPES = (
    "builtin.module({})",
    "cse, func.func(canonicalize{{max-iterations=3}}, dce), {}",
    "fixpoint{{strategy=restart max-iterations=20}}({},any(cse))",
)
_WORDS = (
    *"(){},= \"'\\\n\0-:x?*é\udc80",
    *("fixpoint(", "func.func(", "any(", "builtin.module(", "tfl.add(", "arith.", "{}", '""'),
    *("nan", "inf", "-1", "0", "1e999", "9" * 30, "9" * 5000, "²", "true", "1x2x3", "[", "(?"),
)
_VALUES = ("1", "true", "a,b", '"a b"', "{1,2}", "x:1x2", "a:b", "0.5")


def _samples(name):
    yield name
    for key, option in options_of(find_pass(name)).items():
        for value in (format_value(option.default), *_VALUES):
            yield f"{name}{{{key}={value}}}"


def _parses(text):
    try:
        return bool(parse_pipeline(text))
    except DiagnosticError:
        return False


def change_value(rng, text, target):
    """Most other damage hits the name of a pass, and ends there."""
    values = [match.span() for match in re.finditer(r"(?<==)[^ }]*", text)]
    start, end = rng.choice(values or [(0, 0)])
    value = "".join(rng.choices((*_WORDS, *_VALUES * 4), k=rng.choice((1, 1, 2, 3))))
    return text[:start] + value + text[end:]


def run(text):
    printed = str(parse_pipeline(text))
    assert str(parse_pipeline(printed)) == printed


def target():
    steps = [step for name in BUILT_IN for step in _samples(name) if _parses(step)]
    return Target(
        [*steps, *(shape.format(s) for shape in _SHAPES for s in steps)],
        run,
        _WORDS,
        [change_value] * 12,
    )
