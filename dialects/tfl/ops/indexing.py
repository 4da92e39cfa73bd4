"""Ops that read or write the elements at given positions."""

from xdsl.ir import SSAValue
from xdsl.irdl import operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import BOOL, I32, TENSOR, Shape, is_float, shape_of, static_shape
from edgeir.dialects.core.constraints import INDICES
from edgeir.dialects.core.interfaces import AxisMap, MappedAxis, axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import merge_dim, merge_shapes, product, total, with_rank
from edgeir.dialects.tfl.ops import rules


@lazy_op_definition
class GatherOp(rules.MovementOp):
    """The slices along `axis` at `indices`; the first `batch_dims` axes of both go together."""

    name = "tfl.gather"

    params = operand_def(TENSOR)
    indices = operand_def(INDICES)
    axis = I32.default(0)
    batch_dims = I32.default(0)

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(self.option("axis"), rules.rank_of(self.params))

    @property
    def normalized_batch_dims(self) -> int | None:
        count: int = self.option("batch_dims")
        if (rank := rules.rank_of(self.indices)) is None:
            return None if count < 0 else count
        if abs(count) > rank:
            raise VerifyException(f"has 'batch_dims' {count}, but 'indices' has rank {rank}")
        return count + rank if count < 0 else count

    def infer_shape(self) -> Shape:
        params, indices = shape_of(self.params), shape_of(self.indices)
        axis, batch_dims = self.normalized_axis, self.normalized_batch_dims
        if params is None or indices is None or axis is None or batch_dims is None:
            return None
        if batch_dims > axis:
            raise VerifyException(f"has axis {axis} among its {batch_dims} 'batch_dims'")
        batch = merge_shapes(
            params[:batch_dims], indices[:batch_dims], "the batch axes of 'params' and 'indices'"
        )
        return (
            *(batch or ()),
            *params[batch_dims:axis],
            *indices[batch_dims:],
            *params[axis + 1 :],
        )

    def axis_map(self) -> AxisMap:
        axis, together = self.normalized_axis or 0, self.normalized_batch_dims or 0
        picked = known_rank(self.indices) - together
        behind = range(axis + 1, known_rank(self.params))
        return AxisMap(
            [
                *axes_in_order(together, operands=[0, 1]),
                *axes_in_order(axis)[together:],
                *(MappedAxis({1: together + step}, axis + step) for step in range(picked)),
                *(MappedAxis({0: own}, own - 1 + picked) for own in behind),
            ]
        )


@lazy_op_definition
class GatherNdOp(rules.MovementOp):
    """The slices at the coordinates that lie along the last axis of `indices`."""

    name = "tfl.gather_nd"

    params = operand_def(TENSOR)
    indices = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        return _slices_at(self.indices, shape_of(self.params))

    def axis_map(self) -> AxisMap:
        *picks, depth = shape_of(self.indices) or (None,)
        behind = () if depth is None else range(depth, known_rank(self.params))
        sliced = [MappedAxis({0: own}, axis) for axis, own in enumerate(behind, len(picks))]
        return AxisMap([*axes_in_order(len(picks), operands=[1]), *sliced])


@lazy_op_definition
class ScatterNdOp(rules.SingleResultOp):
    """Zeros of a given shape, with `updates` added at the coordinates in `indices`."""

    name = "tfl.scatter_nd"

    indices = operand_def(INDICES)
    updates = operand_def(TENSOR)
    shape = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape = rules.size_vector(self.shape, "shape")
        slices = _slices_at(self.indices, shape)
        merge_shapes(shape_of(self.updates), slices, "'updates' and the slices at 'indices'")
        return shape

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.updates)


def _slices_at(coordinates: SSAValue, shape: Shape) -> Shape:
    """The shape of the slices that rows of coordinates pick from a tensor."""
    indices = rules.with_min_rank(coordinates, 1, "indices")
    if shape is None or indices is None or (depth := indices[-1]) is None:
        return None
    if depth > len(shape):
        raise VerifyException(f"has {depth} coordinates in 'indices' for a rank of {len(shape)}")
    return (*indices[:-1], *shape[depth:])


@lazy_op_definition
class EmbeddingLookupOp(rules.SingleResultOp):
    """The rows of `value` at `lookup`; dequantised, if the result has floats."""

    name = "tfl.embedding_lookup"

    lookup = operand_def(INDICES)
    value = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        (count,) = with_rank(self.lookup, 1, "lookup")
        table = rules.with_min_rank(self.value, 2, "value")
        return None if table is None else rules.with_dim(table, 0, count)

    def infer_element(self) -> InferredElement:
        element = InferredElement.copied_from(self.value)
        if is_float(element.type):
            return element
        certainty = Certainty.OPEN if element.must_be_stated else Certainty.USUAL
        return InferredElement(element.type, certainty)

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


@lazy_op_definition
class SparseToDenseOp(rules.SingleResultOp):
    """A tensor of `default_value`, with `sparse_values` at the coordinates in `sparse_indices`."""

    name = "tfl.sparse_to_dense"

    sparse_indices = operand_def(INDICES)
    output_shape = operand_def(INDICES)
    sparse_values = operand_def(TENSOR)
    default_value = operand_def(TENSOR)
    validate_indices = BOOL.implied(False)

    def infer_shape(self) -> Shape:
        rules.check_single(self.default_value, "default_value")
        if (indices := shape_of(self.sparse_indices)) is None:
            return rules.size_vector(self.output_shape, "output_shape")
        # A scalar or a vector holds positions in a vector.
        is_flat = len(indices) < 2
        count, rank = (
            (product(indices), 1)
            if is_flat
            else with_rank(self.sparse_indices, 2, "sparse_indices")
        )
        if shape_of(self.sparse_values):  # a scalar serves all positions
            (values,) = with_rank(self.sparse_values, 1, "sparse_values")
            merge_dim(count, values, "the numbers of 'sparse_indices' and 'sparse_values'")
        return rules.size_vector(self.output_shape, "output_shape", rank)

    def infer_element(self) -> InferredElement:
        values = [self.sparse_values, self.default_value]
        return rules.copied_from_all(values, "'sparse_values' and 'default_value'")


@lazy_op_definition
class OneHotOp(rules.SingleResultOp):
    """A new axis of size `depth`, with `on_value` at each index and `off_value` elsewhere."""

    name = "tfl.one_hot"

    indices = operand_def(INDICES)
    depth = operand_def(INDICES)
    on_value = operand_def(TENSOR)
    off_value = operand_def(TENSOR)
    axis = I32.default(-1)

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(self.option("axis"), total([rules.rank_of(self.indices), 1]))

    def infer_shape(self) -> Shape:
        rules.check_single(self.on_value, "on_value")
        rules.check_single(self.off_value, "off_value")
        depth = rules.single_int(self.depth, "depth")
        rules.check_at_least([depth], 0, "depth")
        shape, axis = shape_of(self.indices), self.normalized_axis
        return None if shape is None or axis is None else rules.with_new_dim(shape, axis, depth)

    def infer_element(self) -> InferredElement:
        return rules.copied_from_all([self.on_value, self.off_value], "'on_value' and 'off_value'")

    def axis_map(self) -> AxisMap:
        axis = self.normalized_axis or 0
        return AxisMap(axes_in_order(known_rank(self.indices) + 1, inserted=[axis]))


@lazy_op_definition
class MatrixDiagOp(rules.MovementOp):
    """Square matrices of zeros, with the last axis of the input on their diagonals."""

    name = "tfl.matrix_diag"

    input = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        shape = rules.with_min_rank(self.input, 1, "input")
        return None if shape is None else (*shape, shape[-1])

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.input) - 1))


@lazy_op_definition
class MatrixSetDiagOp(rules.MovementOp):
    """The matrices in the last two axes, with their diagonals replaced."""

    name = "tfl.matrix_set_diag"

    input = operand_def(TENSOR)
    diagonal = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        rules.check_same_storage(self.operands, "'input' and 'diagonal'")
        if (shape := rules.with_min_rank(self.input, 2, "input")) is not None:
            matrix = static_shape(shape[-2:])
            diagonals = (*shape[:-2], None if matrix is None else min(matrix))
            merge_shapes(
                shape_of(self.diagonal), diagonals, "'diagonal' and the diagonals of 'input'"
            )
        return shape

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.input) - 2, operands=[0, 1]))
