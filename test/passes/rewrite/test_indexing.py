"""The driver offers an op only to the patterns that its producers may suit."""

import pytest
from xdsl.traits import ConstantLike

from edgeir.dialects import tfl
from edgeir.passes import Instrumentation, apply_patterns, decline, pattern
from edgeir.passes.rewrite.indexing import fed_by
from support.ir import parse

PROGRAM = """
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %k = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %a = "tfl.exp"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "tfl.maximum"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %c = "tfl.minimum"(%b, %k) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %d = "tfl.pow"(%k, %c) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %d : tensor<2xf32>
}
"""


class Watcher(Instrumentation):
    def after_attempt(self, attempt):
        """With this, every pattern is tried."""


def offered(indices, *instrumentations):
    seen = []

    @pattern
    def look(op: tfl.ExpOp | tfl.MaximumOp | tfl.MinimumOp | tfl.PowOp):
        seen.append(op.name.removeprefix("tfl."))
        decline("it only looks")

    for index in indices:
        look = index(look)
    apply_patterns(parse(PROGRAM), [look], instrumentations=instrumentations)
    return " ".join(seen)


@pytest.mark.parametrize(
    ("indices", "expected"),
    [
        ([], "exp maximum minimum pow"),
        ([fed_by(tfl.ExpOp)], "maximum"),
        ([fed_by(tfl.ExpOp | tfl.SinOp, tfl.MinimumOp)], "maximum pow"),
        ([fed_by(ConstantLike)], "minimum pow"),
        ([fed_by(ConstantLike), fed_by(tfl.MaximumOp)], "minimum"),
    ],
)
def test_only_ops_with_such_producers_are_offered(indices, expected):
    assert offered(indices) == expected


def test_a_watcher_sees_every_op_of_the_class():
    assert offered([fed_by(tfl.ExpOp)], Watcher()) == "exp maximum minimum pow"
