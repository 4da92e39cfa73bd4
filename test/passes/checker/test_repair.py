from xdsl.irdl import irdl_op_definition, operand_def, result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TENSOR, TensorOp, shape_of
from edgeir.passes import check_patterns, pattern


@irdl_op_definition
class HugeOp(TensorOp):
    name = "repair.huge"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_shape(self):
        raise VerifyException(f"has the sizes {shape_of(self.input)}, and not {2**64}")


def test_a_refusal_may_name_a_number_that_no_size_can_be():
    @pattern
    def drop(op: HugeOp):
        return op.input

    (result,) = check_patterns(drop, effort=0.02)
    assert result.verdict == "never-fired"
    assert str(2**64) in result.obstacle
