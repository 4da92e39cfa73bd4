"""Slices, splits and joins that undo each other, or can be done at once."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from xdsl.dialects.func import ReturnOp
from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, dtype_of, element_of, shape_of
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.xdsl_compat import operands_of
from edgeir.dialects.tfl.ops.joining import AxisSplitOp, JoiningOp
from edgeir.dialects.tfl.ops.rules import without_dim
from edgeir.dialects.tfl.ops.slicing import Box
from edgeir.dialects.tfl.targets.litert import PORTABLE_RANK
from edgeir.passes import PatternPass, group_pattern, known, pattern, producer, require
from edgeir.passes.analysis.wide_values import once_if_wide
from edgeir.passes.rewrite.analyses import cached_analysis
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import Declined, dims, in_place_of
from edgeir.passes.tfl.build import sliced
from edgeir.passes.tfl.optimize import simplify_indexing
from edgeir.passes.tfl.views import Slice, has_one_scale, whole_box


def _box(op: Slice) -> Box:
    box = known(op.box, "its bounds are not constant, or it has strides")
    require(all(taken is None or taken for taken in box), "it is empty")
    require(
        _is_movable(op.input) and 0 < len(box) <= PORTABLE_RANK,
        "LiteRT's slice or split lacks the input's type or rank",
    )
    require(element_of(op.input) == element_of(op.output), "the slice requantises its input")
    return box


def _is_movable(value: SSAValue) -> bool:
    return has_one_scale(element_of(value)) and not is_variable(value)


def _sizes(box: Box) -> Dims:
    return tuple(None if taken is None else len(taken) for taken in box)


def _plain_box(op: Slice) -> Box:
    """The box of a slice that neither drops nor adds axes."""
    box = _box(op)
    require(shape_of(op.output) == _sizes(box), "it drops or adds axes")
    return box


@pattern
def slice_is_identity(op: Slice) -> SSAValue:
    """slice(x) that takes all  =>  x, however many of its sizes are dynamic"""
    whole = in_place_of(op, op.input)
    require(op.box == whole_box(dims(whole)), "it may not take all, or not in order")
    return whole


@group_pattern
def shorten_top_k(first: Slice) -> Steps:
    """topk_v2(x, k)[..., :n]  =>  topk_v2(x, n), for the values and the indices"""
    op = producer(first.input, tfl.TopKV2Op)
    is_sliced = (once_if_wide(_has_only_slices, result, op.parent) for result in op.results)
    require(all(is_sliced), "a user is no slice")
    box = _plain_box(first)
    taken = known(box[-1], "the number of elements is dynamic")
    require(
        box == whole_box((*dims(op.values)[:-1], len(taken))), "it does not take the first ones"
    )
    is_alike = (
        isinstance(user, Slice)
        and (user.parent, user.input.owner, _plain_box(user)) == (op.parent, op, box)
        for user in _users(op)
    )
    require(all(is_alike), "the slices differ")
    shorter: dict[SSAValue, SSAValue] = {}

    def shortened(user: Slice) -> SSAValue:
        if not shorter:
            k = tfl.const(np.array(len(taken), dtype_of(element_of(op.k))))
            types = [tensor_type(element_of(result), _sizes(box)) for result in op.results]
            shorter.update(
                zip(op.results, tfl.topk_v2(op.input, k, result_type=types), strict=True)
            )
        return shorter[user.input]

    return [(user, shortened) for user in in_program_order(dict.fromkeys(_users(op)))]


def _users(op: Operation) -> Iterator[Operation]:
    return (use.operation for result in op.results for use in result.uses)


def _has_only_slices(value: SSAValue, block: Block | None) -> bool:
    users = (use.operation for use in value.uses)
    return all(isinstance(user, Slice) and user.parent is block for user in users)


@pattern
def merge_slices(outer: Slice) -> SSAValue:
    """slice(slice(x))  =>  slice(x)"""
    inner = producer(outer.input, Slice, single_use=True)
    pairs = zip(_plain_box(inner), _plain_box(outer), strict=True)
    box = tuple(a and b and a[b.start : b.stop] for a, b in pairs)
    return sliced(inner.input, dict(enumerate(box)), outer.output.type)


@pattern
def slice_of_concatenation(op: Slice) -> SSAValue:
    """slice(concatenation(a, b))  =>  slice(a), where it takes nothing of b"""
    join = producer(op.input, tfl.ConcatenationOp)
    _require_copies(join)
    box, axis = _plain_box(op), known(join.normalized_axis, "the rank is unknown")
    taken, parts = known(box[axis], "the axis is dynamic"), _parts_of(join)
    edges = parts.edges(axis)
    require(taken.stop <= edges[-1], "a part is a scalar, or its size is unknown")
    index = bisect_left(edges, taken.stop) - 1
    require(edges[index] <= taken.start, "it takes from several parts")
    within = range(taken.start - edges[index], taken.stop - edges[index])
    return sliced(parts.values[index], dict(enumerate(box)) | {axis: within}, op.output.type)


class _Parts:
    """The operands of a join. A wide one may have as many slices, so they are read only once."""

    def __init__(self, values: Sequence[SSAValue]) -> None:
        self.values = values
        self.elements = set(map(element_of, values))
        self._edges: dict[int, list[int]] = {}

    def edges(self, axis: int) -> list[int]:
        """0, and where each part ends, as far as the sizes are known."""
        if axis not in self._edges:
            edges = self._edges[axis] = [0]
            for shape in map(shape_of, self.values):
                if not shape or (size := shape[axis]) is None:
                    break
                edges.append(edges[-1] + size)
        return self._edges[axis]


def _known_parts(_: Operation) -> dict[Operation, _Parts]:
    return {}


def _parts_of(join: JoiningOp) -> _Parts:
    parts, values = cached_analysis(_known_parts, join), operands_of(join)
    if join not in parts or parts[join].values is not values:
        parts[join] = _Parts(values)
    return parts[join]


def _require_copies(join: JoiningOp) -> None:
    require(tfl.activation_of(join) == "NONE", "the join has an activation")
    require(_parts_of(join).elements == {element_of(join.output)}, "the join rescales")


def _common_axis(join: tfl.ConcatenationOp | tfl.PackOp, split: AxisSplitOp | tfl.UnpackOp) -> int:
    """The axis along which the two undo each other."""
    is_pair = isinstance(join, tfl.PackOp) == isinstance(split, tfl.UnpackOp)
    require(is_pair, "only one of the split and the join keeps the axis")
    axis = known(join.normalized_axis, "the rank is unknown")
    require(axis == split.normalized_axis, "the split and the join are on different axes")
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
    require(
        tuple(join.operand_types) == tuple(split.result_types),
        "the split's results differ in type from the join's operands",
    )
    if isinstance(split, AxisSplitOp):
        sizes = [(shape_of(part) or (None,))[axis] for part in join.values]
        require(None not in sizes, "the cuts may lie elsewhere at run time")
    require(
        not any(isinstance(user, ReturnOp) for user in _users(split)),
        "a piece is returned, and would need a copy",
    )
    return list(join.values)


@dataclass(frozen=True)
class _Cut:
    """A place on an axis, for slices that either drop that axis or keep it."""

    axis: int
    drops_axis: bool
    position: int


def _cuts(op: Slice) -> tuple[_Cut, _Cut]:
    """Where a slice starts and stops, if it could be a piece of a split."""
    box = _box(op)
    sizes, shape = _sizes(box), dims(op.input)
    cut = [(axis, taken) for axis, taken in enumerate(box) if taken and len(taken) != shape[axis]]
    require(len(cut) == 1, "it does not cut exactly one axis")
    ((axis, taken),) = cut
    drops_axis = sizes[axis] == 1 and shape_of(op.output) == without_dim(sizes, axis)
    require(drops_axis or shape_of(op.output) == sizes, "it drops or adds other axes")
    return _Cut(axis, drops_axis, taken.start), _Cut(axis, drops_axis, taken.stop)


def _coverings(slices: Iterable[Slice], shape: Dims) -> Iterator[dict[Slice, _Cut]]:
    """Runs of slices from one end of an axis to the other, each with where it stops."""
    starting: dict[_Cut, list[tuple[Slice, _Cut]]] = {}
    for op in slices:
        with suppress(Declined):
            start, stop = _cuts(op)
            starting.setdefault(start, []).append((op, stop))
    for origin in (cut for cut in starting if cut.position == 0):
        # A search in depth, which takes each slice once.
        run: list[tuple[Slice, _Cut]] = []
        while run or starting[origin]:
            reached = run[-1][1] if run else origin
            if reached.position == shape[origin.axis]:
                yield dict(run)
                run = []
            elif starting.get(reached):
                run.append(starting[reached].pop())
            else:
                run.pop()


@pattern
def split_is_identity(op: AxisSplitOp) -> SSAValue:
    """split(x) into one piece  =>  x, however many of its sizes are dynamic"""
    require(len(op.results) == 1, "the split gives several pieces")
    require(op.results[0].type == op.input.type, "the piece has another type than the input")
    return op.input


def _slices(whole: SSAValue, block: Block | None) -> Iterator[Slice]:
    """The live slices of a tensor in a block."""
    for user in (use.operation for use in whole.uses if use.index == 0):
        if isinstance(user, Slice) and user.parent is block and user.output.uses:
            yield user


def _first_slice(whole: SSAValue, block: Block | None) -> Slice | None:
    return next(_slices(whole, block), None)


@group_pattern
def slices_are_split(op: Slice) -> Steps:
    """x[:a], x[a:b], x[b:]  =>  split(x), and x[0], x[1], ...  =>  unpack(x)"""
    require(op.input.has_more_than_one_use(), "its input has no other use")
    require(
        once_if_wide(_first_slice, op.input, op.parent) is op,
        "the match starts from another slice of the same input",
    )
    siblings = dict.fromkeys(_slices(op.input, op.parent))
    coverings = _coverings(in_program_order(siblings), dims(op.input))
    steps = [step for covering in coverings for step in _splitting(op.input, covering)]
    require(steps, "no run of slices covers an axis of its input")
    return steps


def _splitting(whole: SSAValue, covering: dict[Slice, _Cut]) -> Steps:
    pieces: dict[Operation, SSAValue] = {}

    def piece(op: Slice) -> SSAValue:
        if not pieces:
            pieces.update(zip(covering, _split(whole, list(covering.values())), strict=True))
        return pieces[op]

    return [(op, piece) for op in in_program_order(covering)]


def _split(whole: SSAValue, stops: Sequence[_Cut]) -> Sequence[SSAValue]:
    axis = stops[0].axis
    if stops[0].drops_axis:
        return tfl.unpack(whole, axis=axis)
    sizes = [stop - start for start, stop in pairwise([0, *(cut.position for cut in stops)])]
    if len(set(sizes)) == 1:
        return tfl.split(axis, whole, num_splits=len(sizes))
    return tfl.split_v(whole, sizes, axis, num_splits=len(sizes))


@dataclass(frozen=True)
class SimplifySlices(PatternPass):
    """Merges slices, cancels splits against joins, and splits a tensor that slices cover.

    It also drops gathers and updates of a whole tensor, and spares searches needless work.
    """

    name = "tfl-simplify-slices"
    patterns = (
        slice_is_identity,
        shorten_top_k,
        merge_slices,
        slice_of_concatenation,
        join_of_split,
        split_of_join,
        split_is_identity,
        slices_are_split,
        *simplify_indexing.PATTERNS,
    )
