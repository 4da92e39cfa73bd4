"""Every built-in pattern, in a pass with the options that let it fire."""

from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.tfl.targets import LITERT, hazards
from edgeir.dialects.tfl.targets.subgraphs import Survey
from edgeir.passes import producer, require
from edgeir.passes.checker.definitions import concrete_kinds
from edgeir.passes.checker.subjects import Subject, subjects_in
from edgeir.passes.manager.registry import BUILT_IN
from edgeir.passes.tfl import avoid_hazards
from edgeir.passes.tfl.legalize import ranks
from edgeir.passes.tfl.shapes import normalize
from edgeir.passes.tosa import canonical

LEGALIZE_TESTS = Path(__file__).parents[1] / "passes/tfl/legalize"

# These take their patterns from other passes, whose lit tests are the better examples.
BORROWERS = "canonicalize", "exo", "tfl-optimize", "tfl-prepare-for-tosa"
OPTIONS = {
    "loco-set-layout": ["{feature=NCHW filter=OIHW}"],
    "loco-to-tfl": ["", "{all-reductions}"],
    "tfl-pack-float16": ["{min-elements=2}"],
}

# tfl-legalize is told to avoid a pattern's root. These are tried only if more is ruled out.
ALSO_AVOIDED = {
    "fully_connected_to_conv": ("batch_matmul",),
    "prelu_to_relus": ("maximum",),
    "broadcast_to_mul": ("tile",),
    "padv2_to_concatenation": ("pad",),
    "select_v2_to_arithmetic": ("select",),
    "quantized_clamp_to_extrema": ("mul",),
    "quantized_hard_swish_to_mul": ("gather",),
    "quantized_gelu_to_logistic": ("gather",),
    "through_floats": ("gather",),
}
# These mend another objection than that to the operator itself.
NARROW = {"target": str(LEGALIZE_TESTS / "Inputs/narrow.toml")}
OTHER_OPTIONS = {
    **{rewrite.__name__: {"max_rank": 3} for rewrite in ranks._REWRITES},
    "flatten_fully_connected": {"max_rank": 2},
    "unfuse_activation": NARROW,
    "split_concatenation": NARROW,
    "split_add_n": NARROW,
    "gather_by_bytes": {"target": "micro"},
    "inline_composite": {"avoid": ("composite",)},
}


def in_passes():
    names = sorted(BUILT_IN, key=lambda name: name in BORROWERS)
    for text in (name + options for name in names for options in OPTIONS.get(name, [""])):
        try:
            with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                yield from subjects_in(text)
        except DiagnosticError:
            continue  # It needs options. If it has patterns, `test_none_is_left_out` says so.


def in_legalize():
    for subject in subjects_in("tfl-legalize{max-rank=1 partial}"):
        options = OTHER_OPTIONS.get(subject.name)
        if options is None:
            roots = [kind.name for kind in concrete_kinds(subject.roots)]
            options = {"avoid": (*roots, *ALSO_AVOIDED.get(subject.name, ()))}
        yield replace(subject, step=replace(subject.step, **{"max_rank": None} | options))


def in_avoid_hazards():
    """The pass offers its patterns only the ops at which it has found a hazard."""

    def at_hazard(each, find):
        def rewrite(op):
            require(any(hazard.op is op for hazard in find(LITERT, Survey(op))), "it is no hazard")
            return each.rewrite(op)

        return replace(each, rewrite=rewrite)

    def with_view(op):
        view = producer(op.input, tfl.ReshapeOp | tfl.SqueezeOp | tfl.ExpandDimsOp | tfl.BitcastOp)
        return avoid_hazards.reshape_earlier_tensor.rewrite(op, view.operands[0])

    patterns = (
        replace(avoid_hazards.reshape_earlier_tensor, rewrite=with_view),
        avoid_hazards.reshape_to_transpose,
        at_hazard(avoid_hazards.give_weights_a_batch, hazards.hybrid_batch_matmuls),
        at_hazard(avoid_hazards.merge_batch_axes, hazards.hybrid_batch_matmuls),
        at_hazard(avoid_hazards.add_at_any_scale, hazards.broadcasting_shifts),
        at_hazard(avoid_hazards.broadcast_addends, hazards.broadcasting_shifts),
    )
    return map(Subject, patterns)


def all_subjects():
    """The patterns by `pass/pattern`. One that several passes have is checked in the first."""
    first = {}
    for subject in in_passes():
        # The lowering cleans up with these, which are checked as those of `canonicalize`.
        if subject.step.name != "tfl-to-tosa" or subject.pattern not in canonical.PATTERNS:
            first.setdefault((subject.name, tuple(subject.roots)), subject)
    legalizing = list(in_legalize())
    for subject in (*legalizing, *map(Subject, normalize.PATTERNS)):
        key = subject.name, tuple(subject.roots)
        if key in first and first[key].step.name in BORROWERS:
            del first[key]
    subjects = {f"{s.step.name}/{s.name}": s for s in (*first.values(), *legalizing)}
    subjects |= {f"tfl-avoid-hazards/{each.name}": each for each in in_avoid_hazards()}
    # These prepare a model for a change of its sizes, and no instrumentation sees them.
    for each in (*normalize.PATTERNS, normalize.global_pool_is_mean):
        subjects[f"tfl-set-input-shape/{each.name}"] = Subject(each)
    return subjects
