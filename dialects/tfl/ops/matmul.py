"""Matrix products, and what they share with convolutions."""

from collections.abc import Sequence

from xdsl.dialects.builtin import BytesAttr, StringAttr
from xdsl.ir import SSAValue
from xdsl.irdl import operand_def, opt_operand_def, opt_result_def, result_def

from edgeir.dialects.core import BOOL, TENSOR, AxisMap, MappedAxis, one_of, present
from edgeir.dialects.core.constraints import TENSOR_OR_NONE, TYPE, Property
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.interfaces import axes_in_order, broadcast_axes, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Dim, Shape, broadcast, element_of, merge_dim, with_rank
from edgeir.dialects.tfl.ops.base import HasActivation, PureOp
from edgeir.dialects.tfl.ops.rules import SingleResultOp, quotient, size_of, with_min_rank

_QUANT_SPEC: Property[BytesAttr] = Property(
    "a string of bytes",
    lambda attr: isinstance(attr, (BytesAttr, StringAttr)),
    "bytes",
    lambda value: BytesAttr(bytes(value)),
    lambda attr: attr.data if isinstance(attr, BytesAttr) else attr.data.encode(),
)


def accumulated_from(value: SSAValue) -> InferredElement:
    """The type of a sum of products: as for other arithmetic, but plain integers may widen."""
    if is_integer(element := element_of(value)):
        return InferredElement(element, Certainty.USUAL)
    return InferredElement.computed_from(value)


def with_bias(channels: Dim, bias: SSAValue | None) -> Dim:
    """The number of output channels. Kernels take a bias of any shape that has that many."""
    size = None if (bias := present(bias)) is None else size_of(bias)
    return merge_dim(channels, size, "the number of output channels and the size of 'bias'")


@lazy_op_definition
class FullyConnectedOp(PureOp, HasActivation):
    """input @ filter.T + bias, with the input read as rows as long as those of the filter."""

    name = "tfl.fully_connected"

    input = operand_def(TENSOR)
    filter = operand_def(TENSOR)
    bias = opt_operand_def(TENSOR_OR_NONE)
    output = result_def(TENSOR)
    workspace = opt_result_def(TENSOR)
    """Scratch space for the kernel that takes shuffled weights."""
    asymmetric_quantize_inputs = BOOL.default(False)
    keep_num_dims = BOOL.default(False)
    weights_format = one_of("DEFAULT", "SHUFFLED4x16INT8").default("DEFAULT")
    quantized_bias_type = TYPE.optional()
    quant_spec = _QUANT_SPEC.optional()

    @classmethod
    def has_one_result(cls) -> bool:
        return True

    def infer_shape(self) -> Shape:
        units, depth = with_rank(self.filter, 2, "filter")
        units = with_bias(units, self.bias)
        if not self.option("keep_num_dims"):
            return (
                quotient(size_of(self.input), depth, "the number of elements in 'input'"),
                units,
            )
        if (shape := with_min_rank(self.input, 1, "input")) is None:
            return None
        merge_dim(shape[-1], depth, "the last sizes of 'input' and 'filter'")
        return (*shape[:-1], units)

    def infer_shapes(self) -> Sequence[Shape]:
        return [self.infer_shape(), *(None for _ in self.results[1:])]

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        workspace = InferredElement(element_of(self.input), Certainty.OPEN)
        return [accumulated_from(self.input), workspace][:count]

    def axis_map(self) -> AxisMap:
        # Without `keep_num_dims`, the rows are cut from all the elements, whatever their shape.
        leading = known_rank(self.input) - 1 if self.option("keep_num_dims") else 0
        return AxisMap(axes_in_order(leading))


@lazy_op_definition
class BatchMatMulOp(SingleResultOp):
    """x @ y, with the last two axes of either swapped on request; the other axes broadcast."""

    name = "tfl.batch_matmul"

    x = operand_def(TENSOR)
    y = operand_def(TENSOR)
    adj_x = BOOL.default(False)
    adj_y = BOOL.default(False)
    asymmetric_quantize_inputs = BOOL.default(False)

    def infer_shape(self) -> Shape:
        x, y = with_min_rank(self.x, 2, "x"), with_min_rank(self.y, 2, "y")
        if x is None or y is None:
            return None
        rows, x_depth = (x[-1], x[-2]) if self.option("adj_x") else x[-2:]
        y_depth, columns = (y[-1], y[-2]) if self.option("adj_y") else y[-2:]
        merge_dim(x_depth, y_depth, "the contracted sizes of 'x' and 'y'")
        return (*(broadcast(x[:-2], y[:-2]) or ()), rows, columns)

    def infer_element(self) -> InferredElement:
        return accumulated_from(self.x)

    def axis_map(self) -> AxisMap:
        x, y = leading = known_rank(self.x) - 2, known_rank(self.y) - 2
        rows = MappedAxis({0: x + self.option("adj_x")}, max(leading))
        columns = MappedAxis({1: y + 1 - self.option("adj_y")}, max(leading) + 1)
        return AxisMap([*broadcast_axes(leading, max(leading), broadcasts=(0, 1)), rows, columns])
