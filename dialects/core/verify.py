"""The verifier: dominance, structure, and each op's own checks, as located errors.

xDSL's `Operation.verify` does not check dominance, and prints the whole module into an error.
"""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Block, ErasedSSAValue, Operation, Region, SSAValue
from xdsl.traits import IsolatedFromAbove, IsTerminator, NoTerminator
from xdsl.utils.exceptions import DiagnosticException, VerifyException

from edgeir.dialects.core.callees import is_plain_call
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, note, one_line, op_error
from edgeir.dialects.core.dominance import Dominance
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quick_check import surely_fits_definition
from edgeir.dialects.core.user_code import describe, is_plugin, traceback_note


def verify(op: Operation) -> None:
    """Raise `DiagnosticError` with the first fault of each function in the op."""
    verifier = _Verifier()
    verifier.verify_isolated(op)
    if verifier.faults:
        raise DiagnosticError(*verifier.faults)


def is_valid(op: Operation) -> bool:
    verifier = _Verifier()
    verifier.verify_isolated(op)
    return not verifier.faults


def verify_op(op: Operation) -> None:
    """Run one op's own checks."""
    try:
        try:
            if isinstance(op, TensorOp) and surely_fits_definition(op):
                op.verify_rules()
            elif not is_plain_call(op):
                op.verify_()
        except VerifyException:
            if isinstance(op, TensorOp):
                op.verify_inputs()  # names the property at fault, which xDSL does not
            raise
    except DiagnosticError:
        raise
    except DiagnosticException as fault:
        raise op_error(op, one_line(fault)) from None
    except Exception as crash:
        if not is_plugin(type(op)):
            raise
        message = f"has a rule that raised {describe(crash)}"
        raise op_error(op, message, traceback_note(crash)) from crash


def is_isolated(op: Operation) -> bool:
    return op.has_trait(IsolatedFromAbove, value_if_unregistered=False)


class _Verifier:
    def __init__(self) -> None:
        self.faults: list[Diagnostic] = []

    def verify_isolated(self, op: Operation) -> None:
        try:
            self._verify_with_regions(op, set())
        except DiagnosticError as error:
            self.faults += error.diagnostics

    def _verify_with_regions(self, op: Operation, visible: set[SSAValue]) -> None:
        for region in op.regions:
            self._verify_region(op, region, visible)
        verify_op(op)

    def _verify_region(self, parent: Operation, region: Region, visible: set[SSAValue]) -> None:
        has_branches = len(region.blocks) > 1
        for block in region.blocks:
            _verify_terminator(parent, block, has_branches)
        dominance = Dominance(region) if has_branches else None
        for block in region.blocks:
            defined: list[SSAValue] = list(block.args)
            if dominance is not None:
                defined += dominance.inherited_by(block)
            visible.update(defined)
            for op in block.ops:
                if not visible.issuperset(op.operands):
                    raise _dominance_error(op, visible)
                if not op.regions:
                    verify_op(op)
                elif is_isolated(op):
                    self.verify_isolated(op)
                else:
                    self._verify_with_regions(op, visible)
                visible.update(op.results)
                defined += op.results
            visible.difference_update(defined)


def _verify_terminator(parent: Operation, block: Block, has_branches: bool) -> None:
    last = block.last_op
    kinds = {type(op) for op in block.ops}
    terminators = {k for k in kinds if k.has_trait(IsTerminator, value_if_unregistered=False)}
    for op in block.ops:
        if (type(op) in terminators or op.successors) and op is not last:
            raise op_error(op, "must be the last operation in its block")
    if last is not None and any(target.parent is not block.parent for target in last.successors):
        raise op_error(last, "branches to a block of another region")
    if isinstance(parent, UnregisteredOp) or (parent.has_trait(NoTerminator) and not has_branches):
        return
    if last is None:
        raise op_error(parent, "has an empty block, which needs a terminator")
    if not last.has_trait(IsTerminator):
        raise op_error(last, "ends its block, but is not a terminator")


def _dominance_error(op: Operation, visible: set[SSAValue]) -> DiagnosticError:
    index, value = next(entry for entry in enumerate(op.operands) if entry[1] not in visible)
    if isinstance(value, ErasedSSAValue):
        return op_error(op, f"operand #{index} has been erased")
    definer = value.owner if isinstance(value.owner, Operation) else value.owner.parent_op()
    return op_error(
        op, f"operand #{index} does not dominate this use", note("operand defined here", definer)
    )
