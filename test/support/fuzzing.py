"""What `tfl-optimize` promises of a model's form. runtime_fuzzing.py checks the numbers."""

from collections import Counter

from ai_edge_litert.schema_py_generated import Model

from edgeir.passes import Instrumentation, run_pipeline
from support import litert
from support.ir import from_tflite, to_text, to_tflite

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


def repaired(model):
    """Without what LiteRT or XNNPACK could get wrong. Only that may add operators or partitions."""
    run_pipeline(module := from_tflite(model), "tfl-guard-ranks,tfl-avoid-hazards")
    return to_tflite(module)


def broken_promise(before, after, may_grow=False):
    """What is wrong with the optimised file, or None. One that may grow gets operators and 5%."""
    if interface(after) != interface(before):
        return "the interface changes"
    if operator_count(after) > operator_count(before) or len(after) > len(before) + SPARE_BYTES:
        mended = repaired(before)
        if operator_count(after) > operator_count(mended) and not may_grow:
            return "more operators"
        new_kinds = max(operator_kinds(after) - operator_kinds(mended), 0)
        allowed = len(mended) * (1.05 if may_grow else 1)
        if len(after) > allowed + SPARE_BYTES + OPERATOR_CODE_BYTES * new_kinds:
            return "the file grows"
    return None


def changes_again(model, pipeline):
    once = to_text(module := from_tflite(model))
    run_pipeline(module, pipeline, verify_each=False)
    return to_text(module) != once
