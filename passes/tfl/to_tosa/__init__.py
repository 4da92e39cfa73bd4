"""Lowering `tfl` to TOSA. See docs/guides/tosa.md.

`type_conversion.py` says what a pattern sees.
"""

from dataclasses import replace
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError
from edgeir.dialects.core.interfaces import why_not_conforming
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.core.symbols import entry_points
from edgeir.passes import (
    ConversionTarget,
    Instrumentation,
    Pass,
    PassContext,
    apply_conversion,
    apply_patterns,
    decline,
)
from edgeir.passes.common.cse import CSE
from edgeir.passes.common.dce import DCE
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.numerics.correspondence import SameIntegers
from edgeir.passes.rewrite.conversion import Refusals
from edgeir.passes.rewrite.matching import Irrelevant
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.tfl.to_tosa import (
    casts,
    comparisons,
    constants,
    control_flow,
    convolutions,
    elementwise,
    functions,
    indexing,
    matmuls,
    movement,
    pools,
    quantization,
    quantized_arithmetic,
    quantized_normalizations,
    quantized_recurrent,
    recurrent,
    reductions,
    refusals,
    resizes,
    steps,
    tables,
    variables,
)
from edgeir.passes.tfl.to_tosa.portability import make_portable
from edgeir.passes.tfl.to_tosa.type_conversion import TYPES, converted_type, objection_to
from edgeir.passes.tosa import canonical

_FAMILIES = (
    convolutions,
    matmuls,
    pools,
    resizes,
    quantization,
    quantized_arithmetic,
    quantized_recurrent,
    quantized_normalizations,
    tables,
    elementwise,
    casts,
    functions,
    comparisons,
    reductions,
    movement,
    indexing,
    control_flow,
    recurrent,
    variables,
    constants,
)


class TflToTosa(Pass):
    """Lowers every `tfl` op to TOSA 1.0. An op that cannot be lowered exactly is an error.

    Quantised tensors become their stored integers, and unsigned ones signless. The pipeline `tosa`
    prepares a model for it.
    """

    name = "tfl-to-tosa"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        if reasons := refusals.dynamic_inputs(op):
            raise DiagnosticError(*refusals.errors(reasons))
        for function in entry_points(op).values():
            shared.expect(function, SameIntegers())
        DCE().run(op, shared)
        state = variables.Variables(op)
        reasons = refusals.unfit_values(op) | state.refusals
        unconverted: dict[Operation, Refusals] = {}
        patterns = (each.bind(state) for family in _FAMILIES for each in family.PATTERNS)
        apply_conversion(
            op,
            ConversionTarget(legal=["tosa", "func", ModuleOp, tfl.YieldOp]),
            map(_for_fit_results, patterns),
            full=True,
            types=TYPES,
            bottom_up=True,
            unconverted=unconverted,
            instrumentations=[*shared.instrumentations, _OnlyValidTosa()],
        )
        # What is refused in a region is tried again in the region's copy.
        unconverted = {each: why for each, why in unconverted.items() if op.is_ancestor(each)}
        if reasons or unconverted:
            left = refusals.explained(unconverted)
            in_order = {each: left[each] for each in op.walk() if each in left}
            # The faults of whole values come first, and replace what a lowering says of that op.
            raise DiagnosticError(*refusals.errors(reasons | in_order | reasons))
        cleanups = steps.cancel_sign_flips, *canonical.PATTERNS
        apply_patterns(op, cleanups, instrumentations=shared.instrumentations)
        CSE().run(op, shared)
        make_portable(op)
        DCE().run(op, shared)


def _for_fit_results(lowering: Pattern) -> Pattern:
    """The pattern, made to decline an op with a result in use that TOSA has no type for."""

    def rewrite(op: Operation) -> Any:
        for result in op.results:
            if result.uses and (objection := objection_to(converted_type(result.type))):
                raise Irrelevant(objection)
        return lowering.rewrite(op)

    return replace(lowering, rewrite=rewrite)


class _OnlyValidTosa(Instrumentation):
    """Declines a lowering that builds an op or a tensor which TOSA lacks."""

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        for op in rewrite.new_ops:
            if op.dialect_name() == "tosa":
                for type in filter(is_tensor, op.result_types):
                    if objection := objection_to(type):
                        decline(objection)
                if reason := why_not_conforming(op):
                    decline(f"it needs a '{op.name}' that {reason}")
