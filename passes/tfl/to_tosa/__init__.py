"""Lowering `tfl` to TOSA. See docs/guides/tosa.md, and `types.py` for what a pattern sees."""

from collections.abc import Iterator, Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, op_error
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.core.symbols import entry_points
from edgeir.passes import (
    ConversionTarget,
    Instrumentation,
    Pass,
    PassContext,
    apply_conversion,
    decline,
)
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.numerics.correspondence import SameIntegers
from edgeir.passes.rewrite.conversion import Refusals
from edgeir.passes.tfl.to_tosa import (
    constants,
)
from edgeir.passes.tfl.to_tosa.types import TYPES, converted_type, objection_to

_FAMILIES = (
    constants,
)


class TflToTosa(Pass):
    """Lowers every `tfl` op to TOSA 1.0. An op that cannot be lowered exactly is an error.

    Quantised tensors become their stored integers, and unsigned ones signless. The pipeline `tosa`
    prepares a model for it.
    """

    name = "tfl-to-tosa"
    anchor = ModuleOp.name
    patterns = tuple(each for family in _FAMILIES for each in family.PATTERNS)

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        for function in entry_points(op).values():
            shared.expect(function, SameIntegers())
        unconverted: dict[Operation, Refusals] = {}
        faults = list(_interface_faults(op))
        apply_conversion(
            op,
            ConversionTarget(legal=["tosa", "func", ModuleOp, tfl.YieldOp]),
            self.patterns,
            full=True,
            types=TYPES,
            bottom_up=True,
            unconverted=unconverted,
            instrumentations=[*shared.instrumentations, _WithinLevel()],
        )
        if faults := [*faults, *_op_faults(op, unconverted)]:
            raise DiagnosticError(*faults)


class _WithinLevel(Instrumentation):
    """Declines a lowering that builds a tensor which TOSA lacks."""

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        for op in rewrite.new_ops:
            if op.dialect_name() == "tosa":
                for type in filter(is_tensor, op.result_types):
                    if objection := objection_to(type):
                        decline(objection)


def _interface_faults(module: ModuleOp) -> Iterator[Diagnostic]:
    for function in (op for op in module.walk() if isinstance(op, FuncOp)):
        signature = function.function_type
        for side, types in (("input", signature.inputs), ("output", signature.outputs)):
            for index, type in enumerate(types):
                if objection := objection_to(converted_type(type)):
                    yield from _refusal(function, f"{side} #{index} is a {type}, and {objection}")


def _op_faults(module: ModuleOp, unconverted: Mapping[Operation, Refusals]) -> Iterator[Diagnostic]:
    for op in filter(unconverted.__contains__, module.walk()):
        reasons = dict.fromkeys(reason for _, reason in unconverted[op])
        yield from _refusal(op, "; ".join(reasons) or "there is no lowering for it")


def _refusal(op: Operation, reason: str) -> Iterator[Diagnostic]:
    yield from op_error(op, f"cannot be lowered to TOSA: {reason}").diagnostics
