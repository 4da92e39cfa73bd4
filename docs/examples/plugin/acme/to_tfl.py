"""Lowering `acme` to `tfl`."""

from xdsl.ir import SSAValue

from acme.dialect import SwishOp
from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_float
from edgeir.passes import PatternPass, pattern, require


@pattern
def lower_swish(op: SwishOp) -> SSAValue:
    """swish(x, beta)  =>  x * logistic(x * beta)"""
    require(is_float(element_of(op.input)), "the steps in between would need scales of their own")
    x, beta = op.input, op.option("beta")
    return tfl.mul(x, tfl.logistic(x if beta == 1 else tfl.mul(x, beta)))


class AcmeToTfl(PatternPass):
    """Lowers `acme` ops on floats to `tfl`."""

    name = "acme-to-tfl"
    patterns = (lower_swish,)
