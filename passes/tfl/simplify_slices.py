"""Slices, splits and joins that undo each other, or can be done at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.dialects.func import ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.core.shapes import Dims, element_of, shape_of, tensor_type
from edgeir.dialects.tfl.joining import AxisSplitOp, JoiningOp
from edgeir.dialects.tfl.rules import without_dim
from edgeir.dialects.tfl.slicing import Box
from edgeir.passes import PatternPass, decline, known, pattern, producer, require
from edgeir.passes.rewrite.group_pattern import Steps, group_pattern
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.views import MAX_RANK, Slice, has_one_scale

_STORAGE = ("f32", "i32", "i8", "ui8", "i16")
"""What LiteRT's slice, split, split_v and unpack all take."""


def _box(op: Slice) -> Box:
    box = known(op.box, "its bounds are not constant, or it has strides")
    require(all(taken is None or taken for taken in box), "it is empty")
    require(_is_movable(op.input) and 0 < len(box) <= MAX_RANK, "not all kernels take its input")
    require(element_of(op.input) == element_of(op.output), "the scale changes")
    return box


def _is_movable(value: SSAValue) -> bool:
    element = element_of(value)
    is_plain = has_one_scale(element) and not is_variable(value)
    return is_plain and str(storage_of(element)) in _STORAGE


def _sizes(box: Box) -> Dims:
    return tuple(None if taken is None else len(taken) for taken in box)


def _plain_box(op: Slice) -> Box:
    """The box of a slice that neither drops nor adds axes."""
    box = _box(op)
    require(shape_of(op.output) == _sizes(box), "it drops or adds axes")
    return box


def _sliced(value: SSAValue, box: Box, like: SSAValue) -> SSAValue:
    begin = [0 if taken is None else taken.start for taken in box]
    size = [-1 if taken is None else len(taken) for taken in box]
    return tfl.slice(value, begin, size, result_type=like.type)


@pattern
def merge_slices(outer: Slice) -> SSAValue:
    """slice(slice(x))  =>  slice(x)"""
    inner = producer(outer.input, Slice, single_use=True)
    pairs = zip(_plain_box(inner), _plain_box(outer), strict=True)
    box = tuple(a and b and a[b.start : b.stop] for a, b in pairs)
    return _sliced(inner.input, box, outer.output)


@pattern
def slice_of_concatenation(op: Slice) -> SSAValue:
    """slice(concatenation(a, b))  =>  slice(a), where it takes nothing of b"""
    join = producer(op.input, tfl.ConcatenationOp)
    _require_copies(join)
    box, axis = _plain_box(op), known(join.normalized_axis, "the rank is unknown")
    taken, start = known(box[axis], "the axis is dynamic"), 0
    for part in join.values:
        shape = known(shape_of(part) or None, "a part is a scalar, or its rank is unknown")
        size = known(shape[axis], "the size of a part is dynamic")
        if start <= taken.start and taken.stop <= start + size:
            within = range(taken.start - start, taken.stop - start)
            return _sliced(part, (*box[:axis], within, *box[axis + 1 :]), op.output)
        start += size
    decline("it takes from several parts")


def _require_copies(join: JoiningOp) -> None:
    if isinstance(join, tfl.ConcatenationOp):
        require(join.fused_activation_function.data == "NONE", "the join has an activation")
    elements = {element_of(value) for value in (*join.values, join.output)}
    require(len(elements) == 1, "the join rescales")


def _common_axis(join: tfl.ConcatenationOp | tfl.PackOp, split: AxisSplitOp | tfl.UnpackOp) -> int:
    """The axis along which the two undo each other."""
    is_pair = isinstance(join, tfl.PackOp) == isinstance(split, tfl.UnpackOp)
    require(is_pair, "only one of the two keeps the axis")
    axis = known(join.normalized_axis, "the rank is unknown")
    require(axis == split.normalized_axis, "the axes differ")
    _require_copies(join)
    return axis


@pattern
def join_of_split(join: tfl.ConcatenationOp | tfl.PackOp) -> SSAValue:
    """concatenation(split(x))  =>  x, and pack(unpack(x))  =>  x"""
    split = producer(join.values[0], tfl.SplitOp | tfl.SplitVOp | tfl.UnpackOp)
    require(tuple(join.values) == tuple(split.results), "it joins other pieces, or reorders them")
    _common_axis(join, split)
    require(split.input.type == join.output.type, "the type changes")
    whole: SSAValue = split.input
    return whole


@pattern
def split_of_join(split: AxisSplitOp | tfl.UnpackOp) -> Sequence[SSAValue]:
    """split(concatenation(a, b))  =>  a, b, and unpack(pack(a, b))  =>  a, b"""
    join = producer(split.input, tfl.ConcatenationOp | tfl.PackOp)
    axis = _common_axis(join, split)
    require(tuple(join.operand_types) == tuple(split.result_types), "the pieces differ")
    if isinstance(split, AxisSplitOp):
        sizes = [(shape_of(part) or (None,))[axis] for part in join.values]
        require(None not in sizes, "the cuts may lie elsewhere at run time")
    users = (use.operation for piece in split.results for use in piece.uses)
    require(not any(isinstance(u, ReturnOp) for u in users), "each output would need a copy")
    return list(join.values)


def _cut_axis(op: Slice, box: Box) -> int:
    shape = dims(op.input)
    cut = [axis for axis, size in enumerate(_sizes(box)) if size != shape[axis]]
    require(len(cut) == 1, "it does not cut exactly one axis")
    return cut[0]


def _covering(first: Slice, box: Box, axis: int, drops_axis: bool) -> list[Slice]:
    """The slices of the same tensor that follow the first along an axis, up to its end."""
    by_start: dict[int, tuple[Slice, int]] = {}
    for op in (use.operation for use in first.input.uses):
        if (
            not isinstance(op, Slice)
            or op.input is not first.input
            or op.parent is not first.parent
        ):
            continue
        if (own := op.box) is None or not (taken := own[axis]) or not op.output.uses:
            continue
        rest = without_dim(_sizes(box), axis)
        shape = rest if drops_axis and len(taken) == 1 else None if drops_axis else _sizes(own)
        is_alike = own[:axis] + own[axis + 1 :] == box[:axis] + box[axis + 1 :]
        if (
            is_alike
            and shape is not None
            and op.output.type == tensor_type(element_of(op.input), shape)
        ):
            by_start[taken.start] = op, taken.stop
    pieces, position = [first], len(box[axis] or ())
    while position != dims(first.input)[axis]:
        piece, position = known(by_start.get(position), f"no like slice starts at {position}")
        pieces.append(piece)
    return pieces


@group_pattern
def slices_are_split(first: Slice) -> Steps:
    """x[:a], x[a:b], x[b:]  =>  split(x), and x[0], x[1], ...  =>  unpack(x)"""
    require(first.input.has_more_than_one_use(), "it has no siblings")
    box = _box(first)
    require(not any(taken and taken.start for taken in box), "it is not the first piece")
    axis, sizes = _cut_axis(first, box), _sizes(box)
    drops_axis = sizes[axis] == 1 and shape_of(first.output) == without_dim(sizes, axis)
    require(drops_axis or shape_of(first.output) == sizes, "it drops or adds other axes")
    slices = _covering(first, box, axis, drops_axis)
    pieces: dict[Operation, SSAValue] = {}

    def piece(op: Slice) -> SSAValue:
        if not pieces:
            pieces.update(zip(slices, _split(op.input, axis, slices, drops_axis), strict=True))
        return pieces[op]

    return [(op, piece) for op in in_program_order(dict.fromkeys(slices))]


def _split(
    whole: SSAValue, axis: int, slices: Sequence[Slice], drops_axis: bool
) -> Sequence[SSAValue]:
    if drops_axis:
        return tfl.unpack(whole, axis=axis)
    sizes = [len(_box(op)[axis] or ()) for op in slices]
    if len(set(sizes)) == 1:
        return tfl.split(axis, whole, num_splits=len(sizes))
    return tfl.split_v(whole, sizes, axis, num_splits=len(sizes))


@dataclass(frozen=True)
class SimplifySlices(PatternPass):
    """Merges slices, cancels splits against joins, and splits a tensor that slices cover."""

    name = "tfl-simplify-slices"
    patterns = (
        merge_slices,
        slice_of_concatenation,
        join_of_split,
        split_of_join,
        slices_are_split,
    )
