"""MLIR text, from the lit tests of every dialect: what verifies must print as text that does."""

import re
from pathlib import Path

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.source import SEPARATOR, Source
from edgeir.dialects.core.text import PrintOptions, parse_source, to_text
from edgeir.dialects.core.verify import verify
from edgeir.dialects.registry import new_context
from support.mutation import Target

_TESTS = Path(__file__).parents[2]
_LONGEST_SAMPLE = 2500
_SLIPS = ArithmeticError, AssertionError, AttributeError, LookupError, TypeError
"""The parser gives these a place too, but their words mean nothing to a user."""
_NUMBERS = ("0", "1", "2", "3", "4", "-1", "-2", "-5", "64", "65", "100000", "2147483647")
_NUMBERS += ("-2147483648", "4294967296", "9223372036854775807", "9" * 30, "1.0", "1.0e999")
_WORDS = (
    *'(){}[]<>,=:"\\\n\r\t\0-?*%#!^@xé\ud800\udc80',
    *("->", "//", "loc(", "dense<", "sparse<", "array<", "tensor<", "none", "unit", "true", "()"),
    *("tensor<*xf32>", "tensor<?x?xi1>", "tensor<0xi32>", "tensor<f32>", "i0", "index", "[]"),
    *("dense_resource<__elided__>", "!tf_type.string", "complex<f32>", "({})", "^bb1:", "{-#"),
    *("0x", "?x", "1x" * 70, "100000x100000x", "0x7FC00001", "9" * 5000, *_NUMBERS),
)
_KINDS_OF_PIECE = {
    "number": r"(?<![%\w.])-?\d+(?:\.\d+)?|(?<=x)\d+",
    "type": r"tensor<[^<>]*(?:<[^<>]*>)?>|!\w+\.\w+<[^<>]*>",
    "element": r"(?:\b|(?<=x))(?:u?i|b?f)\d+\b",
    "value": r"%\w+",
    "op": r"\b(?:tfl|loco|relax|ethosu|circle|func)\.\w+",
    "attribute": r'(?<== )(?:"[^"\n]*"|\[[^][]*\]|dense<[^<>]*>|array<[^<>]*>|[-\w.]+(?: : \w+)?)',
    "line": r"(?m)^.+$",
}


def swap_pieces(rng, text, target):
    """One piece, or all that are spelled like it, become another of that kind. Most still parse."""
    kind, pattern = rng.choice(list(_KINDS_OF_PIECE.items()))
    pieces = list(re.finditer(pattern, text))
    others = re.findall(pattern, rng.choice((text, rng.choice(target.samples))))
    others = _NUMBERS if kind == "number" else others
    if not pieces or not others:
        return text
    old, new = rng.choice(pieces), rng.choice(others)
    if rng.random() < 0.3:
        return text[: old.start()] + new + text[old.end() :]
    return re.sub(pattern, lambda piece: new if piece[0] == old[0] else piece[0], text)


def _samples_in(path):
    """Valid parts count four times, since they reach the end of the verifier, and the printer."""
    for chunk in path.read_text("utf-8").split(f"\n{SEPARATOR}\n"):
        text = re.sub(r"(?m)^\s*//.*\n", "", chunk)
        aliases = "".join(re.findall(r"(?m)^[#!]\w+ = .*\n", text))
        functions = re.findall(r"(?ms)^func\.func .*?^}\n", text)
        parts = [text] if len(text) <= _LONGEST_SAMPLE else [aliases + each for each in functions]
        yield from parts * (1 if "expected-error" in chunk else 4)


def checked(text):
    context = new_context(allow_unregistered='"test.' in text or '"x.' in text)
    module = parse_source(context, Source("m.mlir", text))
    verify(module)
    return module


def run(text):
    try:
        module = checked(text)
    except DiagnosticError as error:
        assert str(error).startswith("m.mlir:"), error
        if isinstance(error.__cause__, _SLIPS):
            raise error.__cause__ from None
        raise
    generic = to_text(module, PrintOptions(generic=True))
    try:
        again = checked(to_text(module))
    except DiagnosticError as error:
        raise AssertionError(f"its own output is refused: {error}") from None
    assert generic.count("\n") == to_text(again, PrintOptions(generic=True)).count("\n")


def target():
    paths = sorted(_TESTS.rglob("*.mlir"))
    samples = [sample for path in paths for sample in _samples_in(path) if sample.strip()]
    return Target(samples, run, _WORDS, [swap_pieces] * 18)
