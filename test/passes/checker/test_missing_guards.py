"""A sample of the guards of guarded.py. Each is dropped, and the numeric check is the judge."""

from pathlib import Path

import pytest

from edgeir import DiagnosticError, run_pipeline
from edgeir.passes import NumericCheck, check_patterns, pattern_pass
from edgeir.tools.cli.plugins import load_plugin
from support.ir import parse

GUARDED = Path(__file__).with_name("guarded.py")


def apply_checked(pattern, counterexample):
    pattern_pass("test-guarded", pattern)
    check = NumericCheck(inputs=lambda function: counterexample.inputs)
    run_pipeline(parse(counterexample.program), "test-guarded", instrumentations=[check])


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("drop_quantized_relu", "x may be negative"),
        ("pad_into_convolution", "it is dilated"),
        ("select_is_maximum", "it is compared with another"),
        ("relax_softmax_of_one", "a symbolic size"),
        ("relax_drop_reshape", "the symbols differ"),
        ("loco_merge_pads", "two fillers"),
        ("clipped_relu_is_relu6", "another limit"),
    ],
)
def test_a_missing_guard_is_found(name, reason, tmp_path):
    lines = GUARDED.read_text().splitlines(keepends=True)
    (faulty := tmp_path / "faulty.py").write_text("".join(x for x in lines if reason not in x))
    pattern = getattr(load_plugin(str(faulty)), name)
    (result,) = check_patterns(pattern)
    with pytest.raises(DiagnosticError, match=name):
        apply_checked(pattern, result.counterexample)
    apply_checked(getattr(load_plugin(str(GUARDED)), name), result.counterexample)
