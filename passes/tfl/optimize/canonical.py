"""The `tfl` patterns of `canonicalize`."""

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.passes import dims, pattern, producer, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.tfl.optimize.simplify_transposes import merge_transposes, transpose_is_identity


@pattern
def reshape_is_identity(op: tfl.ReshapeOp) -> SSAValue:
    """reshape(x, shape of x)  =>  x"""
    require(op.input.type == op.output.type, "the type changes")
    # With two dynamic sizes, equal types do not mean equal shapes.
    shape = dims(op.input)
    require(shape.count(None) <= (0 if 0 in shape else 1), "the shape may change at run time")
    return op.input


@fed_by(tfl.ReshapeOp)
@pattern
def merge_reshapes(outer: tfl.ReshapeOp) -> SSAValue:
    """reshape(reshape(x, a), b)  =>  reshape(x, b)"""
    inner = producer(outer.input, tfl.ReshapeOp)
    operands = [inner.input, *outer.operands[1:]]
    return rebuild(outer, operands=operands, result_type=outer.output.type)


@pattern
def cast_is_identity(op: tfl.CastOp) -> SSAValue:
    """cast(x) to the type of x  =>  x"""
    require(op.input.type == op.output.type, "the type changes")
    return op.input


PATTERNS = (
    cast_is_identity,
    reshape_is_identity,
    merge_reshapes,
    transpose_is_identity,
    merge_transposes,
)
