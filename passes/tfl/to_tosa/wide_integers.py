"""Which tensors of 64-bit integers can travel in TOSA's 32 bits."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from xdsl.dialects.builtin import i1, i64
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import (
    constant_array,
    dtype_of,
    element_of,
    is_constant,
    shape_of,
    static_shape,
    storage_of,
)
from edgeir.dialects.core.constraints import ANY_INDICES, constraint_of
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.tfl.ops.joining import AxisSplitOp, JoiningOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp
from edgeir.dialects.tfl.ops.rules import MovementOp

Bounds = tuple[float, float]

_I32: Bounds = (-(2**31), 2**31 - 1)
_ANY: Bounds = (-math.inf, math.inf)
_Moving = MovementOp | JoiningOp | AxisSplitOp | tfl.UnpackOp | tfl.FillOp | tfl.OneHotOp
_Choosing = tfl.MaximumOp | tfl.MinimumOp | tfl.SelectOp | tfl.SelectV2Op | tfl.TopKV2Op
_Copying = (
    tfl.ReshapeOp | tfl.SqueezeOp | tfl.ExpandDimsOp | tfl.TransposeOp | JoiningOp | AxisSplitOp
)
"""The ops whose results have every number of their data."""


def too_wide(root: Operation) -> Iterator[SSAValue]:
    """The i64 values that may exceed 32 bits, but for those that merely follow from another.

    A constant is judged where it is converted, since a bound of a slice never is.
    """
    bounds: dict[SSAValue, Bounds] = {}
    for op in root.walk():
        arguments = [each for r in op.regions for block in r.blocks for each in block.args]
        for value in filter(_is_wide, (*arguments, *op.results)):
            low, high = bounds[value] = _bounds(value, bounds)
            if not is_constant(value) and not _I32[0] <= low <= high <= _I32[1]:
                bounds[value] = _I32
                if not _must_fit(value, is_input=isinstance(op, FuncOp)):
                    yield value


def _is_wide(value: SSAValue) -> bool:
    return storage_of(element_of(value)) == i64


def _data(op: Operation) -> list[SSAValue]:
    """The i64 operands that are no sizes, axes or positions."""
    definitions = op.get_irdl_definition().operands  # type: ignore[attr-defined]
    named = (getattr(op, name) for name, d in definitions if constraint_of(d) not in ANY_INDICES)
    values = (each for one in named for each in (one if isinstance(one, tuple) else [one]))
    return [value for value in values if value is not None and _is_wide(value)]


def _must_fit(value: SSAValue, is_input: bool) -> bool:
    """Whether the model runs only if the numbers are small, or reads only an input's low bits."""

    def demands_it(op: Operation, index: int) -> bool:
        if isinstance(op, tfl.GatherOp | tfl.GatherNdOp | tfl.EmbeddingLookupOp):
            return index == (0 if isinstance(op, tfl.EmbeddingLookupOp) else 1)
        if isinstance(op, tfl.CastOp):
            return is_input and is_integer(element_of(op.output)) and not _is_wide(op.output)
        is_copied = isinstance(op, _Copying) and value in _data(op)
        return is_copied and all(_must_fit(result, is_input) for result in op.results)

    return all(demands_it(use.operation, use.index) for use in value.uses)


def _bounds(value: SSAValue, known: dict[SSAValue, Bounds]) -> Bounds:
    op = value.owner
    if (array := constant_array(value)) is not None:
        return (int(array.min()), int(array.max())) if array.size else (0, 0)
    if isinstance(op, ArgReductionOp | tfl.ShapeOp | tfl.RankOp | tfl.WhereOp):
        return 0, _count(op.operands[0])
    if isinstance(op, tfl.CastOp) and not _is_wide(op.input):
        if (source := storage_of(element_of(op.input))) == i1:
            return 0, 1
        limits = np.iinfo(dtype_of(source)) if is_integer(source) else None
        return _ANY if limits is None else (limits.min, limits.max)
    if not isinstance(op, tfl.PureOp):
        return _ANY
    if isinstance(op, tfl.TopKV2Op) and value is op.indices:
        return 0, _count(op.input)
    operands = [known.get(operand, _ANY) for operand in _data(op)]
    ends = [end for pair in operands for end in pair]
    if isinstance(op, tfl.AddOp | tfl.SubOp | tfl.MulOp):
        combine = {tfl.AddOp: np.add, tfl.SubOp: np.subtract, tfl.MulOp: np.multiply}[type(op)]
        ends = [combine(float(a), float(b)) for a, b in product(*operands)]
    elif isinstance(op, tfl.SumOp | tfl.CumsumOp):
        ends = [end * _count(op.input) for end in ends]
    elif isinstance(op, tfl.NegOp | tfl.AbsOp | tfl.DivOp | tfl.FloorDivOp | tfl.FloorModOp):
        ends += [-end for end in ends]
    elif not isinstance(op, _Moving | _Choosing | tfl.CastOp | tfl.EmbeddingLookupOp):
        return _ANY
    # Padding and empty sums bring in zeros.
    return min([0, *ends]), max([0, *ends])


def _count(value: SSAValue) -> float:
    shape = static_shape(shape_of(value))
    return _I32[1] if shape is None else max(math.prod(shape), len(shape))
