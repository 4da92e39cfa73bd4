"""Matrix products and Fourier transforms."""

from abc import ABC

from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import BOOL, TENSOR, AxisMap, MappedAxis, Shape, shape_of
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import format_shape, merge_dim, merge_shapes, with_rank
from edgeir.dialects.tosa.constraints import scalar_like
from edgeir.dialects.tosa.ops.base import PureOp, same_storage, verify_zero_points
from edgeir.dialects.tosa.ops.windows import sum_of_products
from edgeir.dialects.tosa.profiles import (
    FLOAT8S,
    FLOATS,
    Types,
    for_each,
)


@lazy_op_definition
class MatMulOp(PureOp):
    """(a - a_zp) @ (b - b_zp), of NxHxC and NxCxW."""

    name = "tosa.matmul"

    a = operand_def(TENSOR)
    b = operand_def(TENSOR)
    a_zp = operand_def(scalar_like("a"))
    b_zp = operand_def(scalar_like("b"))
    output = result_def(TENSOR)
    traits = traits_def(
        Types(
            *for_each("T T -> f32", *FLOATS),
            "f16",
            "i8 i8 -> i32",
            "i16 i16 -> i48",
            *for_each("T T -> f16", *FLOAT8S),
        )
    )

    def infer_shape(self) -> Shape:
        a, b = with_rank(self.a, 3, "a"), with_rank(self.b, 3, "b")
        merge_dim(a[2], b[1], "the columns of 'a' and the rows of 'b'")
        return merge_dim(a[0], b[0], "the batches of 'a' and 'b'"), a[1], b[2]

    def infer_element(self) -> InferredElement:
        return sum_of_products(self.a)

    def axis_map(self) -> AxisMap:
        return AxisMap([MappedAxis({0: 0, 1: 0}, 0), MappedAxis({0: 1}, 1), MappedAxis({1: 2}, 2)])

    def verify_(self) -> None:
        super().verify_()
        verify_zero_points(self, "a_zp", "b_zp")


class FourierOp(PureOp, ABC):
    traits = traits_def(Types("f32"))

    def verify_(self) -> None:
        super().verify_()
        sizes = (shape_of(self.operands[0]) or ())[1:]
        if any(size and size & (size - 1) for size in sizes):
            raise VerifyException(f"needs powers of two, but has the sizes {format_shape(sizes)}")


@lazy_op_definition
class FFT2DOp(FourierOp):
    """The Fourier transform over the last two axes of NxHxW. The inverse is not scaled."""

    name = "tosa.fft2d"

    input_real = operand_def(TENSOR)
    input_imag = operand_def(TENSOR)
    inverse = BOOL.default(False)
    local_bound = BOOL.implied(False)
    output_real = result_def(TENSOR)
    output_imag = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        same_storage(self, "input_real", "input_imag")
        real = with_rank(self.input_real, 3, "input_real")
        return merge_shapes(real, with_rank(self.input_imag, 3, "input_imag"), "its operands")


@lazy_op_definition
class RFFT2DOp(FourierOp):
    """The Fourier transform of real NxHxW, without the columns that mirror the others."""

    name = "tosa.rfft2d"

    input_real = operand_def(TENSOR)
    local_bound = BOOL.implied(False)
    output_real = result_def(TENSOR)
    output_imag = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        batch, height, width = with_rank(self.input_real, 3, "input_real")
        return batch, height, None if width is None else width // 2 + 1
