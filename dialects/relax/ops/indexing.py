"""Ops that read or write chosen elements."""

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import TensorInfo, format_extent
from edgeir.dialects.relax.ops import rules
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.properties import BOOL, DIMS, INT, INTS, one_of
from edgeir.dialects.relax.struct_info import TENSOR
from edgeir.dialects.relax.symbolic import Dim, ceil_div, is_nonnegative, max_dim, min_dim

_TO_THE_END = 2**63 - 1


@irdl_op_definition
class TakeOp(Operator):
    """The slices along an axis that the indices name. Only a vector needs no axis."""

    name = "relax.take"

    x = operand_def(TENSOR)
    indices = operand_def(TENSOR)
    axis = INT.optional()
    mode = one_of("fast", "clip", "wrap", "nan").default("fast")

    def infer(self, x: TensorInfo, indices: TensorInfo) -> TensorInfo:
        rules.require_integers(indices=indices)
        if self.option("axis") is None:
            rules.require_rank(1, x=x)
        if x.rank is None or indices.rank is None:
            return TensorInfo(None, x.dtype)
        axis = rules.axis_in(self.option("axis") or 0, x.rank)
        if x.dims is None or indices.dims is None:
            return TensorInfo(x.rank + indices.rank - 1, x.dtype)
        return TensorInfo(rules.with_dim(x.dims, axis, *indices.dims), x.dtype)


@irdl_op_definition
class StridedSliceOp(Operator):
    """Python's `begin:end:stride` along some axes. `assume_inbound` takes the bounds literally."""

    name = "relax.strided_slice"

    x = operand_def(TENSOR)
    axes = INTS.required()
    begin = DIMS.required()
    end = DIMS.required()
    strides = INTS.optional()
    assume_inbound = BOOL.default(False)

    def infer(self, x: TensorInfo) -> TensorInfo:
        lists = {name: self.option(name) for name in ("axes", "begin", "end", "strides")}
        rules.require_same("length", **{name: len(v) for name, v in lists.items() if v is not None})
        if x.dims is None:
            return x
        axes, begins, ends, strides = lists.values()
        dims, strides = list(x.dims), strides or [1] * len(axes)
        for axis, begin, end, stride in zip(
            rules.axes_in(axes, x.rank), begins, ends, strides, strict=True
        ):
            if stride == 0:
                raise VerifyException(f"has a stride of 0 for axis {axis}")
            if self.option("assume_inbound"):
                length = _steps(begin, end, stride)
                dims[axis] = max(length, 0) if isinstance(length, int) else length
            else:
                dims[axis] = _slice_length(dims[axis], begin, end, stride)
        return TensorInfo(tuple(dims), x.dtype)


def _steps(begin: Dim, end: Dim, stride: int) -> Dim:
    return ceil_div(end - begin, stride) if stride > 0 else ceil_div(begin - end, -stride)


def _slice_length(size: Dim, begin: Dim, end: Dim, stride: int) -> Dim:
    """`len(range(size)[begin:end:stride])`, with no more `min` and `max` than it takes."""

    def is_at_least(a: Dim, b: Dim) -> bool:
        return is_nonnegative(a - b) or is_nonnegative(a - b - size)

    def larger(a: Dim, b: Dim) -> Dim:
        return a if is_at_least(a, b) else b if is_at_least(b, a) else max_dim(a, b)

    def smaller(a: Dim, b: Dim) -> Dim:
        return b if is_at_least(a, b) else a if is_at_least(b, a) else min_dim(a, b)

    def from_front(index: Dim) -> Dim:
        if isinstance(index, int) and abs(index) >= _TO_THE_END:
            return size if index > 0 else -1
        return index if is_at_least(index, 0) else index + size * smaller(larger(-index, 0), 1)

    begin, end = from_front(begin), from_front(end)
    if stride > 0:
        return larger(_steps(larger(begin, 0), smaller(end, size), stride), 0)
    return larger(_steps(smaller(begin, size - 1), larger(end, -1), stride), 0)


@irdl_op_definition
class DynamicStridedSliceOp(Operator):
    """A slice along every axis, with bounds that are known only at run time."""

    name = "relax.dynamic_strided_slice"

    x = operand_def(TENSOR)
    begin = operand_def(TENSOR)
    end = operand_def(TENSOR)
    strides = operand_def(TENSOR)

    def infer(
        self, x: TensorInfo, begin: TensorInfo, end: TensorInfo, strides: TensorInfo
    ) -> TensorInfo:
        if x.rank is None:
            return x
        bounds = {"begin": begin, "end": end, "strides": strides}
        for name, bound in bounds.items():
            if bound.dims != (x.rank,):
                raise VerifyException(
                    f"needs '{name}' to be [{x.rank}], with an entry for each axis of 'x', "
                    f"but it is {format_extent(bound.shape)}"
                )
        rules.require_dtype("int64", **bounds)
        return TensorInfo(x.rank, x.dtype)


@irdl_op_definition
class ScatterElementsOp(Operator):
    """The data with updates written, or reduced, into the places that the indices name."""

    name = "relax.scatter_elements"

    data = operand_def(TENSOR)
    indices = operand_def(TENSOR)
    updates = operand_def(TENSOR)
    axis = INT.default(0)
    reduction = one_of("update", "add", "mul", "mean", "min", "max").default("update")

    def infer(self, data: TensorInfo, indices: TensorInfo, updates: TensorInfo) -> TensorInfo:
        if data.rank is None:
            return data
        rules.axis_in(self.option("axis"), data.rank)
        if indices.rank is not None and updates.rank is not None:
            rules.require_same("rank", data=data.rank, indices=indices.rank, updates=updates.rank)
        rules.require_same("dtype", data=data.dtype, updates=updates.dtype)
        rules.require_integers(indices=indices)
        rules.require_same_dims(indices=indices, updates=updates)
        return data
