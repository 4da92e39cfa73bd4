"""Reductions, searches and scans."""

from abc import ABC
from collections.abc import Sequence

from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.relax.info import Extent, Info, TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axes_in, axis_in
from edgeir.dialects.relax.properties import BOOL, DTYPE, INT, INTS
from edgeir.dialects.relax.struct_info import TENSOR
from edgeir.dialects.relax.symbolic import product


def _reduced(x: TensorInfo, axis: Sequence[int] | None, keepdims: bool) -> Extent:
    if axis is None:
        return () if not keepdims else None if x.rank is None else (1,) * x.rank
    if x.rank is None:
        return None
    gone = axes_in(axis, x.rank)
    if x.dims is None:
        return (x.rank if keepdims else x.rank - len(gone)) or ()
    if keepdims:
        return tuple(1 if index in gone else dim for index, dim in enumerate(x.dims))
    return tuple(dim for index, dim in enumerate(x.dims) if index not in gone)


class ReductionOp(Operator, ABC):
    """A reduction. Without `axis` it reduces all axes, and with an empty list none."""

    x = operand_def(TENSOR)
    axis = INTS.optional()
    keepdims = BOOL.default(False)

    def infer(self, x: TensorInfo) -> TensorInfo:
        return TensorInfo(_reduced(x, self.option("axis"), self.option("keepdims")), x.dtype)


class SearchOp(Operator, ABC):
    """A search along an axis. Without `axis` it searches the flattened tensor."""

    x = operand_def(TENSOR)
    axis = INT.optional()
    keepdims = BOOL.default(False)

    def infer(self, x: TensorInfo) -> TensorInfo:
        axes = None if (axis := self.option("axis")) is None else [axis]
        return TensorInfo(_reduced(x, axes, self.option("keepdims")), "int64")


@irdl_op_definition
class SumOp(ReductionOp):
    """The sum over axes."""

    name = "relax.sum"


@irdl_op_definition
class ProdOp(ReductionOp):
    """The product over axes."""

    name = "relax.prod"


@irdl_op_definition
class MeanOp(ReductionOp):
    """The mean over axes."""

    name = "relax.mean"


@irdl_op_definition
class StdOp(ReductionOp):
    """The standard deviation over axes."""

    name = "relax.std"


@irdl_op_definition
class VarianceOp(ReductionOp):
    """The mean squared deviation over axes."""

    name = "relax.variance"


@irdl_op_definition
class MaxOp(ReductionOp):
    """The largest element over axes."""

    name = "relax.max"


@irdl_op_definition
class MinOp(ReductionOp):
    """The smallest element over axes."""

    name = "relax.min"


@irdl_op_definition
class ArgmaxOp(SearchOp):
    """The index of the largest element."""

    name = "relax.argmax"


@irdl_op_definition
class ArgminOp(SearchOp):
    """The index of the smallest element."""

    name = "relax.argmin"


@irdl_op_definition
class CumsumOp(Operator):
    """Running sums along an axis, or of the flattened tensor."""

    name = "relax.cumsum"

    data = operand_def(TENSOR)
    axis = INT.optional()
    dtype = DTYPE.optional()
    exclusive = BOOL.default(False)

    def infer(self, data: TensorInfo) -> TensorInfo:
        shape = data.shape
        if (axis := self.option("axis")) is not None:
            axis_in(axis, data.rank)
        elif shape is not None:
            shape = 1 if data.dims is None else (product(data.dims),)
        return TensorInfo(shape, self.option("dtype") or data.dtype)


@irdl_op_definition
class UniqueOp(Operator):
    """The distinct elements or slices; in a tuple, if indices or counts are asked for too."""

    name = "relax.unique"

    x = operand_def(TENSOR)
    sorted = BOOL.default(True)
    return_index = BOOL.default(False)
    return_inverse = BOOL.default(False)
    return_counts = BOOL.default(False)
    axis = INT.optional()

    def infer(self, x: TensorInfo) -> Info:
        vector: Extent = (1,) if x.rank == 0 else 1
        if (axis := self.option("axis")) is not None:
            axis_in(axis, x.rank)
        values = TensorInfo(vector if axis is None else x.rank, x.dtype)
        extras = sum(map(self.option, ("return_index", "return_inverse", "return_counts")))
        return (values, *[TensorInfo(vector, "int64")] * extras) if extras else values
