"""The ops that enter and leave the domains. `layout` names the axes of the tensor."""

from abc import ABC, abstractmethod

from xdsl.irdl import irdl_op_definition, operand_def, result_def

from edgeir.dialects.core import layouts
from edgeir.dialects.core.constraints import constraint_of
from edgeir.dialects.core.shapes import Shape, permuted, with_rank
from edgeir.dialects.loco.base import LocoOp, order_of
from edgeir.dialects.loco.domains import (
    BIAS,
    DEPTHWISE_FILTER,
    FEATURE,
    FILTER,
    MATRIX,
    TENSOR,
    Domain,
)


class CodecOp(LocoOp, ABC):
    """An op that gives axes their names, or takes them away."""

    @property
    def domain(self) -> Domain:
        """The domain that the op enters or leaves. Types would not tell while it is lowered."""
        definition = self.get_irdl_definition()
        domains = (constraint_of(definition.operands[0][1]), self.result_domain)
        return next(each for each in domains if isinstance(each, Domain) and each is not TENSOR)

    @property
    @abstractmethod
    def permutation(self) -> tuple[int, ...]:
        """The transposition from the operand's array to the result's."""

    @property
    def tensor_layout(self) -> str:
        """A bias has only one layout, and so no property for it."""
        return str(self.option("layout")) if "layout" in self.properties else self.domain.axes

    def infer_shape(self) -> Shape:
        dims = with_rank(self.operands[0], len(self.domain.axes), "input")
        return permuted(dims, self.permutation)


class EncodeOp(CodecOp, ABC):
    input = operand_def(TENSOR)

    @property
    def permutation(self) -> tuple[int, ...]:
        return layouts.permutation(self.tensor_layout, self.domain.axes)


class DecodeOp(CodecOp, ABC):
    output = result_def(TENSOR)

    @property
    def permutation(self) -> tuple[int, ...]:
        return layouts.permutation(self.domain.axes, self.tensor_layout)


@irdl_op_definition
class FeatureEncodeOp(EncodeOp):
    """Makes a feature of a tensor in a layout such as NHWC or NCHW."""

    name = "loco.feature_encode"

    layout = order_of(FEATURE.axes).required()
    output = result_def(FEATURE)


@irdl_op_definition
class FeatureDecodeOp(DecodeOp):
    """Makes a tensor of a feature."""

    name = "loco.feature_decode"

    input = operand_def(FEATURE)
    layout = order_of(FEATURE.axes).required()


@irdl_op_definition
class FilterEncodeOp(EncodeOp):
    """Makes a filter of a tensor in a layout such as OHWI, OIHW or HWIO."""

    name = "loco.filter_encode"

    layout = order_of(FILTER.axes).required()
    output = result_def(FILTER)


@irdl_op_definition
class FilterDecodeOp(DecodeOp):
    """Makes a tensor of a filter."""

    name = "loco.filter_decode"

    input = operand_def(FILTER)
    layout = order_of(FILTER.axes).required()


@irdl_op_definition
class DepthwiseFilterEncodeOp(EncodeOp):
    """Makes a depthwise filter of a tensor in a layout such as HWCM or CMHW."""

    name = "loco.depthwise_filter_encode"

    layout = order_of(DEPTHWISE_FILTER.axes).required()
    output = result_def(DEPTHWISE_FILTER)


@irdl_op_definition
class DepthwiseFilterDecodeOp(DecodeOp):
    """Makes a tensor of a depthwise filter."""

    name = "loco.depthwise_filter_decode"

    input = operand_def(DEPTHWISE_FILTER)
    layout = order_of(DEPTHWISE_FILTER.axes).required()


@irdl_op_definition
class MatrixEncodeOp(EncodeOp):
    """Makes a matrix of a tensor in the layout HW or WH."""

    name = "loco.matrix_encode"

    layout = order_of(MATRIX.axes).required()
    output = result_def(MATRIX)


@irdl_op_definition
class MatrixDecodeOp(DecodeOp):
    """Makes a tensor of a matrix."""

    name = "loco.matrix_decode"

    input = operand_def(MATRIX)
    layout = order_of(MATRIX.axes).required()


@irdl_op_definition
class BiasEncodeOp(EncodeOp):
    """Makes a bias of a tensor of rank 1."""

    name = "loco.bias_encode"

    output = result_def(BIAS)


@irdl_op_definition
class BiasDecodeOp(DecodeOp):
    """Makes a tensor of a bias."""

    name = "loco.bias_decode"

    input = operand_def(BIAS)
