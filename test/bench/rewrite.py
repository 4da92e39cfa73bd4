"""60 greedy patterns, on our driver and on xDSL's: python test/bench/rewrite.py

One op in five is fused. Both drivers get the same patterns, written first directly against xDSL
and then with `@pattern`, which also infers and verifies what it builds.
"""

import gc
import sys
from functools import partial
from pathlib import Path
from time import process_time

from xdsl.dialects.builtin import StringAttr, f32
from xdsl.pattern_rewriter import (
    GreedyRewritePatternApplier,
    PatternRewriteWalker,
    RewritePattern,
    op_type_rewrite_pattern,
)

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import apply_patterns, pattern, producer, rebuild

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.ir import function, op_names

RUNS = 5
# As in a real pass, the roots are many, and some of them are in the program.
PRESENT = [tfl.AddOp, tfl.MulOp, tfl.TanhOp]
ROOTS = (
    PRESENT
    + [op for op in tfl.TFL.operations if op not in (*PRESENT, tfl.ReluOp, tfl.ConstOp)][:56]
)


def program(size):
    def body(x):
        for step in range(size // 5):
            x = tfl.tanh(tfl.mul(tfl.relu(tfl.add(x, [float(step)])), x))
        return x

    return function(body, tensor_type(f32, [1, 8]))


@pattern
def fuse(op: tfl.ReluOp):
    add = producer(op.input, tfl.AddOp, single_use=True)
    return rebuild(add, fused_activation_function="RELU")


class Fuse(RewritePattern):
    @op_type_rewrite_pattern
    def match_and_rewrite(self, op: tfl.ReluOp, rewriter):
        add = op.input.owner
        if isinstance(add, tfl.AddOp) and op.input.has_one_use():
            properties = add.properties | {"fused_activation_function": StringAttr("RELU")}
            fused = tfl.AddOp.create(
                operands=add.operands, result_types=op.result_types, properties=properties
            )
            rewriter.replace(op, fused)


def our_miss(root):
    @pattern
    def after_floor(op: root):
        return producer(op.operands[0], tfl.FloorOp).input

    return after_floor


def xdsl_miss(root):
    class AfterFloor(RewritePattern):
        @op_type_rewrite_pattern
        def match_and_rewrite(self, op: root, rewriter):
            if isinstance(floor := op.operands[0].owner, tfl.FloorOp):
                rewriter.replace(op, [], [floor.input])

    return AfterFloor()


def seconds(rewrite, original):
    module = original.clone()
    gc.collect()
    gc.disable()  # for both: its cost depends on the size of the heap, not on the driver
    start = process_time()
    rewrite(module)
    elapsed = process_time() - start
    gc.enable()
    assert "relu" not in op_names(module)
    return elapsed


def main():
    plain, ours = [*map(xdsl_miss, ROOTS), Fuse()], [*map(our_miss, ROOTS), fuse]
    print("| Patterns | Ops | edgeir | For each op | xDSL's driver | Faster |")
    print("|---|---|---|---|---|---|")
    for style, patterns in (("xDSL's", plain), ("`@pattern`", ours)):
        drivers = (
            partial(apply_patterns, patterns=patterns),
            PatternRewriteWalker(GreedyRewritePatternApplier(patterns)).rewrite_module,
        )
        for size in (2_000, 6_000, 20_000):
            module = program(size)
            rounds = [[seconds(driver, module) for driver in drivers] for _ in range(RUNS)]
            own, stock = map(min, zip(*rounds, strict=True))
            figures = f"{own:.3f} s | {own / size * 1e6:.0f} µs | {stock:.3f} s"
            print(f"| {style} | {size:,} | {figures} | {stock / own:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
