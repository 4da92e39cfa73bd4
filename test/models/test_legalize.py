"""`tfl-legalize` on real models.

Each model is brought to rank 4, and then rid of the replaceable operators that it holds. LiteRT's
reference kernels compare the results. No operator may stay, but for those in `MAY_STAY`.
"""

import numpy as np
import pytest
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.tfl.targets.operators import operator_of
from support import litert
from support.ir import from_tflite, to_tflite
from support.legalizing import assert_close, legalized, ops_above_rank

EXACT = "broadcast_to gather gather_nd leaky_relu mirror_pad pack prelu split_v unpack"
ROUNDED = (
    "gelu hard_swish log_softmax softmax squared_difference lstm unidirectional_sequence_lstm "
    "bidirectional_sequence_lstm"
)
GROUPS = (f"{EXACT} stablehlo_composite", ROUNDED, "batch_matmul", "fully_connected")
"""Operators that are avoided together. The first group keeps every bit."""
MAY_STAY = (
    # The limits that docs/guides/legalize.md states.
    "its indices are not constant",
    "both sides have a batch, and it is dynamic",
    "it is quantised and has",
    "conv_2d computes otherwise",
    "LiteRT's batch_matmul takes no weights with scales by axis",
)
FLOAT_SHARE = 1e-4
QUANTIZED_SHARE = 0.02
"""Of an output's range, where steps that were rounded otherwise pass through further layers."""


def operators(module):
    return {operator_of(op) for op in module.walk()}


def is_quantized(module):
    results = (result for op in module.walk() for result in op.results)
    return any(isinstance(element_of(result), AffineQuantizedType) for result in results)


def outputs(model, inputs):
    """Of two calls of the first subgraph, so that state shows, and one of each other signature."""
    interpreter, (first, others) = litert.load(model), inputs
    arrays = [array for _ in range(2) for array in litert.call(interpreter, *first)]
    for key, named in others.items():
        arrays += interpreter.get_signature_runner(key)(**named).values()
    return arrays


def inputs_for(module):
    main, *functions = (op for op in module.ops if isinstance(op, FuncOp))
    others = {}
    for function in functions:
        for key in function.attributes.get("tf_saved_model.exported_names", ()):
            paths = (each.data["tf_saved_model.index_path"] for each in function.arg_attrs or ())
            arrays = random_inputs(function, 0, default_sizes=True)
            others[key.data] = {p.data[0].data: x for p, x in zip(paths, arrays, strict=True)}
    return random_inputs(main, 0, default_sizes=True), others


def check(module, options, inputs, expected, *, is_exact):
    result, warnings = legalized(module, f"{options} partial")
    rounds = not is_exact and is_quantized(module)
    for got, right in zip(outputs(to_tflite(result), inputs), expected, strict=True):
        if is_exact:
            assert_close(got, right)
        else:
            span = np.ptp(right.astype(float)) if rounds and right.size else 0
            relative = QUANTIZED_SHARE if rounds else FLOAT_SHARE
            assert_close(got, right, relative=relative, steps=rounds + QUANTIZED_SHARE * span)
    return result, warnings


@pytest.mark.models
def test_legalizing(path, subtests):
    model = path.read_bytes()
    module = from_tflite(model)
    held = operators(module)
    runs = [("max-rank=4", set(), True)] if ops_above_rank(module, 4) else []
    for group in GROUPS:
        if names := held & set(group.split()):
            runs.append((f"avoid={','.join(sorted(names))}", names, group is GROUPS[0]))
    if not runs:
        pytest.skip("it has nothing to replace")
    inputs = inputs_for(module)
    try:
        expected = outputs(model, inputs)
    except (RuntimeError, ValueError):
        pytest.skip("LiteRT does not run it")
    for options, names, is_exact in runs:
        with subtests.test(options):
            result, warnings = check(module, options, inputs, expected, is_exact=is_exact)
            assert [text for text in warnings if not any(why in text for why in MAY_STAY)] == []
            left = names & operators(result) if names else ops_above_rank(result, 4)
            assert warnings or not left, f"{left} stay without a word"
