"""How each kind of op does the same work on transposed tensors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import Array, QuantizedType
from edgeir.dialects.core.shapes import element_of, permuted
from edgeir.dialects.tfl.ops.activation import LastAxisOp
from edgeir.dialects.tfl.ops.base import PureOp
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.ops.comparison import SelectionOp
from edgeir.dialects.tfl.ops.joining import AxisSplitOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp, ReductionOp
from edgeir.dialects.tfl.ops.rules import UnaryOp
from edgeir.passes import constant, decline, known, require
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.optimize.transposes.costs import is_transposable
from edgeir.passes.tfl.optimize.transposes.weights import is_weight, needs_transposing
from edgeir.passes.tfl.permutations import (
    Perm,
    extended,
    is_identity,
    restricted,
    through_reshape,
)

ELEMENTWISE = (
    UnaryOp,
    BinaryOp,
    SelectionOp,
    tfl.AddNOp,
    tfl.PReluOp,
    tfl.QuantizeOp,
    tfl.DequantizeOp,
)
_RESHAPES = (tfl.ReshapeOp, tfl.SqueezeOp, tfl.ExpandDimsOp)
_UNKNOWN_AXIS = "an axis is not a constant"


@dataclass
class Move:
    """What changes about an op in another layout. Operands go by their index."""

    op: PureOp
    inputs: dict[int, Perm]
    output: Perm
    """For each of the results."""
    parameters: dict[int, Array] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    weights: dict[int, Perm] = field(default_factory=dict)

    @property
    def is_reshape(self) -> bool:
        return isinstance(self.op, _RESHAPES)

    def tensors(self) -> dict[SSAValue, Perm]:
        """Those that it reads or writes in another layout than before."""
        results = () if is_identity(self.output) else self.op.results
        inputs = {self.op.operands[index]: perm for index, perm in self.inputs.items()}
        return inputs | dict.fromkeys(results, self.output)


def move_of(op: Operation, value: SSAValue, perm: Perm) -> Move:
    """The op with one of its operands or results transposed. Declines if there is none."""
    if not isinstance(op, PureOp) or not is_pure(op):
        decline("the op is bound to its layout")
    move = _move(op, value, perm)
    for index, wanted in list(move.inputs.items()):
        operand = op.operands[index]
        if is_identity(wanted):
            del move.inputs[index]
        elif is_weight(operand):
            del move.inputs[index]
            if needs_transposing(operand, wanted):
                move.weights[index] = wanted
    tensors = move.tensors()
    require(tensors.get(value) == perm, "the value is a parameter of the op")
    require(all(map(is_transposable, tensors)), "LiteRT cannot transpose one of the tensors")
    return move


def _move(op: PureOp, value: SSAValue, perm: Perm) -> Move:
    if isinstance(op, ELEMENTWISE):
        return _elementwise(op, perm)
    if isinstance(op, _RESHAPES):
        return _reshape(op, value, perm)
    if isinstance(op, (ReductionOp, ArgReductionOp)):
        return _reduction(op, value, perm)
    if isinstance(op, tfl.StridedSliceOp):
        return _strided_slice(op, value, perm)
    if isinstance(op, (PaddingOp, tfl.SliceOp, tfl.TileOp)):
        require(value is op.input or value is op.output, "the value is a parameter of the op")
        by_axis = (1, 2) if isinstance(op, tfl.SliceOp) else (1,)
        return Move(op, {0: perm}, perm, _reordered(op, by_axis, perm))
    if isinstance(op, (tfl.ConcatenationOp, tfl.PackOp, tfl.UnpackOp, AxisSplitOp)):
        return _along_axis(op, value, perm)
    decline("the op is bound to its layout")


def _elementwise(op: PureOp, perm: Perm) -> Move:
    rank = len(dims(op.results[0]))
    perm = extended([axis + rank - len(perm) for axis in perm], rank)
    if isinstance(op, (LastAxisOp, tfl.LocalResponseNormalizationOp)):
        require(perm[-1] == rank - 1, "the op works along the last axis")
    inputs: dict[int, Perm] = {}
    for index, operand in enumerate(op.operands):
        shape = dims(operand)
        missing = rank - len(shape)
        require(not missing or not isinstance(op, tfl.SelectOp), "it selects whole rows")
        if is_weight(operand) or not missing:
            inputs[index] = perm
        elif any(size != 1 for size in shape):
            require(min(perm[missing:]) == missing, "a broadcast operand would need a reshape")
            inputs[index] = restricted(perm, range(missing, rank))
    return Move(op, inputs, perm)


def _reshape(op: PureOp, value: SSAValue, perm: Perm) -> Move:
    input, output = op.operands[0], op.results[0]
    require(value is input or value is output, "the value is a parameter of the op")
    other = output if value is input else input
    carried = known(through_reshape(perm, dims(value), dims(other)), "it parts merged axes")
    before, after = (perm, carried) if value is input else (carried, perm)
    sizes = [-1 if size is None else size for size in permuted(dims(output), after)]
    return Move(op, {0: before}, after, {1: np.array(sizes, np.int32)})


def _with_and_without(
    axes: Iterable[int], rank: int, perm: Perm, is_without: bool
) -> tuple[Perm, Perm]:
    """The permutations of a tensor and of one that lacks some of its axes, given either."""
    kept = sorted(set(range(rank)).difference(axes))
    require(len(perm) == (len(kept) if is_without else rank), "the value is a parameter of the op")
    whole = extended([kept[axis] for axis in perm], rank) if is_without else perm
    return whole, restricted(whole, kept)


def _reduction(op: ReductionOp | ArgReductionOp, value: SSAValue, perm: Perm) -> Move:
    if isinstance(op, (tfl.MeanOp, tfl.SumOp, tfl.ReduceProdOp)):
        # LiteRT picks a kernel by the axes, and they round differently.
        require(not isinstance(element_of(op.input), QuantizedType), "it would round differently")
    if isinstance(op, ReductionOp):
        axes, keeps_dims = known(op.reduced_axes, _UNKNOWN_AXIS), op.option("keep_dims")
    else:
        axes, keeps_dims = (known(op.normalized_axis, _UNKNOWN_AXIS),), False
    rank = len(dims(op.input))
    before, after = _with_and_without(() if keeps_dims else axes, rank, perm, value is op.output)
    return Move(op, {0: before}, after, {1: np.array(sorted(map(before.index, axes)), np.int32)})


def _strided_slice(op: tfl.StridedSliceOp, value: SSAValue, perm: Perm) -> Move:
    require(not op.option("ellipsis_mask") | op.option("new_axis_mask"), "entries are not axes")
    rank = len(dims(op.input))
    masks = {
        name: [axis for axis in range(rank) if op.option(name) >> axis & 1]
        for name in ("begin_mask", "end_mask", "shrink_axis_mask")
    }
    before, after = _with_and_without(masks["shrink_axis_mask"], rank, perm, value is op.output)
    options = {name: sum(1 << before.index(axis) for axis in masks[name]) for name in masks}
    return Move(op, {0: before}, after, _reordered(op, (1, 2, 3), before), options)


def _along_axis(
    op: tfl.ConcatenationOp | tfl.PackOp | tfl.UnpackOp | AxisSplitOp, value: SSAValue, perm: Perm
) -> Move:
    axis = known(op.normalized_axis, _UNKNOWN_AXIS)
    if isinstance(op, AxisSplitOp):
        require(value is op.input or value.owner is op, "the value is a parameter of the op")
        index = list(op.operands).index
        new_axis = np.full_like(constant(op.split_dim), perm.index(axis))
        return Move(op, {index(op.input): perm}, perm, {index(op.split_dim): new_axis})
    whole = before = after = perm
    if isinstance(op, tfl.PackOp):
        rank = len(dims(op.output))
        whole, before = _with_and_without([axis], rank, perm, value.owner is not op)
        after = whole
    elif isinstance(op, tfl.UnpackOp):
        whole, after = _with_and_without([axis], len(dims(op.input)), perm, value.owner is op)
        before = whole
    inputs = dict.fromkeys(range(len(op.operands)), before)
    return Move(op, inputs, after, options={"axis": whole.index(axis)})


def _reordered(op: Operation, indices: Sequence[int], perm: Perm) -> dict[int, Array]:
    """New values for operands that have an entry for each axis."""
    arrays = {index: constant(op.operands[index]) for index in indices}
    require(all(a.shape[:1] == (len(perm),) for a in arrays.values()), "entries are not axes")
    return {index: array[list(perm)] for index, array in arrays.items()}
