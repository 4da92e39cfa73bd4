"""What the lowering says of all that it cannot lower."""

from collections.abc import Iterator, Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of, shape_of, static_shape
from edgeir.dialects.core.diagnostics import Diagnostic, op_error
from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.tfl import companions
from edgeir.dialects.tfl.ops.lstm import GatedOp
from edgeir.passes.rewrite.conversion import Refusals
from edgeir.passes.tfl.to_tosa.type_conversion import converted_type, objection_to
from edgeir.passes.tfl.to_tosa.wide_integers import too_wide

Reasons = dict[Operation, str]


def dynamic_inputs(module: ModuleOp) -> Reasons:
    """Nearly every op would be refused after such an input, so it is reported alone."""
    advice = (
        "TOSA has no dynamic sizes; use 'tosa{default-sizes}', or tfl-set-input-shape before it"
    )
    return {
        function: f"input #{value.index} is a {value.type}, and {advice}"
        for function in entry_points(module).values()
        for value in reversed(function.args)
        if static_shape(shape_of(value)) is None
    }


def unfit_values(module: ModuleOp) -> Reasons:
    """The faults that no single lowering can see: those of interfaces, and wide integers."""
    reasons: Reasons = {}
    for value in too_wide(module):
        is_result = isinstance(value, OpResult)
        what, op = ("result", value.owner) if is_result else ("input", value.owner.parent_op())
        assert isinstance(op, Operation)
        reason = f"{what} #{value.index} is an i64 that may not fit in TOSA's 32 bits"  # type: ignore[attr-defined]
        reasons.setdefault(op, reason)
    for function in (op for op in module.walk() if isinstance(op, FuncOp)):
        signature = function.function_type
        for side, types in (("input", signature.inputs), ("output", signature.outputs)):
            for index, type in enumerate(types):
                if objection := objection_to(converted_type(type)):
                    reasons.setdefault(function, f"{side} #{index} is a {type}, and {objection}")
    return reasons


def explained(unconverted: Mapping[Operation, Refusals]) -> Reasons:
    def is_only_an_operand(op: Operation) -> bool:
        users = [use.operation for result in op.results for use in result.uses]
        return is_source(op) and bool(users) and all(user in unconverted for user in users)

    return {
        op: "; ".join(dict.fromkeys(reason for _, reason in refusals)) or _why_no_lowering(op)
        for op, refusals in unconverted.items()
        if not is_only_an_operand(op)
    }


def _why_no_lowering(op: Operation) -> str:
    if isinstance(op, tfl.CustomOp):
        return f"'{op.option('custom_code')}' is a custom op"
    if isinstance(op, GatedOp):
        return "the pipeline 'tosa' unrolls it, if it has only floats, and a state of its own"
    if isinstance(op, companions.CompositeOp | companions.IfOp):
        return "the pipeline 'tosa' inlines it, if its functions take the types that it gives them"
    types = (converted_type(value.type) for value in (*op.operands[:1], *op.results))
    is_quantized = any(isinstance(element_of(value), QuantizedType) for value in op.operands)
    missing = "there is no lowering for it" + " on quantised tensors" * is_quantized
    return next(filter(None, map(objection_to, types)), missing)


def errors(reasons: Reasons) -> Iterator[Diagnostic]:
    for op, reason in reasons.items():
        yield from op_error(op, f"cannot be lowered to TOSA: {reason}").diagnostics
