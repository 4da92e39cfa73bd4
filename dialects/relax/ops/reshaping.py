"""Ops that keep a tensor's elements, and change its shape or their order."""

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.dtypes import is_float_dtype
from edgeir.dialects.relax.index_maps import INDEX_MAP, mapped_dims
from edgeir.dialects.relax.info import ShapeInfo, TensorInfo, format_dims
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axes_in, require_same, with_dim
from edgeir.dialects.relax.properties import INTS, SCALAR
from edgeir.dialects.relax.struct_info import SHAPE, TENSOR
from edgeir.dialects.relax.symbolic import Dims, product


@irdl_op_definition
class ReshapeOp(Operator):
    """The elements in another shape, where 0 keeps a dim and one -1 takes what is left."""

    name = "relax.reshape"

    x = operand_def(TENSOR)
    shape = operand_def(SHAPE)

    def infer(self, x: TensorInfo, shape: ShapeInfo) -> TensorInfo:
        if (dims := shape.dims) is None:
            return TensorInfo(shape.rank, x.dtype)
        if any(isinstance(dim, int) and dim <= 0 for dim in dims):
            dims = _filled_in(dims, x.dims)
        if x.dims is not None:
            require_same("count of elements", x=product(x.dims), shape=product(dims))
        return TensorInfo(dims, x.dtype)


def _filled_in(shape: Dims, source: Dims | None) -> Dims:
    """The shape without its 0 and -1 entries."""
    text = f"'shape' {format_dims(shape)}"
    if shape.count(-1) > 1 or any(isinstance(dim, int) and dim < -1 for dim in shape):
        raise VerifyException(f"allows one -1 and no other negative entry in {text}")
    if source is None:
        raise VerifyException(f"needs the dims of 'x' to work out {text}")
    if 0 in shape[len(source) :]:
        raise VerifyException(f"has a 0 in {text} where 'x' {format_dims(source)} has no dim")
    dims = tuple(source[axis] if dim == 0 else dim for axis, dim in enumerate(shape))
    if -1 not in dims:
        return dims
    if (rest := -product(dims)) == 0:
        raise VerifyException(f"cannot work out the -1 in {text}, since another dim is 0")
    return with_dim(dims, dims.index(-1), product(source) // rest)


@irdl_op_definition
class FlattenOp(Operator):
    """The elements as a vector."""

    name = "relax.flatten"

    x = operand_def(TENSOR)

    def infer(self, x: TensorInfo) -> TensorInfo:
        dims = () if x.rank == 0 else x.dims
        return TensorInfo(1 if dims is None else (product(dims),), x.dtype)


@irdl_op_definition
class ExpandDimsOp(Operator):
    """Inserts dims of 1, at these axes of the result."""

    name = "relax.expand_dims"

    x = operand_def(TENSOR)
    axis = INTS.required()

    def infer(self, x: TensorInfo) -> TensorInfo:
        if x.rank is None:
            return x
        rank = x.rank + len(self.option("axis"))
        added = axes_in(self.option("axis"), rank)
        if x.dims is None:
            return TensorInfo(rank, x.dtype)
        kept = iter(x.dims)
        return TensorInfo(tuple(1 if a in added else next(kept) for a in range(rank)), x.dtype)


@irdl_op_definition
class SqueezeOp(Operator):
    """Removes dims of 1: those at the axes, or all."""

    name = "relax.squeeze"

    x = operand_def(TENSOR)
    axis = INTS.optional()

    def infer(self, x: TensorInfo) -> TensorInfo:
        if x.rank is None:
            return x
        if self.option("axis") is None:
            if x.dims is None or not all(isinstance(dim, int) for dim in x.dims):
                return TensorInfo(None, x.dtype)
            return TensorInfo(tuple(dim for dim in x.dims if dim != 1), x.dtype)
        gone = axes_in(self.option("axis"), x.rank)
        if x.dims is None:
            return TensorInfo(x.rank - len(gone), x.dtype)
        for axis in gone:
            if isinstance(x.dims[axis], int) and x.dims[axis] != 1:
                raise VerifyException(f"needs axis {axis} of 'x' to be 1, but it is {x.dims[axis]}")
        return TensorInfo(tuple(dim for a, dim in enumerate(x.dims) if a not in gone), x.dtype)


@irdl_op_definition
class PermuteDimsOp(Operator):
    """Axis j of the result is axis `axes[j]` of x. By default the axes are reversed."""

    name = "relax.permute_dims"

    x = operand_def(TENSOR)
    axes = INTS.optional()

    def infer(self, x: TensorInfo) -> TensorInfo:
        if (axes := self.option("axes")) is None:
            return x if x.dims is None else TensorInfo(x.dims[::-1], x.dtype)
        require_same("rank", x=x.rank, axes=len(axes))
        axes = axes_in(axes, len(axes))
        return TensorInfo(len(axes) if x.dims is None else tuple(x.dims[a] for a in axes), x.dtype)


@irdl_op_definition
class LayoutTransformOp(Operator):
    """Moves each element to where the map sends its index, and fills gaps with `pad_value`."""

    name = "relax.layout_transform"

    x = operand_def(TENSOR)
    index_map = INDEX_MAP.required()
    pad_value = SCALAR.optional()

    def infer(self, x: TensorInfo) -> TensorInfo:
        indices, results = index_map = self.option("index_map")
        require_same("rank", x=x.rank, index_map=len(indices))
        fill = self.option("pad_value")
        if isinstance(fill, float) and x.dtype and not is_float_dtype(x.dtype):
            raise VerifyException(f"has the 'pad_value' {fill}, but 'x' holds {x.dtype}")
        shape = len(results) if x.dims is None else mapped_dims(index_map, x.dims)
        return TensorInfo(shape, x.dtype)
