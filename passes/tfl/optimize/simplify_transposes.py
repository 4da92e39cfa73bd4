"""Transposes that can be merged, dropped, or done without moving data."""

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import PatternPass, dims, pattern, producer, require
from edgeir.passes.tfl.permutations import composed, is_identity, moves_data, perm_of
from edgeir.passes.tfl.views import has_one_scale


@pattern(benefit=2)
def transpose_is_identity(op: tfl.TransposeOp) -> SSAValue:
    """transpose(x, [0, 1, ...])  =>  x"""
    require(is_identity(perm_of(op)), "the permutation is not the identity")
    require(op.input.type == op.output.type, "the type changes")
    return op.input


@pattern(benefit=2)
def merge_transposes(outer: tfl.TransposeOp) -> SSAValue:
    """transpose(transpose(x, p), q)  =>  transpose(x, p[q])"""
    inner = producer(outer.input, tfl.TransposeOp)
    perm = composed(perm_of(inner), perm_of(outer))
    return tfl.transpose(inner.input, perm, result_type=outer.output.type)


@pattern
def transpose_is_reshape(op: tfl.TransposeOp) -> SSAValue:
    """transpose(x, p)  =>  reshape(x), where p moves only axes of size 1"""
    perm, shape = perm_of(op), dims(op.input)
    require(not moves_data(shape, perm), "it reorders the data")
    require(
        shape.count(None) <= 1 and 0 not in shape,
        "the input is empty, or has more than one dynamic dim",
    )
    require(has_one_scale(element_of(op.input)), "the input is quantised per axis")
    # It would hide the pair from `merge_transposes`, which can leave nothing at all.
    is_inner = any(isinstance(use.operation, tfl.TransposeOp) for use in op.output.uses)
    require(not is_inner, "it may merge with the transpose that uses it")
    sizes = [-1 if (size := shape[axis]) is None else size for axis in perm]
    return tfl.reshape(op.input, sizes, result_type=op.output.type)


class SimplifyTransposes(PatternPass):
    """Merges chains of transposes, and removes those that move no data."""

    name = "tfl-simplify-transposes"
    patterns = (transpose_is_identity, merge_transposes, transpose_is_reshape)
