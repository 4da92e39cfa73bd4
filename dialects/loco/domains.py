"""The domains of `loco` values, as types.

Only a tensor's axes are numbered; those of the other domains have names. Their types list the
sizes, and their arrays hold the elements, in the order that TFLite uses. So lowering a value to
`tfl` only unwraps its type.
"""

from abc import ABC
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from xdsl.dialects.builtin import TensorType
from xdsl.ir import Attribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import layouts
from edgeir.dialects.core.constraints import Constraint
from edgeir.dialects.core.elements import is_float, is_integer
from edgeir.dialects.core.shapes import TensorWrapper, shape_of


def _is_numeric_tensor(type: Attribute) -> bool:
    return isinstance(type, TensorType) and (
        is_float(type.element_type) or is_integer(type.element_type)
    )


class DomainType(ParametrizedAttribute, TensorWrapper, ABC):
    """Written like a tensor type: `!loco.feature<1x8x8x3xf32>`."""

    AXES: ClassVar[str]

    def verify(self) -> None:
        super().verify()
        if (rank := self.tensor.get_num_dims()) != len(self.AXES):
            raise VerifyException(f"!{self.name} has the axes {self.AXES}, but got {rank} sizes")
        if not _is_numeric_tensor(self.tensor):
            raise VerifyException(
                f"!{self.name} holds floats or integers, not {self.tensor.element_type}"
            )

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        with parser.in_angle_brackets():
            sizes, element = parser.parse_ranked_shape()
        return [TensorType(element, sizes)]

    def print_parameters(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            for size in shape_of(self) or ():
                printer.print_string("?x" if size is None else f"{size}x")
            printer.print_attribute(self.tensor.element_type)


@irdl_attr_definition
class FeatureType(DomainType):
    """A batch of images: count, height, width, channels."""

    name = "loco.feature"
    AXES: ClassVar[str] = layouts.FEATURE.axes
    tensor: TensorType[Attribute]


@irdl_attr_definition
class FilterType(DomainType):
    """A convolution's weights: output channels, height, width, input channels."""

    name = "loco.filter"
    AXES: ClassVar[str] = layouts.FILTER.axes
    tensor: TensorType[Attribute]


@irdl_attr_definition
class DepthwiseFilterType(DomainType):
    """A depthwise convolution's weights: height, width, input channels, multiplier."""

    name = "loco.depthwise_filter"
    AXES: ClassVar[str] = layouts.DEPTHWISE_FILTER.axes
    tensor: TensorType[Attribute]


@irdl_attr_definition
class MatrixType(DomainType):
    """A matrix: height, width."""

    name = "loco.matrix"
    AXES: ClassVar[str] = layouts.MATRIX.axes
    tensor: TensorType[Attribute]


@irdl_attr_definition
class BiasType(DomainType):
    """One number for each channel."""

    name = "loco.bias"
    AXES: ClassVar[str] = "C"
    tensor: TensorType[Attribute]


@dataclass(frozen=True)
class Domain(Constraint[Attribute]):
    """The values of one domain, as a constraint on operands and results."""

    wrap: Callable[[Any], Attribute]
    """The domain's type with the shape and the elements of a tensor type."""
    axes: str = ""


def _domain(description: str, type: type[DomainType]) -> Domain:
    return Domain(
        description, lambda t: isinstance(t, type), lambda tensor: type.new([tensor]), type.AXES
    )


TENSOR = Domain("a ranked tensor of floats or integers", _is_numeric_tensor, lambda tensor: tensor)
FEATURE = _domain("a feature", FeatureType)
FILTER = _domain("a filter", FilterType)
DEPTHWISE_FILTER = _domain("a depthwise filter", DepthwiseFilterType)
MATRIX = _domain("a matrix", MatrixType)
BIAS = _domain("a bias", BiasType)
ANY_DOMAIN = Constraint[Attribute](
    f"{TENSOR.description}, or a value of another loco domain",
    lambda type: isinstance(type, DomainType) or _is_numeric_tensor(type),
)


def domain_of(type: Attribute) -> Domain:
    named = (FEATURE, FILTER, DEPTHWISE_FILTER, MATRIX, BIAS)
    return next((domain for domain in named if domain.accepts(type)), TENSOR)
