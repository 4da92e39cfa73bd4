"""Ops that repeat elements to fill a shape, and the sums that undo a broadcast."""

import operator
from collections.abc import Callable
from itertools import zip_longest
from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import Extent, ShapeInfo, TensorInfo, format_dims
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axis_in, rank_of, require_rank, with_dim
from edgeir.dialects.relax.properties import DTYPE, INT, list_of
from edgeir.dialects.relax.struct_info import SHAPE, TENSOR
from edgeir.dialects.relax.symbolic import Dim, differ, product
from edgeir.dialects.relax.vdevices import First

_COUNT = INT.where("an integer that is not negative", lambda count: count >= 0)


def _require_broadcast(clash: Callable[[Dim, Dim], bool], /, **shapes: Extent) -> None:
    """The first shape broadcasts to the second. A dim other than 1 must not `clash`."""
    (name, small), (full_name, full) = shapes.items()
    rank, full_rank = rank_of(small), rank_of(full)
    if rank is not None and full_rank is not None and rank > full_rank:
        raise VerifyException(
            f"needs '{name}' to broadcast to '{full_name}', but rank {rank} is above {full_rank}"
        )
    if isinstance(small, tuple) and isinstance(full, tuple):
        for dim, full_dim in zip(reversed(small), reversed(full), strict=False):
            if dim != 1 and clash(dim, full_dim):
                raise VerifyException(
                    f"needs '{name}' {format_dims(small)} to broadcast to '{full_name}' "
                    f"{format_dims(full)}, but {dim} is not known to be 1 or {full_dim}"
                )


@irdl_op_definition
class FullOp(Operator):
    """A tensor with one value throughout."""

    name = "relax.full"

    shape = operand_def(SHAPE)
    fill_value = operand_def(TENSOR)
    dtype = DTYPE.optional()

    def infer(self, shape: ShapeInfo, fill_value: TensorInfo) -> TensorInfo:
        require_rank(0, fill_value=fill_value)
        return TensorInfo(shape.shape, self.option("dtype") or fill_value.dtype)


@irdl_op_definition
class BroadcastToOp(Operator):
    """Repeats dims of 1, and adds leading ones, to reach a shape."""

    name = "relax.broadcast_to"

    x = operand_def(TENSOR)
    shape = operand_def(SHAPE)

    def infer(self, x: TensorInfo, shape: ShapeInfo) -> TensorInfo:
        _require_broadcast(differ, x=x.shape, shape=shape.shape)
        return TensorInfo(shape.shape, x.dtype)


@irdl_op_definition
class CollapseSumToOp(Operator):
    """Sums over the axes along which the shape would broadcast to the data's."""

    name = "relax.collapse_sum_to"

    data = operand_def(TENSOR)
    shape = operand_def(SHAPE)

    def infer(self, data: TensorInfo, shape: ShapeInfo) -> TensorInfo:
        _require_broadcast(operator.ne, shape=shape.shape, data=data.shape)
        return TensorInfo(shape.shape, data.dtype)


@irdl_op_definition
class CollapseSumLikeOp(Operator):
    """`collapse_sum_to` the shape of another tensor, and on its device if it has one."""

    name = "relax.collapse_sum_like"
    VDEVICE: ClassVar = First("collapse_target", "data")

    data = operand_def(TENSOR)
    collapse_target = operand_def(TENSOR)

    def infer(self, data: TensorInfo, target: TensorInfo) -> TensorInfo:
        _require_broadcast(operator.ne, collapse_target=target.shape, data=data.shape)
        return TensorInfo(target.shape, data.dtype)


@irdl_op_definition
class RepeatOp(Operator):
    """Repeats each element along an axis, or in the flattened tensor."""

    name = "relax.repeat"

    data = operand_def(TENSOR)
    repeats = _COUNT.required()
    axis = INT.optional()

    def infer(self, data: TensorInfo) -> TensorInfo:
        repeats, dims = self.option("repeats"), data.dims
        if self.option("axis") is None:
            return TensorInfo(1 if dims is None else (product(dims) * repeats,), data.dtype)
        axis = axis_in(self.option("axis"), data.rank)
        if dims is None:
            return data
        return TensorInfo(with_dim(dims, axis, dims[axis] * repeats), data.dtype)


@irdl_op_definition
class TileOp(Operator):
    """Repeats the whole tensor along each axis. Shape and `repeats` align at the right."""

    name = "relax.tile"

    data = operand_def(TENSOR)
    repeats = list_of(_COUNT, "a list of integers that are not negative").required()

    def infer(self, data: TensorInfo) -> TensorInfo:
        repeats = self.option("repeats")
        if data.dims is None:
            return (
                data if data.rank is None else TensorInfo(max(data.rank, len(repeats)), data.dtype)
            )
        pairs = zip_longest(reversed(data.dims), reversed(repeats), fillvalue=1)
        return TensorInfo(tuple(map(product, pairs))[::-1], data.dtype)
