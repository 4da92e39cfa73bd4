"""Looking ahead to what `fold-constants` will do."""

from xdsl.ir import OpResult, SSAValue

from edgeir.dialects.core.constants import is_constant


def is_foldable(value: SSAValue) -> bool:
    """Whether it is a constant, or is computed from constants alone."""
    pending, seen = [value], set[SSAValue]()
    while pending:
        if (value := pending.pop()) in seen or is_constant(value):
            continue
        if not isinstance(value, OpResult) or not value.op.operands:
            return False
        seen.add(value)
        pending.extend(value.op.operands)
    return True
