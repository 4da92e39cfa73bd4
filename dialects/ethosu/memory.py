"""Constants, and views: other ways to address a tensor, which move no data."""

from abc import ABC

from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def
from xdsl.traits import ConstantLike, Pure

from edgeir.dialects.core import TENSOR, Array, Shape
from edgeir.dialects.core.ops import ElementsOp, Materializer
from edgeir.dialects.core.shapes import format_shape, product
from edgeir.dialects.core.staging import stage
from edgeir.dialects.ethosu.base import EthosUOp, check, dims_of
from edgeir.dialects.ethosu.properties import integers

_INDEX = integers("positions", lambda index: min(index, default=0) >= 0)
_SIZES = integers(
    "positive sizes, of which the first may be -1",
    lambda sizes: all(size > 0 or (axis, size) == (0, -1) for axis, size in enumerate(sizes)),
)


@irdl_op_definition
class ConstOp(ElementsOp, EthosUOp):
    """Weights, rows of scale and bias, a table, or a constant feature map."""

    name = "ethosu.const"

    output = result_def(TENSOR)
    traits = traits_def(ConstantLike(), Pure())


EthosUOp.MATERIALIZER = Materializer(ConstOp.from_array)


def const(array: Array, result_type: Attribute | None = None) -> SSAValue:
    """A constant tensor. For a quantised `result_type`, give the stored integers."""
    return stage(ConstOp.from_array(array, result_type)).output


class ViewOp(EthosUOp, ABC):
    """An op whose result lies in the memory of its input."""

    input = operand_def(TENSOR)
    shape = _SIZES.required()
    output = result_def(TENSOR)


@irdl_op_definition
class ReshapeOp(ViewOp):
    """A view of all elements in another shape. A first size of -1 takes what is left."""

    name = "ethosu.reshape"

    def infer_shape(self) -> Shape:
        old, new = dims_of(self.input), self.option("shape")
        count, wanted = product(old), abs(product(new) or 0)
        fits = count is None or (count % wanted == 0 if -1 in new else count == wanted)
        check(fits, f"cannot view {format_shape(old)} as {list(new)}")
        return tuple(size if size > 0 else count and count // wanted for size in new)


@irdl_op_definition
class SliceOp(ViewOp):
    """A view of the box that starts at `begin`. A first size of -1 reaches to the end."""

    name = "ethosu.slice"

    begin = _INDEX.required()

    def infer_shape(self) -> Shape:
        dims, begin, sizes = dims_of(self.input), self.option("begin"), self.option("shape")
        fault = f"cannot find a box of {list(sizes)} at {list(begin)} in {format_shape(dims)}"
        check(len(dims) == len(begin) == len(sizes), fault)
        axes = list(zip(dims, begin, sizes, strict=True))
        check(all(dim is None or start + abs(size) <= dim for dim, start, size in axes), fault)
        return tuple(size if size > 0 else dim and dim - start for dim, start, size in axes)
