"""The axes along which an op works on each position by itself. Only these can carry a batch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_ints, is_variable
from edgeir.dialects.core.ops import present
from edgeir.dialects.core.shapes import normalize_axis, shape_of
from edgeir.dialects.tfl.companions import StatsOp
from edgeir.dialects.tfl.companions.circle.formulas import InstanceNormOp, RmsNormOp
from edgeir.dialects.tfl.ops.activation import LastAxisOp
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.joining import AxisSplitOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp, ReductionOp
from edgeir.dialects.tfl.ops.resize import DepthBlockOp, ResizeOp
from edgeir.dialects.tfl.ops.rules import UnaryOp
from edgeir.dialects.tfl.ops.window import WindowOp
from edgeir.passes.tfl.shapes.inference.custom_ops import image_operands
from edgeir.passes.tfl.shapes.inference.lattice import Facts
from edgeir.passes.tfl.shapes.size_edits import batch_axis
from edgeir.passes.tfl.shapes.slices import cuts_of


@dataclass(frozen=True)
class Lane:
    operands: Mapping[int, int]
    """The axis of each operand that has it, by index."""
    result: int
    """The axis of every result."""
    broadcasts: bool = False
    """Whether an operand may have size 1 on it."""


def lanes_of(op: Operation, facts: Facts) -> list[Lane] | None:
    """None for an op of which that is not known. Reshapes have none: they keep an order."""
    view, result = facts.view(op), facts[op.results[0]].shape if op.results else None
    ranks = [len(shape) if (shape := shape_of(v)) is not None else -1 for v in view.operands]
    if result is None or any(present(v) and shape_of(v) is None for v in view.operands):
        return None
    rank = len(result)
    match view:
        case LastAxisOp() | tfl.LocalResponseNormalizationOp() | tfl.TopKV2Op() | RmsNormOp():
            return _in_place(range(rank - 1))
        case UnaryOp() | tfl.QuantizeOp() | tfl.DequantizeOp() | tfl.FakeQuantOp() | StatsOp():
            return _in_place(range(rank))
        case BinaryOp() | tfl.PReluOp() | tfl.SelectV2Op():
            return list(_broadcast(ranks, rank))
        case tfl.AddNOp() | tfl.SelectOp():
            return [
                Lane({i: axis for i, r in enumerate(ranks) if axis < r}, axis)
                for axis in range(rank)
            ]
        case tfl.BitcastOp():
            return _in_place(range(min(rank, ranks[0])))
        case tfl.RFFT2dOp() | tfl.MatrixDiagOp():
            return _in_place(range(rank - 2))
        case tfl.MatrixSetDiagOp():
            return _in_place(range(rank - 2), 0, 1)
        case tfl.HashtableFindOp():
            return _in_place(range(rank), 1)
        case TransposedConvolutionOp():
            return _in_place([0], 2)
        case WindowOp() | ResizeOp() | DepthBlockOp() | InstanceNormOp():
            return _in_place([0])
        case tfl.SpaceToBatchNdOp() | tfl.BatchToSpaceNdOp():
            return _in_place([0])
        case tfl.CustomOp() if images := image_operands(view):
            return _in_place([0], *images)
        case tfl.FullyConnectedOp():
            return _in_place(range(rank - 1))
        case tfl.BatchMatMulOp():
            rows = Lane({0: ranks[0] - 2 + view.option("adj_x")}, rank - 2)
            columns = Lane({1: ranks[1] - 1 - view.option("adj_y")}, rank - 1)
            return [*_broadcast([r - 2 for r in ranks], rank - 2), rows, columns]
        case RecurrentOp():
            return [_recurrent(view, rank)]
        case tfl.TileOp():
            return _in_place(range(rank))
        case tfl.BroadcastToOp():
            return list(_broadcast(ranks[:1], rank))
        case PaddingOp():
            margins = constant_ints(view.padding) or (1,) * 2 * rank
            return _in_place(a for a in range(rank) if margins[2 * a : 2 * a + 2] == (0, 0))
        case tfl.SliceOp() | tfl.StridedSliceOp():
            assert isinstance(op, tfl.SliceOp | tfl.StridedSliceOp)
            return [
                Lane({0: axis}, cut.result_axis)
                for axis, cut in enumerate(cuts_of(op, facts) or ())
                if cut.size is not None and cut.result_axis is not None and cut.is_whole
            ]
        case tfl.DynamicUpdateSliceOp():
            sizes = zip(shape_of(view.input) or (), shape_of(view.update) or (), strict=True)
            return _in_place((axis for axis, (a, b) in enumerate(sizes) if a == b), 0, 1)
        case tfl.EmbeddingLookupOp():
            return _in_place([0])
        case tfl.GatherNdOp():
            picked = [Lane({0: ranks[0] - rank + a}, a) for a in range(ranks[1] - 1, rank)]
            return [*_in_place(range(ranks[1] - 1), 1), *picked]
    return _by_axis_option(view, rank)


def _by_axis_option(op: Operation, rank: int) -> list[Lane] | None:
    """For ops that are told which axes to work on. `rank` is that of the result."""
    everything = range(len(op.operands))
    match op:
        case tfl.TransposeOp():
            return [Lane({0: axis}, place) for place, axis in enumerate(op.permutation or ())]
        case ReductionOp() if (axes := op.reduced_axes) is not None:
            return _in_place(_but(axes, rank)) if op.option("keep_dims") else _dropping(axes, rank)
        case tfl.SqueezeOp() if (axes := op.squeezed_axes) is not None:
            return _dropping(axes, rank)
        case tfl.ReverseV2Op() if (axes := op.reversed_axes) is not None:
            return _in_place(_but(axes, rank))
        case tfl.ReverseSequenceOp():
            batch = normalize_axis(op.option("batch_dim"), rank)
            return [Lane({0: batch, 1: 0}, batch)]
    if (axis := getattr(op, "normalized_axis", None)) is None:
        return None
    match op:
        case ArgReductionOp() | tfl.UnpackOp():
            return _dropping([axis], rank)
        case tfl.CumsumOp() | AxisSplitOp():
            return _in_place(_but([axis], rank), int(isinstance(op, tfl.SplitOp)))
        case tfl.ConcatenationOp():
            return _in_place(_but([axis], rank), *everything)
        case tfl.PackOp() | tfl.ExpandDimsOp() | tfl.OneHotOp():
            data = everything if isinstance(op, tfl.PackOp) else [0]
            return [Lane(dict.fromkeys(data, a), b) for a, b in enumerate(_but([axis], rank))]
        case tfl.GatherOp() if (together := op.normalized_batch_dims) is not None:
            picked = len(shape_of(op.indices) or ()) - together
            return [
                *_in_place(range(together), 0, 1),
                *_in_place(range(together, axis)),
                *(Lane({1: together + step}, axis + step) for step in range(picked)),
                *(Lane({0: a - picked + 1}, a) for a in range(axis + picked, rank)),
            ]
    return None


def _in_place(axes: Iterable[int], *operands: int) -> list[Lane]:
    return [Lane(dict.fromkeys(operands or [0], axis), axis) for axis in axes]


def _but(axes: Sequence[int], rank: int) -> list[int]:
    return [axis for axis in range(rank) if axis not in axes]


def _dropping(axes: Sequence[int], rank: int) -> list[Lane]:
    return [Lane({0: axis}, place) for place, axis in enumerate(_but(axes, rank + len(axes)))]


def _broadcast(ranks: Sequence[int], rank: int) -> Iterator[Lane]:
    for axis in range(rank):
        axes = {index: axis - rank + own for index, own in enumerate(ranks) if axis >= rank - own}
        yield Lane(axes, axis, broadcasts=True)


def _recurrent(op: RecurrentOp, rank: int) -> Lane:
    axis = batch_axis(op, rank)
    aux: SSAValue | None = present(getattr(op, "aux_input", None))
    sequences = [i for i, value in enumerate(op.operands) if i == 0 or value is aux]
    given_state = [index for index in op.STATE if not is_variable(op.operands[index])]
    return Lane(dict.fromkeys(sequences, axis) | dict.fromkeys(given_state, 0), axis)
