"""A dialect whose ops say nothing of themselves but a trait."""

import numpy as np
from xdsl.dialects.builtin import FloatAttr
from xdsl.ir import Dialect
from xdsl.irdl import (
    IRDLOperation,
    attr_def,
    irdl_op_definition,
    operand_def,
    result_def,
    traits_def,
)
from xdsl.traits import MemoryWriteEffect, Pure

from edgeir.dialects import register_dialect
from edgeir.dialects.core import F32, TENSOR, Elementwise, ReshapeLike, TensorOp, kernel


@irdl_op_definition
class CubeOp(TensorOp):
    name = "mine.cube"

    input = operand_def(TENSOR)
    scale = F32.default(1.0)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise())


@irdl_op_definition
class BlendOp(IRDLOperation):
    """A plain xDSL op, with an attribute in place of a property."""

    name = "mine.blend"

    lhs = operand_def()
    rhs = operand_def()
    weight = attr_def(FloatAttr)
    output = result_def()
    traits = traits_def(Elementwise())


@irdl_op_definition
class SinCosOp(IRDLOperation):
    name = "mine.sincos"

    input = operand_def()
    sin = result_def()
    cos = result_def()
    traits = traits_def(Elementwise())


@irdl_op_definition
class TraceOp(IRDLOperation):
    name = "mine.trace"

    input = operand_def()
    output = result_def()
    traits = traits_def(Elementwise(), MemoryWriteEffect())


@irdl_op_definition
class FlattenOp(IRDLOperation):
    name = "mine.flatten"

    input = operand_def()
    output = result_def()
    traits = traits_def(ReshapeLike(), Pure())


@irdl_op_definition
class SortOp(TensorOp):
    name = "mine.sort"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)


register_dialect(Dialect("mine", [CubeOp, BlendOp, SinCosOp, TraceOp, FlattenOp, SortOp]))


@kernel
def cube(op: CubeOp):
    scale = op.option("scale")
    return lambda x: scale * x**3


@kernel
def blend(op: BlendOp):
    weight = op.weight.value.data
    return lambda x, y: x + weight * (y - x)


@kernel
def sincos(op: SinCosOp):
    return lambda x: (np.sin(x), np.cos(x))


@kernel
def trace(op: TraceOp):
    return lambda x: x


@kernel
def flatten(op: FlattenOp):
    return lambda x: x.ravel()


@kernel
def sort(op: SortOp):
    return np.sort
