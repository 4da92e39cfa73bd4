"""The ops that move elements, and compute nothing."""

from functools import reduce

from xdsl.dialects.builtin import i32
from xdsl.irdl import operand_def, result_def, traits_def, var_operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    I32,
    TENSOR,
    AxisMap,
    Dims,
    MappedAxis,
    ReshapeLike,
    Shape,
    element_of,
    shape_of,
)
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Dim, format_shape, merge_shapes, product, total
from edgeir.dialects.tosa.constraints import SHAPE, integers, scalar_like
from edgeir.dialects.tosa.ops.base import (
    PureOp,
    checked_axis,
    common_rank,
    entries,
    signless,
)
from edgeir.dialects.tosa.profiles import (
    MOVABLE,
    Types,
)


@lazy_op_definition
class ConcatOp(PureOp):
    """The tensors, one after another along the axis."""

    name = "tosa.concat"

    input1 = var_operand_def(TENSOR)
    axis = I32.required()
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        if len({signless(element_of(each)) for each in self.input1}) != 1:
            raise VerifyException("needs at least one operand, and all of one element type")
        rank = common_rank(self.input1)
        axis = checked_axis(self.option("axis"), None if rank is None else (None,) * rank)
        if rank is None:
            return None
        shapes = [shape_of(each) or (None,) * rank for each in self.input1]
        across: list[Shape] = [(*shape[:axis], None, *shape[axis + 1 :]) for shape in shapes]
        merged = reduce(lambda a, b: merge_shapes(a, b, "its operands, but for the axis,"), across)
        assert merged is not None
        return *merged[:axis], total(shape[axis] for shape in shapes), *merged[axis + 1 :]

    def axis_map(self) -> AxisMap:
        rank, operands = known_rank(self.input1[0]), range(len(self.input1))
        axes = axes_in_order(rank, operands, along=[self.option("axis")])
        return AxisMap(axes, is_permutable=True, axis_property="axis")


@lazy_op_definition
class PadOp(PureOp):
    """The tensor, with `pad_const` around it. `padding` has a before and an after for each axis."""

    name = "tosa.pad"

    input1 = operand_def(TENSOR)
    padding = operand_def(SHAPE)
    pad_const = operand_def(scalar_like("input1"))
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        if (shape := shape_of(self.input1)) is None:
            return None
        padding = entries(self.padding, 2 * len(shape), "padding")
        if any(amount is not None and amount < -1 for amount in padding):
            raise VerifyException(f"has a negative 'padding' {format_shape(padding)}")
        known = [None if amount == -1 else amount for amount in padding]
        return tuple(map(total, zip(shape, known[::2], known[1::2], strict=True)))


def reshaped(shape: Shape, sizes: Dims) -> Dims:
    """The sizes, with what is left of the shape in the place of a -1."""
    if sizes.count(-1) > 1 or any(size is not None and size < -1 for size in sizes):
        raise VerifyException(f"cannot reshape to {format_shape(sizes)}")
    count = None if shape is None else product(shape)
    stated = product(size for size in sizes if size != -1)
    if count is None or stated is None:
        return tuple(None if size == -1 else size for size in sizes)
    if (not stated or count % stated) if -1 in sizes else count != stated:
        raise VerifyException(f"cannot reshape {format_shape(shape)} to {format_shape(sizes)}")
    return tuple(count // stated if size == -1 else size for size in sizes)


@lazy_op_definition
class ReshapeOp(PureOp):
    """The same elements in another shape. One size may be -1, for what is left."""

    name = "tosa.reshape"

    input1 = operand_def(TENSOR)
    shape = operand_def(SHAPE)
    output = result_def(TENSOR)
    traits = traits_def(ReshapeLike(), Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        return reshaped(shape_of(self.input1), entries(self.shape, None, "shape"))


@lazy_op_definition
class ReverseOp(PureOp):
    """The tensor, backwards along the axis."""

    name = "tosa.reverse"

    input1 = operand_def(TENSOR)
    axis = I32.required()
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        checked_axis(self.option("axis"), shape := shape_of(self.input1))
        return shape

    def axis_map(self) -> AxisMap:
        axes = axes_in_order(known_rank(self.input1), along=[self.option("axis")])
        return AxisMap(axes, is_permutable=True, axis_property="axis")


@lazy_op_definition
class SliceOp(PureOp):
    """The block of `size` at `start`. A size of -1 reaches to the end."""

    name = "tosa.slice"

    input1 = operand_def(TENSOR)
    start = operand_def(SHAPE)
    size = operand_def(SHAPE)
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input1)
        sizes = entries(self.size, None if shape is None else len(shape), "size")
        starts = entries(self.start, len(sizes), "start")

        def along(axis: int, start: Dim, size: Dim) -> Dim:
            whole = None if shape is None else shape[axis]
            if whole is None or start is None or size is None or start == -1:
                return None if size == -1 else size
            taken = whole - start if size == -1 else size
            if not 0 <= start < whole:
                raise VerifyException(f"has a 'start' of {start}, outside [0, {whole - 1}]")
            if not 1 <= taken <= whole - start:
                raise VerifyException(f"has a 'size' of {size}, outside [1, {whole - start}]")
            return taken

        return tuple(map(along, range(len(sizes)), starts, sizes))


@lazy_op_definition
class TileOp(PureOp):
    """The tensor, repeated along each axis."""

    name = "tosa.tile"

    input1 = operand_def(TENSOR)
    multiples = operand_def(SHAPE)
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input1)
        multiples = entries(self.multiples, None if shape is None else len(shape), "multiples")
        if any(times is not None and times < 1 and times != -1 for times in multiples):
            raise VerifyException(f"needs positive 'multiples', but has {format_shape(multiples)}")
        known = [None if times == -1 else times for times in multiples]
        return tuple(map(product, zip(shape or [None] * len(known), known, strict=True)))


@lazy_op_definition
class TransposeOp(PureOp):
    """Axis i of the result is axis `perms[i]` of the tensor."""

    name = "tosa.transpose"

    input1 = operand_def(TENSOR)
    perms = integers(None, element=i32).required()
    output = result_def(TENSOR)
    traits = traits_def(Types(*MOVABLE))

    def infer_shape(self) -> Shape:
        perms, shape = self.option("perms"), shape_of(self.input1)
        rank = len(perms if shape is None else shape)
        if sorted(perms) != list(range(rank)):
            raise VerifyException(f"needs 'perms' to order {rank} axes, but it is {list(perms)}")
        return tuple(None if shape is None else shape[axis] for axis in perms)

    def axis_map(self) -> AxisMap:
        perms = self.option("perms")
        return AxisMap([MappedAxis({0: axis}, perms.index(axis)) for axis in range(len(perms))])
