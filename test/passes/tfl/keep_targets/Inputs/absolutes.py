from xdsl.pattern_rewriter import RewritePattern, op_type_rewrite_pattern

from edgeir.dialects import tfl
from edgeir.passes import pattern, pattern_pass


@pattern
def abs_as_root(op: tfl.AbsOp):
    return tfl.sqrt(tfl.mul(op.input, op.input))


@pattern
def root_of_square(op: tfl.SqrtOp):
    square = op.input.owner
    return tfl.maximum(square.lhs, tfl.neg(square.lhs))


class PlainAbsAsFloor(RewritePattern):
    @op_type_rewrite_pattern
    def match_and_rewrite(self, op: tfl.AbsOp, rewriter):
        rewriter.replace(op, tfl.FloorOp.create(operands=op.operands, result_types=op.result_types))


pattern_pass("as-root", abs_as_root)
pattern_pass("there-and-back", abs_as_root, root_of_square)
pattern_pass("plain", PlainAbsAsFloor())
