"""The ops on plain tensors."""

from abc import ABC
from typing import Self

from numpy.typing import ArrayLike
from xdsl.ir import SSAValue
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import Shape, one_of, shape_of
from edgeir.dialects.core.builder import data_array
from edgeir.dialects.core.constants import elements_type, is_elements
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.ops import ElementsOp, Materializer
from edgeir.dialects.core.shapes import (
    compatible,
    format_shape,
    merge_shapes,
    permuted,
    product,
    reduced,
    total,
)
from edgeir.dialects.core.staging import stage
from edgeir.dialects.loco.base import PAIRS, SIZES, UNSIGNED, FloatOp, LocoOp, dims_of
from edgeir.dialects.loco.domains import TENSOR


def _unsigned(axes: tuple[int, ...], name: str) -> tuple[int, ...]:
    if any(axis < 0 for axis in axes):
        raise VerifyException(f"has a negative axis in '{name}' {list(axes)}")
    return axes


def _check_axis(axis: int, rank: int) -> int:
    if axis >= rank:
        raise VerifyException(f"has axis {axis}, but its input has rank {rank}")
    return axis


@irdl_op_definition
class ConstGenOp(ElementsOp, LocoOp):
    """A constant tensor."""

    name = "loco.const_gen"

    output = result_def(TENSOR)
    traits = traits_def(ConstantLike())

    def print(self, printer: Printer) -> None:
        printer.print_op_attributes(self.attributes)
        printer.print_string(" ")
        printer.print_attribute(self.value)
        if self.output.type != elements_type(self.value):
            printer.print_string(" -> ")
            printer.print_attribute(self.output.type)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        attributes = parser.parse_optional_attr_dict()
        start, value = parser.pos, parser.parse_attribute()
        if not is_elements(value):
            parser.raise_error("expected a constant such as 'dense<1.0> : tensor<2xf32>'", start)
        type = (
            parser.parse_type() if parser.parse_optional_punctuation("->") else elements_type(value)
        )
        return cls.create(result_types=[type], properties={"value": value}, attributes=attributes)


LocoOp.MATERIALIZER = Materializer(lambda array, _: ConstGenOp.from_array(array))


def const_gen(value: ArrayLike) -> SSAValue:
    """A constant tensor."""
    return stage(ConstGenOp.from_array(data_array(value, None))).output


@irdl_op_definition
class TensorReduceOp(LocoOp):
    """Reduces a set of axes, which stay with size 1."""

    name = "loco.tensor_reduce"

    input = operand_def(TENSOR)
    func = one_of("mean", "sum", "max", "min", "prod").required()
    axes = I64_ARRAY.required()
    output = result_def(TENSOR)

    @property
    def reduced_axes(self) -> tuple[int, ...]:
        """The axes in ascending order."""
        return tuple(sorted(self.option("axes")))

    def infer_shape(self) -> Shape:
        axes = _unsigned(self.option("axes"), "axes")
        if len(set(axes)) != len(axes):
            raise VerifyException(f"repeats an axis in 'axes' {list(axes)}")
        return reduced(dims_of(self.input), axes, keep_dims=True)


@irdl_op_definition
class TensorTransposeOp(LocoOp):
    """Permutes axes: axis `i` of the result is axis `perm[i]` of the input."""

    name = "loco.tensor_transpose"

    input = operand_def(TENSOR)
    perm = I64_ARRAY.required()
    output = result_def(TENSOR)

    @property
    def permutation(self) -> tuple[int, ...]:
        return _unsigned(self.option("perm"), "perm")

    def infer_shape(self) -> Shape:
        return permuted(shape_of(self.input), self.permutation)


@irdl_op_definition
class FixedReshapeOp(LocoOp):
    """Gives the elements another shape, in row-major order."""

    name = "loco.fixed_reshape"

    input = operand_def(TENSOR)
    shape = SIZES.required()
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        old, new = dims_of(self.input), self.option("shape")
        if product(old) not in (None, product(new)):
            raise VerifyException(f"cannot reshape {format_shape(old)} to {format_shape(new)}")
        return tuple(new)


class AxisOp(LocoOp, ABC):
    """An op that works along one axis of its first operand."""

    axis = UNSIGNED.default(0)

    @property
    def checked_axis(self) -> int:
        return _check_axis(self.option("axis"), len(dims_of(self.operands[0])))


@irdl_op_definition
class TensorConcatOp(AxisOp):
    """Joins two tensors along an axis."""

    name = "loco.tensor_concat"

    lhs = operand_def(TENSOR)
    rhs = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        lhs, rhs, axis = dims_of(self.lhs), dims_of(self.rhs), self.checked_axis
        left, right = (dims[:axis] + dims[axis + 1 :] for dims in (lhs, rhs))
        if len(lhs) != len(rhs) or not compatible(left, right):
            raise VerifyException(
                f"cannot join {format_shape(lhs)} and {format_shape(rhs)} along axis {axis}"
            )
        others = merge_shapes(left, right, "'lhs' and 'rhs'") or ()
        return (*others[:axis], total((lhs[axis], rhs[axis])), *others[axis:])


@irdl_op_definition
class TensorSoftmaxOp(AxisOp, FloatOp):
    """The softmax along an axis."""

    name = "loco.tensor_softmax"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        _check_axis(self.option("axis"), len(dims := dims_of(self.input)))
        return dims


@irdl_op_definition
class TensorBroadcastOp(LocoOp):
    """Repeats axes of size 1. `mapping` pairs each with its new size."""

    name = "loco.tensor_broadcast"

    input = operand_def(TENSOR)
    mapping = PAIRS.required()
    output = result_def(TENSOR)

    @property
    def new_sizes(self) -> dict[int, int]:
        return dict(self.option("mapping"))

    def infer_shape(self) -> Shape:
        dims, sizes = dims_of(self.input), self.new_sizes
        if len(sizes) != len(self.mapping):
            raise VerifyException("repeats an axis in 'mapping'")
        for axis in sizes:
            if (size := dims[_check_axis(axis, len(dims))]) != 1:
                raise VerifyException(
                    f"needs size 1 on axis {axis}, but it has {'?' if size is None else size}"
                )
        return tuple(sizes.get(axis, size) for axis, size in enumerate(dims))


@irdl_op_definition
class TensorConstantPadOp(LocoOp):
    """Pads with `constant`, of shape [1]. `padding` has a front and a back for each axis."""

    name = "loco.tensor_constant_pad"

    input = operand_def(TENSOR)
    constant = operand_def(TENSOR)
    padding = PAIRS.required()
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        dims, padding = dims_of(self.input), self.option("padding")
        if (shape := dims_of(self.constant)) != (1,):
            raise VerifyException(
                f"needs 'constant' of shape [1], but it has {format_shape(shape)}"
            )
        if len(padding) != len(dims):
            raise VerifyException(
                f"has a 'padding' of length {len(padding)} for an input of rank {len(dims)}"
            )
        return tuple(total((size, *pair)) for size, pair in zip(dims, padding, strict=True))
