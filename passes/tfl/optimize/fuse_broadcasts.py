"""Letting arithmetic broadcast by itself."""

from xdsl.dialects.builtin import i16
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of, storage_of
from edgeir.dialects.tfl.targets.litert import is_portable
from edgeir.passes import PatternPass, constant, dims, pattern, producer, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by

_Arithmetic = tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.DivOp | tfl.MaximumOp | tfl.MinimumOp


def _untiled(tiled: SSAValue, other: SSAValue) -> SSAValue:
    """A tile's input, if broadcasting it against the other operand does what the tile does."""
    tile = producer(tiled, tfl.TileOp)
    require(element_of(tile.input) == element_of(tiled), "the tile rescales")
    sizes, others = (dims(v) for v in (tile.input, other))
    rank = max(len(sizes), len(others))
    require(
        is_portable("add sub mul div maximum minimum", rank=rank),
        "LiteRT cannot broadcast at this rank",
    )
    # Broadcasting aligns the last axes.
    facing = ((1,) * len(sizes) + others)[len(others) :]
    for size, times, wanted in zip(sizes, constant(tile.multiples).tolist(), facing, strict=True):
        require(times == 1 or size == 1, "the tile repeats an axis whose size is not 1")
        require(times in (1, wanted), "the other operand does not give the result its shape")
    return tile.input


def _with_operands(op: _Arithmetic, lhs: SSAValue, rhs: SSAValue) -> SSAValue:
    if isinstance(op, tfl.AddOp) and isinstance(element := element_of(lhs), QuantizedType):
        may_shift = storage_of(element) == i16 and op.option("pot_scale_int16")
        require(not may_shift, "LiteRT's sum for scales that are powers of two cannot broadcast")
    return rebuild(op, operands=[lhs, rhs], result_type=op.output.type)


@fed_by(tfl.TileOp)
@pattern
def fuse_left_broadcast(op: _Arithmetic) -> SSAValue:
    """op(tile(a), b)  =>  op(a, b), where b has the sizes that the tile makes"""
    return _with_operands(op, _untiled(op.lhs, op.rhs), op.rhs)


@fed_by(tfl.TileOp)
@pattern
def fuse_right_broadcast(op: _Arithmetic) -> SSAValue:
    """op(a, tile(b))  =>  op(a, b), where a has the sizes that the tile makes"""
    return _with_operands(op, op.lhs, _untiled(op.rhs, op.lhs))


class FuseBroadcasts(PatternPass):
    """Drops a tile ahead of arithmetic whose own broadcasting has the same effect."""

    name = "tfl-fuse-broadcasts"
    patterns = (fuse_left_broadcast, fuse_right_broadcast)
