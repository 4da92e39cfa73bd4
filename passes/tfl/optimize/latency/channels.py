"""Letting weights choose and order channels, so that no op has to copy them."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import prod

import numpy as np
from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array
from edgeir.dialects.core.graph import in_program_order, producers, reachable
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.passes import constant, decline, group_pattern, known, producer, rebuild, require
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import joined, sliced
from edgeir.passes.tfl.optimize.latency.rearrangement import (
    Cut,
    Loop,
    Rearrangement,
    box_of,
    gathered,
    input_of,
    merged,
    positions,
    trace,
)
from edgeir.passes.tfl.optimize.weights import bias_of, own_weights
from edgeir.passes.tfl.permutations import is_identity, perm_of
from edgeir.passes.tfl.views import is_view

_PIXEL_AXES = 3
_TILE = 16
"""XNNPACK computes up to this many output channels at once, and pads a layer's last tile."""


def _users(op: Operation) -> list[Operation]:
    return [use.operation for result in op.results for use in result.uses]


def _reorders(op: Operation) -> bool:
    return input_of(op) is not None and (is_view(op) or isinstance(op, tfl.TransposeOp))


def _cuts(op: Operation) -> bool:
    return input_of(op) is not None and isinstance(op, Cut)


def _moves(op: Operation) -> bool:
    is_join = isinstance(op, tfl.ConcatenationOp) and tfl.activation_of(op) == "NONE"
    return is_join or _reorders(op) or _cuts(op)


class _Channels:
    """Where the channels of a pixel come from. Those of all sources are numbered in one row."""

    def __init__(self, ops: Sequence[Operation]) -> None:
        self._pixels = static_dims(ops[0].results[0])[:_PIXEL_AXES]
        self._origins: list[tuple[SSAValue, int]] = []
        self.numbers: dict[SSAValue, Array] = {}
        for result in (result for op in ops for result in op.results):
            shape = static_dims(result)
            self.numbers[result] = self._moved(result).reshape(shape[len(self._lead(result)) :])

    def _lead(self, value: SSAValue) -> tuple[int, ...]:
        """The sizes of the leading axes, which run over the pixels."""
        shape = static_dims(value)
        leads = (x for x in (self._pixels, (prod(self._pixels),)) if shape[: len(x)] == x)
        return known(next(leads, None), "an op moves more than channels")

    def _moved(self, result: OpResult) -> Array:
        op = result.op
        if isinstance(op, tfl.ConcatenationOp):
            is_last = op.normalized_axis == _PIXEL_AXES == len(static_dims(result)) - 1
            require(
                is_last and self._lead(result) == self._pixels,
                "a concatenation does not join channels",
            )
            return np.concatenate([self._numbered(part) for part in op.values])
        source = input_of(op)
        assert source is not None
        numbers, rank = self.numbers[source], len(lead := self._lead(source))
        if isinstance(op, tfl.TransposeOp):
            perm = perm_of(op)
            require(is_identity(perm[:rank]), "a transpose moves pixels")
            return numbers.transpose([axis - rank for axis in perm[rank:]])
        if isinstance(op, Cut):
            box = box_of(result)
            require(tuple(map(len, box[:rank])) == lead, "a slice crops pixels")
            return numbers[np.ix_(*box[rank:])]
        return numbers

    def _numbered(self, value: SSAValue) -> Array:
        if value not in self.numbers:
            first, count = len(self._origins), static_dims(value)[-1]
            self._origins += [(value, channel) for channel in range(count)]
            self.numbers[value] = np.arange(first, first + count)
        return self.numbers[value]

    def pieces(self, value: SSAValue) -> list[tuple[SSAValue, range]]:
        """The runs of channels that the value holds, in the order of their numbers."""
        origins = enumerate(self._origins[number] for number in np.sort(self.numbers[value]))
        runs = groupby(origins, lambda each: (each[1][0], each[1][1] - each[0]))
        channels = ((source, [channel for _, (_, channel) in run]) for (source, _), run in runs)
        return [(source, range(run[0], run[-1] + 1)) for source, run in channels]


def _up_to_convolution(op: Operation) -> list[Operation]:
    """Ops that treat each channel alone, and the convolution after them that mixes the channels."""
    ops = [op]
    while isinstance(op, tfl.PadOp | tfl.DepthwiseConv2DOp):
        keeps_channels = static_dims(op.input)[-1] == static_dims(op.output)[-1]
        require(keeps_channels and op.output.has_one_use(), "the order of the channels would show")
        ops.append(op := _users(op)[0])
        require(op.operands[0] is ops[-2].results[0], "the channels serve as weights")
    require(isinstance(op, tfl.Conv2DOp), "an op other than a convolution reads the channels")
    return ops


def _joined_in_parts(pieces: Sequence[SSAValue]) -> SSAValue:
    """The narrowest pieces come first, so they are the ones to be copied twice."""
    most = XNNPACK.max_inputs["concatenation"]
    while len(pieces) > most:
        taken = min(most, len(pieces) - most + 1)
        pieces = [joined(pieces[:taken], _PIXEL_AXES), *pieces[taken:]]
    return joined(pieces, _PIXEL_AXES)


def _unshuffled(channels: _Channels, ops: Sequence[Operation], _: Operation) -> SSAValue:
    shuffled = ops[0].operands[0]
    order = np.argsort(channels.numbers[shuffled])
    x = _joined_in_parts([sliced(x, {_PIXEL_AXES: run}) for x, run in channels.pieces(shuffled)])
    for op in ops:
        if isinstance(op, tfl.PadOp):
            x = tfl.pad(x, constant(op.padding))
            continue
        assert isinstance(op, tfl.Conv2DOp | tfl.DepthwiseConv2DOp)
        weights = own_weights(op)
        require(weights.shape[-1] == len(order), "the convolution has groups")
        bias = op.bias if isinstance(op, tfl.Conv2DOp) else bias_of(op, order)
        x = rebuild(op, operands=[x, tfl.const(weights[..., order]), bias])
    return x


def _first_shuffled(convolution: tfl.Conv2DOp) -> Operation:
    """The earliest concatenation that is shuffled on its way to the convolution."""

    def inputs(op: Operation) -> list[Operation]:
        if op is convolution or isinstance(op, tfl.PadOp | tfl.DepthwiseConv2DOp):
            return producers(op.operands[:1])
        return producers(op.operands) if _moves(op) else []

    def is_shuffled(op: Operation) -> bool:
        after = (user for view in _users(op) if is_view(view) for user in _users(view))
        is_join = isinstance(op, tfl.ConcatenationOp) and op.parent is convolution.parent
        return is_join and _moves(op) and any(isinstance(each, tfl.TransposeOp) for each in after)

    roots: list[Operation] = [convolution]
    joins = list(filter(is_shuffled, reachable(roots, inputs)))
    require(joins, "its channels are not joined and shuffled")
    return in_program_order(joins)[0]


@group_pattern
def fold_channel_shuffles(convolution: tfl.Conv2DOp) -> Steps:
    """conv_2d(part of shuffle(a and b), w)  =>  conv_2d(parts of a and b, w permuted)"""
    op = _first_shuffled(convolution)
    found = set(reachable([op], lambda each: _users(each) if _moves(each) else ()))
    require(all(each.parent is op.parent for each in found), "a user lies in another block")
    moves = in_program_order([each for each in found if _moves(each)])
    readers = in_program_order([each for each in found if not _moves(each)])
    channels = _Channels(moves)
    require(
        all(channels.numbers.get(each.operands[0], np.zeros(())).ndim == 1 for each in readers)
        and not any(x in channels.numbers for each in readers for x in each.operands[1:]),
        "an op reads the channels in another shape, or as a later operand",
    )
    chains = list(map(_up_to_convolution, readers))
    # The last goes first, so that no step replaces a source that another has yet to read.
    by_convolution = {ops[-1]: partial(_unshuffled, channels, ops) for ops in chains}
    return [(each, by_convolution[each]) for each in reversed(in_program_order(by_convolution))]


def _own_layer(layer: tfl.FullyConnectedOp, piece: Rearrangement, shape: Sequence[int]) -> SSAValue:
    """A layer that computes only the channels of this piece."""
    weights = own_weights(layer)
    channels, loops = len(weights), []
    for size, stride in piece.loops:  # A loop over both channels and rows becomes two.
        is_both = stride < channels < size * stride
        inner = channels // stride if is_both else size
        require(not is_both or channels % stride == size % inner == 0, "a slice cuts rows")
        loops += [Loop(size // inner, channels), Loop(inner, stride)]
    across = sorted(
        (x for x in loops if x.stride < channels and x.size > 1), key=lambda x: -x.stride
    )
    rows = piece.offset + positions(tuple(across))
    total = prod(static_dims(layer.results[0])) // channels * len(rows)
    require(prod(shape) == total and rows.max() < channels, "a slice cuts rows")
    require(len(rows) % _TILE == 0, "a piece does not fill whole tiles of channels")
    strides = {x: prod(each.size for each in across[i + 1 :]) for i, x in enumerate(across)}
    loops = [Loop(x.size, strides.get(x, x.stride // channels * len(rows))) for x in loops]
    own = rebuild(layer, operands=[layer.input, tfl.const(weights[rows]), bias_of(layer, rows)])
    return gathered(own, merged(loops), shape)


@group_pattern
def split_layer(root: Cut) -> Steps:
    """slices of fully_connected(x, w)  =>  fully_connected(x, slice of w) for each"""
    whole = trace(result := root.input, tfl.TransposeOp)
    op = producer(whole.source, tfl.FullyConnectedOp, single_use=bool(whole.ops))
    cuts = list(dict.fromkeys(use.operation for use in result.uses))
    require(all(map(_cuts, cuts)), "not every user is a slice or a split")
    require(all(cut.parent is op.parent for cut in cuts), "a slice lies in another block")
    sizes = [prod(static_dims(piece)) for cut in cuts for piece in cut.results]
    if len(sizes) < 2 or sum(sizes) != prod(static_dims(result)):
        decline("the slices do not share out the layer's result")
    built = {
        cut: [_own_layer(op, whole.then(piece), static_dims(piece)) for piece in cut.results]
        for cut in in_program_order(cuts)
    }
    return [(cut, built.__getitem__) for cut in built]
