"""Reductions along one axis."""

from abc import ABC

from xdsl.dialects.builtin import i32
from xdsl.irdl import operand_def, result_def, traits_def

from edgeir.dialects.core import I32, TENSOR, AxisMap, Shape, shape_of
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import reduced
from edgeir.dialects.tosa.constraints import NAN_MODE
from edgeir.dialects.tosa.ops.base import PureOp, checked_axis
from edgeir.dialects.tosa.profiles import (
    FLOAT8S,
    FLOATS,
    INTEGERS,
    Types,
    for_each,
)


class ReductionOp(PureOp, ABC):
    """The axis stays, with size 1."""

    input = operand_def(TENSOR)
    axis = I32.required()
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input)
        axis = checked_axis(self.option("axis"), shape)
        return None if shape is None else reduced(shape, [axis], keep_dims=True)

    def axis_map(self) -> AxisMap:
        axes = axes_in_order(known_rank(self.input), along=[self.option("axis")])
        return AxisMap(axes, is_permutable=True, axis_property="axis")


@lazy_op_definition
class ReduceAllOp(ReductionOp):
    """Whether all along the axis are true."""

    name = "tosa.reduce_all"

    traits = traits_def(Types("i1"))


@lazy_op_definition
class ReduceAnyOp(ReductionOp):
    """Whether any along the axis is true."""

    name = "tosa.reduce_any"

    traits = traits_def(Types("i1"))


@lazy_op_definition
class ReduceMaxOp(ReductionOp):
    """The largest along the axis."""

    name = "tosa.reduce_max"

    nan_mode = NAN_MODE.implied("PROPAGATE")
    traits = traits_def(Types(*FLOATS, *INTEGERS))


@lazy_op_definition
class ReduceMinOp(ReductionOp):
    """The smallest along the axis."""

    name = "tosa.reduce_min"

    nan_mode = NAN_MODE.implied("PROPAGATE")
    traits = traits_def(Types(*FLOATS, *INTEGERS))


@lazy_op_definition
class ReduceProductOp(ReductionOp):
    """The product along the axis."""

    name = "tosa.reduce_product"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class ReduceSumOp(ReductionOp):
    """The sum along the axis. Integers must not overflow."""

    name = "tosa.reduce_sum"

    traits = traits_def(Types(*FLOATS, "i32"))


@lazy_op_definition
class ArgMaxOp(PureOp):
    """The index of the first largest element along the axis, which is removed."""

    name = "tosa.argmax"

    input = operand_def(TENSOR)
    axis = I32.required()
    nan_mode = NAN_MODE.implied("PROPAGATE")
    output = result_def(TENSOR)
    traits = traits_def(Types(*for_each("T -> i32", *FLOATS, "i8", "i16", *FLOAT8S)))

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input)
        axis = checked_axis(self.option("axis"), shape)
        return None if shape is None else reduced(shape, [axis], keep_dims=False)

    def infer_element(self) -> InferredElement:
        return InferredElement(i32, Certainty.USUAL)

    def axis_map(self) -> AxisMap:
        axes = axes_in_order(known_rank(self.input), removed=[self.option("axis")])
        return AxisMap(axes, is_permutable=True, axis_property="axis")
