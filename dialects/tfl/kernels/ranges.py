"""The integers that ops accept as indices, sizes and axes, so that random inputs are valid.

An index operand that no rule here mentions gets ones.
"""

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.evaluation.ranges import Range, Ranges, exactly, operand_ranges
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.ops.joining import AxisSplitOp, JoiningOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp, ReductionOp
from edgeir.dialects.tfl.ops.resize import ResizeOp
from edgeir.dialects.tfl.ops.rules import MovementOp

_SMALL = Range(1, 3)


def _least_sizes(value: SSAValue) -> list[int]:
    return [1 if dim is None else dim for dim in shape_of(value) or (1,)]


def _least_size(value: SSAValue, axis: int | None) -> int:
    return 1 if axis is None or shape_of(value) is None else _least_sizes(value)[axis]


def _last_indices(value: SSAValue) -> list[int]:
    return [size - 1 for size in _least_sizes(value)]


def _moved(op: MovementOp | tfl.CastOp, others: Ranges) -> Ranges:
    return {op.operands[0]: op.results[0], **others}


def _changed_axis(before: SSAValue, after: SSAValue) -> Range:
    pairs = enumerate(zip(shape_of(before) or (), shape_of(after) or (), strict=False))
    last = min(len(shape_of(before) or ()), len(shape_of(after) or ()))
    differing = (axis for axis, (a, b) in pairs if a != b and None not in (a, b))
    same_rank = len(shape_of(before) or ()) == len(shape_of(after) or ())
    return exactly(next(differing, 0 if same_rank else last))


@operand_ranges
def move(op: MovementOp | tfl.CastOp) -> Ranges:
    return _moved(op, {})


@operand_ranges
def join(op: JoiningOp) -> Ranges:
    return dict.fromkeys(op.operands, op.results[0])


@operand_ranges
def gather(op: tfl.GatherOp) -> Ranges:
    return _moved(op, {op.indices: Range(0, _least_size(op.params, op.normalized_axis) - 1)})


@operand_ranges
def gather_nd(op: tfl.GatherNdOp) -> Ranges:
    depth = _least_sizes(op.indices)[-1]
    return _moved(op, {op.indices: Range(0, _last_indices(op.params)[:depth])})


@operand_ranges
def scatter_nd(op: tfl.ScatterNdOp) -> Ranges:
    depth = _least_sizes(op.indices)[-1]
    return {
        op.indices: Range(0, _last_indices(op.results[0])[:depth]),
        op.shape: exactly(_least_sizes(op.results[0])),
    }


@operand_ranges
def embedding_lookup(op: tfl.EmbeddingLookupOp) -> Ranges:
    return {op.lookup: Range(0, _last_indices(op.value)[0])}


@operand_ranges
def one_hot(op: tfl.OneHotOp) -> Ranges:
    depth = _least_size(op.results[0], op.normalized_axis)
    return {op.indices: Range(0, depth - 1), op.depth: exactly(depth)}


@operand_ranges
def top_k(op: tfl.TopKV2Op) -> Ranges:
    k = (shape_of(op.results[0]) or (None,))[-1]
    return {op.k: Range(1, _least_sizes(op.input)[-1]) if k is None else exactly(k)}


@operand_ranges
def reshape(op: tfl.ReshapeOp) -> Ranges:
    if op.shape is None:
        return _moved(op, {})
    sizes, shape = _least_sizes(op.results[0]), shape_of(op.results[0])
    if shape is None:
        sizes = [-1] + [1] * _last_indices(op.shape)[0]
    elif None in shape:
        sizes[shape.index(None)] = -1
    return _moved(op, {op.shape: exactly(sizes)})


@operand_ranges
def transpose(op: tfl.TransposeOp) -> Ranges:
    after = shape_of(op.results[0])
    before = shape_of(op.input) or (None,) * (len(after or ()) or _least_size(op.perm, 0))
    unused, perm = list(reversed(range(len(before)))), []
    for size in after or (None,) * len(before):
        axis = next((axis for axis in unused if before[axis] == size), unused[0])
        unused.remove(axis)
        perm.append(axis)
    return _moved(op, {op.perm: exactly(perm)})


@operand_ranges
def reduce(op: ReductionOp | ArgReductionOp) -> Ranges:
    return {op.operands[1]: _changed_axis(op.operands[0], op.results[0])}


@operand_ranges
def expand_dims(op: tfl.ExpandDimsOp) -> Ranges:
    return _moved(op, {op.dim: _changed_axis(op.input, op.results[0])})


@operand_ranges
def split(op: AxisSplitOp) -> Ranges:
    return {op.split_dim: _changed_axis(op.input, op.results[0])}


@operand_ranges
def along_axis(op: tfl.CumsumOp | tfl.ReverseV2Op) -> Ranges:
    return {op.axis: Range(0, len(_least_sizes(op.input)) - 1)}


@operand_ranges
def fill(op: tfl.FillOp) -> Ranges:
    return {op.dims: exactly(_least_sizes(op.results[0]))}


@operand_ranges
def broadcast_to(op: tfl.BroadcastToOp) -> Ranges:
    return _moved(op, {op.shape: exactly(_least_sizes(op.results[0]))})


@operand_ranges
def resize(op: ResizeOp) -> Ranges:
    return {op.size: exactly(_least_sizes(op.results[0])[1:3] or 1)}


@operand_ranges
def pad(op: PaddingOp) -> Ranges:
    pairs = zip(_least_sizes(op.input), _least_sizes(op.results[0]), strict=False)
    added = [max(after - before, 0) for before, after in pairs]
    return _moved(op, {op.padding: exactly([(n // 2, n - n // 2) for n in added])})


@operand_ranges
def slice_(op: tfl.SliceOp) -> Ranges:
    sizes = _least_sizes(op.results[0])
    room = [max(a - b, 0) for a, b in zip(_least_sizes(op.input), sizes, strict=False)]
    return _moved(op, {op.begin: Range(0, room), op.size: exactly(sizes)})


@operand_ranges
def dynamic_update_slice(op: tfl.DynamicUpdateSliceOp) -> Ranges:
    whole, update, start = op.operands
    room = [max(a - b, 0) for a, b in zip(_least_sizes(whole), _least_sizes(update), strict=False)]
    return {whole: op.results[0], update: op.results[0], start: Range(0, room or 0)}


@operand_ranges
def range_(op: tfl.RangeOp) -> Ranges:
    return {op.start: exactly(0), op.limit: Range(4, 9), op.delta: _SMALL}


@operand_ranges
def integer_power(op: tfl.PowOp | tfl.RightShiftOp) -> Ranges:
    return {op.operands[1]: _SMALL} if is_integer(element_of(op.operands[1])) else {}
