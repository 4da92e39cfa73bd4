"""Activation functions."""

from abc import ABC

from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axis_in, require_floats
from edgeir.dialects.relax.properties import FLOAT, INT
from edgeir.dialects.relax.struct_info import TENSOR


class ActivationOp(Operator, ABC):
    data = operand_def(TENSOR)

    def infer(self, data: TensorInfo) -> TensorInfo:
        require_floats(data=data)
        return data


class AxisActivationOp(ActivationOp, ABC):
    axis = INT.default(-1)

    def infer(self, data: TensorInfo) -> TensorInfo:
        if data.rank is None:
            return data  # as in TVM, not even the dtype is checked
        axis_in(self.option("axis"), data.rank)
        return super().infer(data)


@irdl_op_definition
class ReluOp(ActivationOp):
    """max(data, 0), of any dtype."""

    name = "relax.nn.relu"

    def infer(self, data: TensorInfo) -> TensorInfo:
        return data


@irdl_op_definition
class LeakyreluOp(ActivationOp):
    """Scales negative elements by `alpha`."""

    name = "relax.nn.leakyrelu"

    alpha = FLOAT.default(0.01)


@irdl_op_definition
class GeluOp(ActivationOp):
    """data * (1 + erf(data / sqrt(2))) / 2"""

    name = "relax.nn.gelu"


@irdl_op_definition
class GeluTanhOp(ActivationOp):
    """GELU, approximated with tanh."""

    name = "relax.nn.gelu_tanh"


@irdl_op_definition
class SiluOp(ActivationOp):
    """data * sigmoid(data)"""

    name = "relax.nn.silu"


@irdl_op_definition
class SoftmaxOp(AxisActivationOp):
    """exp(data), scaled to sum to 1 along an axis."""

    name = "relax.nn.softmax"


@irdl_op_definition
class LogSoftmaxOp(AxisActivationOp):
    """The logarithm of the softmax."""

    name = "relax.nn.log_softmax"
