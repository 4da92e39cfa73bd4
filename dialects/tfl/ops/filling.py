"""Ops that read shapes, and ops that fill a shape with repeated or counted values."""

from typing import Any

import numpy as np
from xdsl.ir import SSAValue
from xdsl.irdl import operand_def, result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TENSOR, Shape, constant_array, element_of, shape_of, static_shape
from edgeir.dialects.core.constraints import INDICES, TYPE
from edgeir.dialects.core.elements import Array, dtype_of, is_float, is_integer
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order, broadcast_axes, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import broadcast, product, with_rank
from edgeir.dialects.tfl.ops import rules


@lazy_op_definition
class ShapeOp(rules.SingleResultOp):
    """The sizes of a tensor, as a vector."""

    name = "tfl.shape"

    input = operand_def(TENSOR)
    output = result_def(INDICES)
    out_type = TYPE.optional()

    def infer_shape(self) -> Shape:
        return (rules.rank_of(self.input),)

    def infer_element(self) -> InferredElement:
        return rules.index_element(self.out_type)

    def fold_from_types(self) -> Array | None:
        if (sizes := static_shape(shape_of(self.input))) is None:
            return None
        array = np.array(sizes).astype(dtype_of(element_of(self.output)))
        return array if tuple(array) == sizes else None  # a size may not fit the type


@lazy_op_definition
class RankOp(rules.SingleResultOp):
    """The number of axes of a tensor, as a scalar."""

    name = "tfl.rank"

    input = operand_def(TENSOR)
    output = result_def(INDICES)

    def infer_shape(self) -> Shape:
        return ()

    def infer_element(self) -> InferredElement:
        return rules.index_element(None)

    def fold_from_types(self) -> Array | None:
        rank = rules.rank_of(self.input)
        return None if rank is None else np.array(rank, dtype_of(element_of(self.output)))


@lazy_op_definition
class BroadcastArgsOp(rules.SingleResultOp):
    """The shape to which two shapes broadcast."""

    name = "tfl.broadcast_args"

    s0 = operand_def(INDICES)
    s1 = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        rules.check_same_storage(self.operands, "'s0' and 's1'")
        shape = broadcast(rules.size_vector(self.s0, "s0"), rules.size_vector(self.s1, "s1"))
        return (None if shape is None else len(shape),)


@lazy_op_definition
class BroadcastToOp(rules.MovementOp):
    """Repeats a tensor along new leading axes and axes of size 1, to a given shape."""

    name = "tfl.broadcast_to"

    input = operand_def(TENSOR)
    shape = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        return rules.broadcast_to(shape_of(self.input), rules.size_vector(self.shape, "shape"))

    def axis_map(self) -> AxisMap:
        rank = len(self.infer_shape() or ())
        return AxisMap(broadcast_axes([known_rank(self.input)], rank, broadcasts=[0]))


@lazy_op_definition
class TileOp(rules.MovementOp):
    """Repeats a tensor along each axis, as often as `multiples` says."""

    name = "tfl.tile"

    input = operand_def(TENSOR)
    multiples = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        multiples = rules.size_vector(self.multiples, "multiples", rules.rank_of(self.input))
        if multiples is None:
            return None
        shape = with_rank(self.input, len(multiples), "input")
        return tuple(map(product, zip(shape, multiples, strict=True)))

    def axis_map(self) -> AxisMap:
        axes = axes_in_order(known_rank(self.input))
        return AxisMap(axes, is_permutable=True, per_axis_operands=[1])


@lazy_op_definition
class FillOp(rules.SingleResultOp):
    """A tensor of shape `dims` that holds one value throughout."""

    name = "tfl.fill"

    dims = operand_def(INDICES)
    input = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        with_rank(self.input, 0, "input")
        return rules.size_vector(self.dims, "dims")

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.input)


@lazy_op_definition
class ZerosLikeOp(rules.UnaryOp, rules.MovementOp):
    """Zeros of the input's shape and type."""

    name = "tfl.zeros_like"


@lazy_op_definition
class RangeOp(rules.SingleResultOp):
    """The numbers from `start` up to but without `limit`, in steps of `delta`."""

    name = "tfl.range"

    start = operand_def(TENSOR)
    limit = operand_def(TENSOR)
    delta = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        rules.check_same_storage(self.operands, "'start', 'limit' and 'delta'")
        start = _number(self.start, "start")
        limit = _number(self.limit, "limit")
        delta = _number(self.delta, "delta")
        if start is None or limit is None or delta is None:
            return (None,)
        if delta == 0 or not (start <= limit if delta > 0 else start >= limit):
            raise VerifyException(f"never gets from {start} to {limit} in steps of {delta}")
        if isinstance(delta, int):
            return (-((start - limit) // delta),)
        with np.errstate(all="ignore"):
            steps = np.ceil((limit - start) / delta)  # in the floats' own precision, as kernels do
        return (int(steps) if np.isfinite(steps) else None,)


def _number(value: SSAValue, what: str) -> Any:
    """A constant scalar as a Python integer or a NumPy float; None for anything else."""
    rules.check_single(value, what)
    array, element = constant_array(value), element_of(value)
    if array is None or not (is_integer(element) or is_float(element)):
        return None
    return array.item() if is_integer(element) else array.flat[0]
