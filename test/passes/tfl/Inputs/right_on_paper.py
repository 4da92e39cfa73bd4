"""Patterns that keep what the interpreter computes, and that only a runtime finds fault with."""

from edgeir.dialects import tfl
from edgeir.passes import constant, dims, pattern, pattern_pass, producer, require


@pattern
def abs_of_relu(op: tfl.AbsOp):
    """This one is harmless, and gives the bisection something to pass over."""
    return producer(op.input, tfl.ReluOp).output


@pattern
def product_is_square(op: tfl.MulOp):
    """LiteRT has no square of integers."""
    require(op.lhs is op.rhs, "the factors differ")
    return tfl.square(op.lhs)


@pattern
def square_is_product(op: tfl.SquareOp):
    return tfl.mul(op.input, op.input)


@pattern
def repeat_is_tile(op: tfl.ConcatenationOp):
    """Micro has no tile."""
    require(len(set(op.operands)) == 1 and len(dims(op.operands[0])) == 1, "it is no repeat")
    return tfl.tile(op.operands[0], [len(op.operands)])


@pattern
def fold_weights(op: tfl.ReshapeOp):
    """XNNPACK then takes the layer, and quantises its input in another way than LiteRT does."""
    return tfl.const(constant(op.input).reshape(dims(op.output)), op.output.type.element_type)


pattern_pass("square", abs_of_relu, product_is_square)
pattern_pass("unsquare", square_is_product)
pattern_pass("tile", repeat_is_tile)
pattern_pass("fold-weights", abs_of_relu, fold_weights)
