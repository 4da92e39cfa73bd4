"""Ops that give each element another type, and the one op that makes complex numbers."""

from abc import ABC
from itertools import pairwise

import numpy as np
from xdsl.dialects.builtin import ComplexType, f32, i32
from xdsl.ir import Attribute
from xdsl.irdl import operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import F32_ARRAY, INDICES, TENSOR, TYPE
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Shape, element_of, merge_dim
from edgeir.dialects.tfl.ops.rules import SingleResultOp, UnaryOp, fixed_size_vector, with_min_rank


@lazy_op_definition
class CastOp(UnaryOp):
    """Converts each element to the result's type. Kernels ignore the two properties."""

    name = "tfl.cast"

    in_data_type = TYPE.optional()
    out_data_type = TYPE.optional()

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.input), Certainty.OPEN)


@lazy_op_definition
class BitcastOp(SingleResultOp):
    """Reads the same bytes as another type; a last axis makes up for a difference in width."""

    name = "tfl.bitcast"

    input = operand_def(TENSOR)

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.input), Certainty.OPEN)

    def infer_shape(self) -> Shape:
        """This rule alone looks at the result, for its element type."""
        if not self.results:
            return None
        old, new = _bytes_in(element_of(self.input)), _bytes_in(element_of(self.output))
        shape = with_min_rank(self.input, int(new > old), "input")
        if shape is None or old == new:
            return shape
        if old > new:
            return (*shape, old // new)
        merge_dim(shape[-1], new // old, "the last size of 'input' and the ratio of the widths")
        return shape[:-1]

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(min(known_rank(self.input), len(self.infer_shape() or ()))))


def _bytes_in(element: Attribute) -> int:
    try:
        dtype = dtype_of(element)
    except ValueError:
        dtype = np.dtype(object)
    if dtype.hasobject:
        raise VerifyException(f"needs elements of a fixed width, but has {element}")
    return dtype.itemsize


@lazy_op_definition
class BucketizeOp(UnaryOp):
    """For each element, the number of `boundaries` that do not exceed it."""

    name = "tfl.bucketize"

    boundaries = F32_ARRAY.required()

    def infer_shape(self) -> Shape:
        if any(low > high for low, high in pairwise(self.option("boundaries"))):
            raise VerifyException("needs 'boundaries' in ascending order")
        return super().infer_shape()

    def infer_element(self) -> InferredElement:
        return InferredElement(i32)


class ComplexToRealOp(UnaryOp, ABC):
    """An op that makes a real number of each complex one."""

    def infer_element(self) -> InferredElement:
        element = element_of(self.input)
        if not isinstance(element, ComplexType):
            raise VerifyException(f"needs a complex 'input', but it has elements of type {element}")
        return InferredElement(element.element_type)


@lazy_op_definition
class RealOp(ComplexToRealOp):
    """The real part."""

    name = "tfl.real"


@lazy_op_definition
class ImagOp(ComplexToRealOp):
    """The imaginary part."""

    name = "tfl.imag"


@lazy_op_definition
class ComplexAbsOp(ComplexToRealOp):
    """The magnitude."""

    name = "tfl.complex_abs"


@lazy_op_definition
class RFFT2dOp(SingleResultOp):
    """The Fourier transform of the last two axes of a real tensor, without its mirrored half."""

    name = "tfl.rfft2d"

    input = operand_def(TENSOR)
    fft_length = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape = with_min_rank(self.input, 2, "input")
        height, width = fixed_size_vector(self.fft_length, "fft_length", 2, lowest=1)
        columns = None if width is None else width // 2 + 1
        return None if shape is None else (*shape[:-2], height, columns)

    def infer_element(self) -> InferredElement:
        return InferredElement(ComplexType(f32))

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.input) - 2))
