"""Motifs inside the regions of branches and loops."""

import numpy as np
from xdsl.dialects.builtin import i1
from xdsl.ir import Block, Region, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.staging import stage
from edgeir.passes.fuzzing import arithmetic, layers, layouts, movement
from edgeir.passes.fuzzing.graph import Graph, Motif, dims, is_float, need

_TRIES = 8


def _keeping_type(g: Graph, x: SSAValue) -> SSAValue:
    """The result of a motif that has the type of x, or else x. It never fails."""

    def motif(g: Graph, x: SSAValue) -> SSAValue:
        result = g.choice(_INSIDE)(g, x)
        need(result.type == x.type)
        return result

    return next(filter(None, (g.attempt(motif, x) for _ in range(_TRIES))), x)


def _end_with(*values: SSAValue) -> None:
    stage(tfl.YieldOp.create(operands=values))


def branch(g: Graph, x: SSAValue) -> SSAValue:
    condition = g.input(i1, []) if g.chance(0.7) else tfl.const(np.array(g.chance(0.5)))
    blocks = Block(), Block()
    for block in blocks:
        with g.inside(block):
            _end_with(_keeping_type(g, x))
    regions = [Region(block) for block in blocks]
    op = tfl.IfOp.create(operands=[condition], result_types=[x.type], regions=regions)
    return _rounded(g, stage(op).results[0])


def loop(g: Graph, x: SSAValue) -> SSAValue:
    """Up to two turns, which may also read x from outside."""
    operands = tfl.const(np.array(0, np.int32)), x
    types = [operand.type for operand in operands]
    with g.inside(cond := Block(arg_types=types)):
        _end_with(tfl.less(cond.args[0], g.choice([0, 1, 2, 2, 2])))
    with g.inside(body := Block(arg_types=types)):
        turn, carried = body.args[0], _keeping_type(g, _rounded(g, body.args[1]))
        if None not in dims(x) and g.chance(0.3):
            carried = tfl.maximum(carried, x)
        _end_with(tfl.add(turn, 1), carried)
    op = tfl.WhileOp.create(
        operands=operands, result_types=types, regions=[Region(cond), Region(body)]
    )
    return _rounded(g, stage(op).results[1])


def _rounded(g: Graph, x: SSAValue) -> SSAValue:
    if is_float(x):
        g.rounded.add(x)
    return x


MOTIFS: tuple[Motif, ...] = (branch, branch, loop, loop)
_INSIDE = (*arithmetic.MOTIFS, *layers.MOTIFS, *layouts.MOTIFS, *movement.MOTIFS, branch, loop)
