"""`match` against the `producer` calls that it replaces: python test/bench/match.py

Both ask the same questions of a softsign, and of programs that differ from one at several depths.
"""

import sys
from contextlib import suppress
from pathlib import Path
from time import process_time
from timeit import Timer

from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import constant, match, producer, require
from edgeir.passes.rewrite.matching import Declined

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.ir import function

CALLS, RUNS = 2000, 15
PROGRAMS = {
    "matches": lambda x: tfl.div(x, tfl.add(tfl.abs(x), 1)),
    "matches, swapped": lambda x: tfl.div(x, tfl.add(1, tfl.abs(x))),
    "differs at depth 1": lambda x: tfl.div(x, tfl.abs(x)),
    "differs at depth 2": lambda x: tfl.div(x, tfl.add(tfl.neg(x), 1)),
    "differs in a number": lambda x: tfl.div(x, tfl.add(tfl.abs(x), 2)),
}


def by_hand(op):
    require(op.fused_activation_function == "NONE", "the quotient has an activation")
    add = producer(op.rhs, tfl.AddOp, single_use=True)
    require(add.fused_activation_function == "NONE", "the sum has an activation")
    try:
        size, one = producer(add.lhs, tfl.AbsOp, single_use=True), add.rhs
    except Declined:
        size, one = producer(add.rhs, tfl.AbsOp, single_use=True), add.lhs
    require(size.input is op.lhs, "it is the size of another value")
    array = constant(one)
    require(array.ndim == 0 and array.item() == 1, "the addend is not 1")
    return size.input


def by_formula(op):
    return match(op, lambda x: tfl.div(x, tfl.add(tfl.abs(x), 1))).x


def by_closure(op, one=1):
    return match(op, lambda x: tfl.div(x, tfl.add(tfl.abs(x), one))).x


def microseconds(ask, op):
    def attempt():
        with suppress(Declined):
            ask(op)

    return min(Timer(attempt, timer=process_time).repeat(RUNS, CALLS)) / CALLS * 1e6


print(f"{'':20} {'producer':>9} {'match':>9} {'enclosing a number':>20}")
for name, body in PROGRAMS.items():
    block = function(body, tensor_type(f32, [4])).ops.first.body.block
    peer, *ours = (
        microseconds(f, block.last_op.prev_op) for f in (by_hand, by_formula, by_closure)
    )
    print(f"{name:20} {peer:6.1f} us {ours[0] / peer:8.2f}x {ours[1] / peer:19.2f}x")
