"""Our own patterns move no work into a loop or a branch. A user's may mean to."""

from xdsl.traits import IsolatedFromAbove

from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.graph import block_of, ops_behind
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.matching import require


def require_no_sinking(rewrite: ProposedRewrite) -> None:
    """An op that is rebuilt inside a loop would run in every turn, and no longer once."""
    root = rewrite.old_ops[0]
    parent = root.parent_op()
    if parent is None or parent.has_trait(IsolatedFromAbove):
        return
    operands = {value for op in rewrite.new_ops for value in op.operands if not is_constant(value)}
    captured = {value for value in operands if block_of(value) not in (None, root.parent)}
    roots = [op for op in rewrite.old_ops if op.parent is root.parent]
    if captured.difference(*(op.operands for op in roots)):
        behind = ops_behind(roots, lambda op: op.parent is root.parent)
        is_read = captured <= {value for op in behind for value in op.operands}
        require(is_read, "it would move work into a loop or a branch")
