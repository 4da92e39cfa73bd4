"""Motifs of ops that compare, select and search."""

import numpy as np
from xdsl.dialects.builtin import f32, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.passes.fuzzing.graph import Graph, Motif, dims, is_float, need, size


def _condition(g: Graph, x: SSAValue) -> SSAValue:
    condition = g.op(g.choice([tfl.greater, tfl.greater_equal, tfl.less]), x, g.number(0, x))
    match g.randrange(6):
        case 0:
            return g.op(tfl.logical_not, condition)
        case 1:
            number = g.op(tfl.cast, condition, result_type=i32)
            return g.op(g.choice([tfl.equal, tfl.greater]), number, g.number(0, number))
        case 2:
            other = tfl.const(np.full(g.broadcastable(x), g.chance(0.5)))
            return g.op(g.choice([tfl.logical_and, tfl.logical_or]), condition, other)
    return condition


def selection(g: Graph, x: SSAValue) -> SSAValue:
    """Mostly an activation function."""
    need(is_float(x) and x not in g.rounded)
    match g.randrange(4):
        case 0:
            other = g.op(tfl.sub, g.op(tfl.exp, g.op(tfl.minimum, x, 0)), g.number(1, x))
        case 1:
            other = g.op(tfl.mul, x, g.constant(f32, g.broadcastable(x)))
        case 2:
            other = g.op(tfl.add, g.sibling(x), g.op(tfl.zeros_like, x))
        case _:
            other = g.number(0, x)
    return g.op(tfl.select_v2, _condition(g, x), x, other)


def search(g: Graph, x: SSAValue) -> SSAValue:
    """The first few of the largest elements, or the row of a table that the largest stands for."""
    need(is_float(x) and x not in g.rounded and (count := size(x, -1)) > 1)
    rank = len(dims(x))
    if g.chance(0.5):
        largest = g.ops(tfl.topk_v2, x, count, result_type=[f32, i32])[0]
        begin = [0] * (rank - 1) + [g.near(0, 1)]
        return g.op(tfl.slice, largest, begin, [-1] * (rank - 1) + [count - 1])
    index, depth = g.op(tfl.arg_max, x, -1, result_type=i32), g.near(count, count - 1)
    hot = g.op(tfl.one_hot, index, depth, tfl.const(np.float32(1)), tfl.const(np.float32(0)))
    return g.op(tfl.fully_connected, hot, g.constant(f32, [3, depth]), keep_num_dims=True)


MOTIFS: tuple[Motif, ...] = (selection, selection, search)
