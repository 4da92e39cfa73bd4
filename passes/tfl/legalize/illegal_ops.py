"""The list of what could not be replaced."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import Diagnostic, note, op_position
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.tfl.targets import Target
from edgeir.dialects.tfl.targets.operators import describe, operator_of
from edgeir.passes.rewrite.conversion import Refusals


def unsupported(
    module: ModuleOp, target: Target, refusals: Mapping[Operation, Refusals]
) -> dict[Operation, Diagnostic]:
    """An error for each op that the target does not take."""
    errors = {}
    for op in module.walk():
        if objections := target.objections(op, to_rank=not _is_joint(op, target)):
            subject = f"cannot replace {describe(op)}, which {' and '.join(objections)}"
            errors[op] = _explained(subject, op, refusals.get(op, []))
    return errors


def fallbacks(illegal: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """One message for the ops that stay on the CPU for one reason, at the first of them."""
    alike = defaultdict[str, list[Diagnostic]](list)
    for each in illegal:
        alike[each.message].append(each)
    for first, *others in alike.values():
        subject = f"it and {len(others)} more like it fall" if others else "it falls"
        yield replace(first, message=f"{first.message}; {subject} back to the CPU")


def _is_joint(op: Operation, target: Target) -> bool:
    """Whether it is a reshape whose rank is that of the interface, or of an op that is listed."""
    if target.extends and not target.is_delegate and target.extends.exceeds_rank(op):
        return False  # The runtime cannot hold the tensor at all.
    return isinstance(op, tfl.ReshapeOp) and not (
        isinstance(op.input.owner, tfl.ReshapeOp) and target.is_too_high(op.input)
    )


def _explained(subject: str, op: Operation, refusals: Refusals) -> Diagnostic:
    reasons = list(dict.fromkeys(why for _, why in refusals)) or ["no replacement is known for it"]
    if len(reasons) == 1:
        return Diagnostic(f"{subject}: {reasons[0]}", op_position(op))
    notes = (note(f"pattern '{name}' declined: {why}") for name, why in refusals)
    return Diagnostic(subject, op_position(op), notes=tuple(notes))


def high_io_ranks(module: ModuleOp, target: Target) -> Iterator[Diagnostic]:
    for name, function in entry_points(module).items():
        signature = function.function_type
        for side, types in (("input", signature.inputs), ("result", signature.outputs)):
            for index, type in enumerate(types):
                if target.is_too_high(type):
                    message = f"{side} #{index} of @{name} keeps its rank, as callers rely on it"
                    yield Diagnostic(message, op_position(function), "warning")


def other_lstms(module: ModuleOp, target: Target) -> Iterator[Diagnostic]:
    """`lstm` is one operator of three, and not the one that converters make today."""
    if "lstm" not in target.avoid:
        return
    held = {name: op for op in module.walk() if (name := operator_of(op) or "").endswith("lstm")}
    for name, op in held.items():
        if "lstm" not in held and target.takes(name):
            message = f"the model has no operator 'lstm'; to unroll this op, avoid '{name}'"
            yield Diagnostic(message, op_position(op), "warning")
