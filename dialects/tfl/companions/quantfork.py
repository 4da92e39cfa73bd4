"""Calibration ranges, as Google's text gives them."""

from typing import ClassVar

from xdsl.irdl import (
    irdl_op_definition,
    operand_def,
    opt_prop_def,
    prop_def,
    result_def,
    traits_def,
)
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import AnyElementsAttr, elements_type, is_elements
from edgeir.dialects.core.constraints import I64, TENSOR, Constraint
from edgeir.dialects.core.elements import is_float
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order, known_rank
from edgeir.dialects.core.ops import InferredElement, PureUnlessVariable, TensorOp
from edgeir.dialects.core.shapes import Shape, compatible, element_of, normalize_axis, shape_of
from edgeir.dialects.tfl.ops.base import TflOp


def _ranges(description: str, shape: Shape) -> Constraint[AnyElementsAttr]:
    return Constraint(
        description,
        lambda attr: (
            is_elements(attr)
            and is_float(element_of(elements_type(attr)))
            and compatible(shape_of(elements_type(attr)), shape)
        ),
    )


@irdl_op_definition
class StatsOp(TensorOp):
    """Passes a tensor on, and records its [min, max]: overall, and for each slice along `axis`."""

    name = "quantfork.stats"
    KERNELS: ClassVar[str] = TflOp.KERNELS

    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    layer_stats = prop_def(_ranges("floats of shape [2]", (2,)), prop_name="layerStats")
    axis_stats = opt_prop_def(_ranges("floats of shape [?, 2]", (None, 2)), prop_name="axisStats")
    axis = I64.optional()

    traits = traits_def(PureUnlessVariable())

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input)
        if self.axis_stats is not None:
            if self.axis is None:
                raise VerifyException("needs an 'axis' for its 'axisStats'")
            if shape is not None:
                normalize_axis(self.option("axis"), len(shape))
        return shape

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.input))

    def axis_map(self) -> AxisMap:
        # It is not `Elementwise`, since `axis` refers to an axis.
        return AxisMap(axes_in_order(known_rank(self.input)))
