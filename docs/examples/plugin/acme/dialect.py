"""The `acme` dialect."""

from xdsl.ir import Dialect
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def

from edgeir.dialects.core import F32, TENSOR, Builder, PureUnlessVariable, Shape, TensorOp, shape_of


@irdl_op_definition
class SwishOp(TensorOp):
    """x * sigmoid(beta * x), for each element."""

    name = "acme.swish"

    input = operand_def(TENSOR)
    beta = F32.default(1.0)
    output = result_def(TENSOR)
    traits = traits_def(PureUnlessVariable())

    def infer_shape(self) -> Shape:
        """This one rule serves the verifier and the builder."""
        return shape_of(self.input)


swish = Builder(SwishOp)
"""`swish(x, beta=2.0)` builds the op inside a pattern."""

Acme = Dialect("acme", [SwishOp])
