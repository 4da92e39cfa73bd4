"""Activation functions and normalisations."""

from abc import ABC

from xdsl.irdl import operand_def, traits_def

from edgeir.dialects.core.constraints import BOOL, F32, I32, TENSOR
from edgeir.dialects.core.interfaces import AxisMap, Elementwise, axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Shape, shape_of, with_rank
from edgeir.dialects.tfl.ops.base import HasActivation
from edgeir.dialects.tfl.ops.rules import SingleResultOp, UnaryOp, broadcast_to, with_min_rank


@lazy_op_definition
class ReluOp(UnaryOp):
    """max(input, 0)"""

    name = "tfl.relu"


@lazy_op_definition
class Relu6Op(UnaryOp):
    """Clamps to [0, 6]."""

    name = "tfl.relu6"


@lazy_op_definition
class ReluN1To1Op(UnaryOp):
    """Clamps to [-1, 1]."""

    name = "tfl.relu_n1_to_1"


@lazy_op_definition
class Relu0To1Op(UnaryOp):
    """Clamps to [0, 1]."""

    name = "tfl.relu_0_to_1"


@lazy_op_definition
class LeakyReluOp(UnaryOp):
    """Multiplies negative elements by `alpha`."""

    name = "tfl.leaky_relu"

    alpha = F32.required()


@lazy_op_definition
class PReluOp(SingleResultOp):
    """Multiplies negative elements by the tensor `alpha`, which broadcasts to the input."""

    name = "tfl.prelu"

    input = operand_def(TENSOR)
    alpha = operand_def(TENSOR)
    traits = traits_def(Elementwise(broadcasts=(1,)))

    def infer_shape(self) -> Shape:
        return broadcast_to(shape_of(self.alpha), shape_of(self.input))


@lazy_op_definition
class EluOp(UnaryOp):
    """Replaces negative elements by exp(input) - 1."""

    name = "tfl.elu"


@lazy_op_definition
class GeluOp(UnaryOp):
    """The input times the normal distribution function of it, or an approximation by tanh."""

    name = "tfl.gelu"

    approximate = BOOL.default(False)


@lazy_op_definition
class HardSwishOp(UnaryOp):
    """input * relu6(input + 3) / 6"""

    name = "tfl.hard_swish"


@lazy_op_definition
class LogisticOp(UnaryOp):
    """1 / (1 + exp(-input))"""

    name = "tfl.logistic"


@lazy_op_definition
class TanhOp(UnaryOp):
    """The hyperbolic tangent."""

    name = "tfl.tanh"


class LastAxisOp(SingleResultOp, ABC):
    """An op that normalises along the last axis."""

    input = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        return with_min_rank(self.input, 1, "input")

    def axis_map(self) -> AxisMap:
        rank = known_rank(self.input)
        return AxisMap(axes_in_order(rank, along=[rank - 1]), is_permutable=True)


@lazy_op_definition
class SoftmaxOp(LastAxisOp):
    """exp(beta * input), scaled so that the last axis sums to 1."""

    name = "tfl.softmax"

    beta = F32.default(1.0)


@lazy_op_definition
class LogSoftmaxOp(LastAxisOp):
    """The logarithm of the softmax along the last axis."""

    name = "tfl.log_softmax"


@lazy_op_definition
class L2NormalizationOp(LastAxisOp, HasActivation):
    """Scales each vector along the last axis to length 1."""

    name = "tfl.l2_normalization"


@lazy_op_definition
class LocalResponseNormalizationOp(LastAxisOp):
    """input / (bias + alpha * s) ** beta, where s sums the squares of channels within `radius`."""

    name = "tfl.local_response_normalization"

    radius = I32.required()
    bias = F32.required()
    alpha = F32.required()
    beta = F32.required()

    def infer_shape(self) -> Shape:
        return with_rank(self.input, 4, "input")
