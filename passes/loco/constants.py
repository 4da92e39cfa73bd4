"""Looking ahead to what `fold-constants` will do."""

from collections.abc import Sequence

from xdsl.ir import OpResult, SSAValue

from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.graph import reachable


def is_foldable(value: SSAValue) -> bool:
    """Whether it is a constant, or is computed from constants alone."""
    values = reachable([value], _operands_behind)
    return all(_operands_behind(each) or is_constant(each) for each in values)


def _operands_behind(value: SSAValue) -> Sequence[SSAValue]:
    return value.op.operands if isinstance(value, OpResult) else ()
