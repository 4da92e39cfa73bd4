"""What the constant ops of the dialects share."""

from abc import ABC
from typing import ClassVar, Self

from xdsl.ir import Attribute
from xdsl.irdl import prop_def

from edgeir.dialects.core.constants import AnyElementsAttr, elements_type, from_array, is_elements
from edgeir.dialects.core.constraints import Kind
from edgeir.dialects.core.elements import Array, element_for
from edgeir.dialects.core.ops import Element, TensorOp
from edgeir.dialects.core.shapes import Shape, element_of, shape_of, tensor_type

ELEMENTS: Kind[AnyElementsAttr] = Kind("a constant tensor", is_elements)


class ElementsOp(TensorOp, ABC):
    """An op that holds all the elements of its result. List it before the dialect's base class."""

    HAS_BUILDER: ClassVar[bool] = False

    value = prop_def(ELEMENTS)

    @classmethod
    def from_array(cls, array: Array, type: Attribute | None = None) -> Self:
        """The op for an array of stored numbers, with the elements of `type` if one is given."""
        element = element_for(array.dtype) if type is None else element_of(type)
        return cls.create(
            result_types=[tensor_type(element, array.shape)],
            properties={"value": from_array(array, element)},
        )

    def infer_shape(self) -> Shape:
        return shape_of(elements_type(self.value))

    def infer_element(self) -> Element:
        return Element(element_of(elements_type(self.value)))
