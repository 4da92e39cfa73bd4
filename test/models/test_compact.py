"""Real models through compact text. With `-s`, it prints the lengths of their op lines."""

import re
from statistics import median

import pytest

from edgeir.dialects.core import PrintOptions
from edgeir.tools.files import load
from support.ir import parse, to_text, to_tflite

SHORT_LINES = ("bert", "vit_static_int8", "mobilenet_v2_from_pytorch_int8")
OP = re.compile(r'\s*%[^=]*= "?+(?!tfl\.(pseudo_|no_value))')


def op_lines(text):
    """The lines of ops that compute, whole: indentation, location and comment count."""
    return [line for line in text.splitlines() if OP.match(line)]


@pytest.mark.models
def test_model_comes_back_whole(path):
    module = load(path)
    default, compact = to_text(module), to_text(module, PrintOptions(compact=True))
    again = parse(compact)
    assert to_text(again) == default
    assert to_tflite(again) == to_tflite(parse(default))

    before, after = (list(map(len, op_lines(text))) for text in (default, compact))
    assert len(after) == len(before)
    if path.stem in SHORT_LINES:
        print(f"{path.stem}: median {median(before)} -> {median(after)}, longest {max(after)}")
        assert median(after) <= 110
