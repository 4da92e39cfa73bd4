"""Constant tensors and shapes."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import IndexType
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import prop_def, result_def, traits_def
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TENSOR, Array, Shape, element_of, shape_of
from edgeir.dialects.core.builder import data_array
from edgeir.dialects.core.constants import elements_type, from_array
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import ELEMENTS, InferredElement, Materializer
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tosa.attributes import ShapeType
from edgeir.dialects.tosa.constraints import SHAPE
from edgeir.dialects.tosa.ops.base import PureOp, TosaOp
from edgeir.dialects.tosa.profiles import (
    STORABLE,
    Types,
)


class ConstantOp(PureOp):
    HAS_BUILDER: ClassVar[bool] = False

    values = prop_def(ELEMENTS)
    traits = traits_def(ConstantLike())

    def infer_shape(self) -> Shape:
        return shape_of(elements_type(self.values))

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(elements_type(self.values)))


@lazy_op_definition
class ConstOp(ConstantOp):
    """A constant tensor."""

    name = "tosa.const"

    output = result_def(TENSOR)
    traits = traits_def(Types(*STORABLE))

    print = Operation.print  # MLIR 22 has only the generic form


@lazy_op_definition
class ConstShapeOp(ConstantOp):
    """A constant list of sizes or offsets."""

    name = "tosa.const_shape"

    output = result_def(SHAPE)

    def infer_shape(self) -> Shape:
        shape = super().infer_shape()
        if shape is None or len(shape) != 1:
            raise VerifyException("needs 'values' of rank 1")
        return shape

    def make_result_type(self, element: Attribute, shape: Shape) -> Attribute:
        return ShapeType.new([tensor_type(element, shape)])

    def verify_(self) -> None:
        # MLIR also writes the shape of a scalar with one number, which means nothing.
        if (self.infer_shape(), shape_of(self.output)) != ((1,), (0,)):
            super().verify_()


def _constant(array: Array, type: Attribute | None) -> Operation:
    element = element_for(array.dtype) if type is None else element_of(type)
    properties = {"values": from_array(array, element)}
    if isinstance(element, IndexType):
        return ConstShapeOp.create(result_types=[ShapeType(array.size)], properties=properties)
    return ConstOp.create(result_types=[tensor_type(element, array.shape)], properties=properties)


TosaOp.MATERIALIZER = Materializer(_constant)


def const(values: ArrayLike, type: Attribute | None = None) -> SSAValue:
    """A constant tensor, with the elements of `type` if it is given: `const([1, 2], i48)`."""
    array = data_array(values, None) if type is None else np.asarray(values)
    return stage(_constant(array, type)).results[0]


def const_shape(values: Sequence[int] | Array) -> SSAValue:
    """A constant `!tosa.shape`. Nested lists, such as pairs of paddings, are flattened."""
    array = np.asarray(values, np.int64).ravel()
    return stage(_constant(array, IndexType())).results[0]
