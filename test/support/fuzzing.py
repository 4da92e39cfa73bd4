"""What `tfl-optimize` promises, checked against LiteRT on one random graph."""

from collections import Counter

import numpy as np
from ai_edge_litert.schema_py_generated import Model

from edgeir.dialects.core.verify import verify
from edgeir.passes import Instrumentation, parse_pipeline, run_pipeline
from edgeir.passes.fuzzing import random_graph
from support import litert
from support.compare import random_array
from support.ir import from_tflite, to_text, to_tflite

OPTIMIZE = parse_pipeline("tfl-optimize")
SMALL_INTEGERS = (np.int8, np.uint8, np.int16)
SPARE_BYTES = 64
"""By so much a file may grow, as through alignment, or a small buffer that is no longer shared."""
OPERATOR_CODE_BYTES = 32


class Hits(Instrumentation):
    """Counts the rewrites of each pattern."""

    def __init__(self):
        self.patterns = Counter()

    def after_attempt(self, attempt):
        if attempt.applied:
            self.patterns[attempt.pattern] += 1


def operator_count(model):
    model = Model.GetRootAs(model)
    return sum(model.Subgraphs(i).OperatorsLength() for i in range(model.SubgraphsLength()))


def operator_kinds(model):
    return Model.GetRootAs(model).OperatorCodesLength()


def interface(model):
    interpreter = litert.load(model)
    return [
        [(d["name"], d["dtype"], list(d["shape_signature"]), d["quantization"]) for d in details]
        for details in (interpreter.get_input_details(), interpreter.get_output_details())
    ]


def draw_inputs(model, seed):
    rng = np.random.default_rng(seed)
    return [
        random_array(rng, [rng.integers(1, 6) if size < 0 else size for size in shape], dtype)
        for _, dtype, shape, _ in interface(model)[0]
    ]


def assert_close(got, expected):
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape), "an output changes its type"
    if expected.dtype.kind == "f":
        # At least 1, as a small result may be the difference of two large ones.
        magnitude = np.abs(expected[np.isfinite(expected)]).max(initial=1)
        np.testing.assert_allclose(got, expected, rtol=0, atol=1e-4 * magnitude)
    else:
        np.testing.assert_array_equal(got, expected)


def fault_on_default_kernels(model, inputs, expected):
    """They round quantised numbers in their own way, so there only shapes are compared."""
    try:
        interpreter = litert.with_default_kernels(model)
        outputs = litert.call(interpreter, *inputs)
        is_quantized = any(d["dtype"] in SMALL_INTEGERS for d in interpreter.get_tensor_details())
        for got, right in zip(outputs, expected, strict=True):
            assert got.shape == right.shape, "an output changes its shape"
            if not is_quantized:
                assert_close(got, right)
    except (RuntimeError, AssertionError) as fault:
        return fault
    return None


def optimized(module, instrumentations=()):
    # Verifying after each pass would take most of the time.
    run_pipeline(module, OPTIMIZE, instrumentations=instrumentations, verify_each=False)
    verify(module)
    return to_tflite(module)


def check(seed, instrumentations=()):
    module = random_graph(seed)
    before = to_tflite(module)
    inputs = draw_inputs(before, seed)
    expected = litert.run(before, *inputs)

    # A model from a file also has names, versions and default sizes, but is slower to make.
    reload = from_tflite if seed % 5 == 0 else lambda _: module
    after = optimized(reload(before), instrumentations)
    if after == before:
        return
    assert interface(after) == interface(before), "the interface changes"
    if operator_count(after) > operator_count(before) or len(after) > len(before) + SPARE_BYTES:
        # Only to mend what LiteRT or XNNPACK could get wrong in the original too.
        run_pipeline(guarded := from_tflite(before), "tfl-guard-ranks,tfl-avoid-hazards")
        mended = to_tflite(guarded)
        assert operator_count(after) <= operator_count(mended), "more operators"
        new_kinds = max(operator_kinds(after) - operator_kinds(mended), 0)
        assert len(after) <= len(mended) + SPARE_BYTES + OPERATOR_CODE_BYTES * new_kinds, (
            "the file grows"
        )
    for got, right in zip(litert.run(after, *inputs), expected, strict=True):
        assert_close(got, right)

    if fault := fault_on_default_kernels(after, inputs, expected):
        assert fault_on_default_kernels(before, inputs, expected), f"default kernels: {fault}"

    module = reload(after)
    once = to_text(module)
    run_pipeline(module, OPTIMIZE, verify_each=False)
    assert to_text(module) == once, "a second run changes more"
